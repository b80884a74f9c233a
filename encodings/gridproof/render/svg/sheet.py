"""One board's picture while it is being drawn."""

from collections import defaultdict
from enum import IntEnum, auto

from gridproof.board import Cell
from gridproof.render.scene import Scene
from gridproof.render.svg.geometry import centre
from gridproof.render.svg.markup import Point, Text, group, lettering, text_width


class Layer(IntEnum):
    """From the paper upwards. Text lies on top of all."""

    FILLS = auto()
    LINES = auto()
    THIN_LINES = auto()
    TRACES = auto()
    CAGES = auto()
    GAPS = auto()
    TINTS = auto()
    GRID = auto()
    SYMBOLS = auto()


class Sheet:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.board = scene, scene.puzzle.board
        self.key: dict[tuple[str, str, str], None] = {}
        """The symbols used, each with its colour and meaning."""
        self._parts: dict[tuple[Layer, tuple[tuple[str, str | float], ...]], list[str]]
        self._parts = defaultdict(list)
        self._texts: list[Text] = []
        self._reached: list[Point] = []

    def centre(self, cell: Cell) -> Point:
        return centre(self.board, cell)

    def add(self, layer: Layer, markup: str, **look: str | float) -> None:
        """Within a layer, parts that look alike are drawn together."""
        self._parts[layer, tuple(look.items())].append(markup)

    def write(self, text: Text) -> None:
        self._texts.append(text)
        if text.anchor == "middle":
            self.reach(text.at, complex(text_width(text.words, text.size), text.size) / 2)

    def explain(self, symbol: str, colour: str, meaning: str) -> None:
        # A rule with many symbols, such as numbers, needs only a sample of them in the key.
        if sum(meaning == known for _, _, known in self.key) < 4:
            self.key[symbol, colour, meaning] = None

    def reach(self, at: Point, spread: Point = 0) -> None:
        """Make room for something at `at`."""
        self._reached += [at - spread, at + spread]

    @property
    def corners(self) -> tuple[Point, Point]:
        xs, ys = [at.real for at in self._reached], [at.imag for at in self._reached]
        return complex(min(xs), min(ys)), complex(max(xs), max(ys))

    def markup(self) -> str:
        ordered = sorted(self._parts.items(), key=lambda entry: entry[0][0])
        drawn = (group(parts, **dict(look)) for (_, look), parts in ordered)
        return "".join(drawn) + lettering(self._texts)
