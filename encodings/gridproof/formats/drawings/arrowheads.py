"""Arrows whose heads are drawn by hand, as barbs or as a small filled triangle."""

from collections import defaultdict
from math import dist

from gridproof.formats.drawings.parts import Ink, Polyline
from gridproof.formats.drawings.places import Point

_LONGEST_BARB = 0.5
_SAME = 0.03


def with_heads(lines: list[Polyline]) -> list[Polyline]:
    """The lines, with each such arrow as one line that has a head."""
    barbs: dict[tuple[Ink, Point], dict[Point, Polyline]] = defaultdict(dict)
    for line in filter(_is_barb, lines):
        for tip, end in (line.points, line.points[::-1]):
            barbs[line.ink, tip][end] = line
    arrows: dict[Polyline, Polyline] = {}
    taken: set[Polyline] = set()
    for line in lines:
        if line.has_head or _is_barb(line):
            continue
        ways = (line.points, line.points[::-1])
        barbed = [found for way in ways if (found := _barbed(way, line.ink, barbs))]
        if len(barbed) == 1:  # With a head at each end, it is some other clue.
            shaft, strokes = barbed[0]
            arrows[line] = Polyline(shaft, line.ink, has_head=True)
            taken.update(strokes)
        elif _ends_in_triangle(line.points):
            arrows[line] = Polyline((line.points[0], line.points[3]), line.ink, has_head=True)
    return [arrows.get(line, line) for line in lines if line not in taken]


def _is_barb(line: Polyline) -> bool:
    return not line.has_head and len(line.points) == 2 and dist(*line.points) < _LONGEST_BARB


def _barbed(
    points: tuple[Point, ...], ink: Ink, barbs: dict[tuple[Ink, Point], dict[Point, Polyline]]
) -> tuple[tuple[Point, ...], list[Polyline]] | None:
    """The shaft and the barbs' strokes. The shaft's own stroke may turn back to draw one barb."""
    for shaft, own in ((points, ()), (points[:-1], points[-1:])):
        if len(shaft) < 2:
            continue
        strokes = barbs.get((ink, shaft[-1]), {})
        if len(strokes) + len(own) == 2 and _is_head(shaft[-2], shaft[-1], *strokes, *own):
            return shaft, list(strokes.values())
    return None


def _ends_in_triangle(points: tuple[Point, ...]) -> bool:
    """Penpa+ draws the shaft, and then goes round the head from its neck."""
    if len(points) != 6 or points[1] != points[5]:
        return False
    return _is_head(points[0], points[3], points[2], points[4])


def _is_head(back: Point, tip: Point, *ends: Point) -> bool:
    """Whether the two ends mirror each other in the shaft, a little behind its tip."""
    one, other = ends
    are_mirrored = all(abs(dist(at, one) - dist(at, other)) < _SAME for at in (back, tip))
    is_behind = dist(back, one) ** 2 < dist(back, tip) ** 2 + dist(tip, one) ** 2 / 2
    return are_mirrored and is_behind and _SAME < dist(tip, one) < _LONGEST_BARB
