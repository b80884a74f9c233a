"""The pieces into which links join some nodes: which lie together, and what each piece holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, combinations, product, repeat
from math import comb
from typing import Generic

from gridproof.errors import TooLarge
from gridproof.limits import MAX_PIECE_PAIRS
from gridproof.logic.arithmetic import count, if_else, shared
from gridproof.logic.bools import FALSE, TRUE, Bool, all_of, any_of, are_known, clauses, truth
from gridproof.logic.elimination import Key, onward_links
from gridproof.logic.ints import Int, total
from gridproof.logic.meanings import Helper, Meaning, Noted
from gridproof.logic.plain_graphs import distances_from
from gridproof.logic.written import Batches, Flag, FlagMaker, Written

FARTHEST_LEMMA = 10
"""Past this size, a lemma on a piece's size would cost more clauses than it saves."""


class PieceSize(Noted):
    """To hold a node that is n links away, a piece needs n + 1 nodes."""

    __slots__ = ("room",)

    def __init__(self, size: Int, room: Mapping[Bool, int], lemma: Callable[[], Bool]) -> None:
        """`room` has the least size of the piece where each formula holds."""
        super().__init__(size, lemma)
        self.room = room


def needs_room(size: Int, room: Mapping[Bool, int]) -> Bool:
    """Where one of the formulas holds, the size reaches its number."""
    return clauses((~inside, size >= min(n, FARTHEST_LEMMA)) for inside, n in room.items())


class Pieces(Generic[Key]):
    """A link counts only where both its nodes are chosen. A node that is not lies in no piece.

    All of it may be negated or counted. The plain twin is `plain_graphs.pieces_of`.
    """

    def __init__(self, chosen: Mapping[Key, Bool], links: Mapping[tuple[Key, Key], Bool]) -> None:
        self.chosen = {key: formula for key, formula in chosen.items() if formula is not FALSE}
        self._links: dict[tuple[Key, Key], Bool] = {}
        self._near: dict[Key, dict[Key, Bool]] = {key: {} for key in self.chosen}
        for (a, b), link in links.items():
            if a in self._near and b in self._near and a != b and link is not FALSE:
                either = self._near[a].get(b, FALSE) | all_of((link, chosen[a], chosen[b]))
                self._near[a][b] = self._near[b][a] = either
                self._links[(b, a) if (b, a) in self._links else (a, b)] = either
        self._order = {key: index for index, key in enumerate(self.chosen)}
        self._members: dict[Key, dict[Key, Bool]] = {}
        self._sizes: dict[Key, Int] = {}
        self._colours: Mapping[Key, Bool] = {}
        self._tied: dict[Key, Int] | None = None

    @classmethod
    def of(
        cls, chosen: Mapping[Key, Bool], neighbours: Callable[[Key], Iterable[Key]]
    ) -> Pieces[Key]:
        """The pieces in which all chosen neighbours are linked."""
        return cls(chosen, {(a, b): truth(True) for a in chosen for b in neighbours(a)})

    @classmethod
    def of_colours(
        cls, colours: Mapping[Key, Bool], edges: Iterable[tuple[Key, Key]]
    ) -> Pieces[Key]:
        """The pieces of both colours, in which neighbours of one colour are linked."""
        alike = {(a, b): colours[a].iff(colours[b]) for a, b in edges}
        pieces = cls(dict.fromkeys(colours, TRUE), alike)
        pieces._colours = colours
        return pieces

    @classmethod
    def placed(cls, nodes: Iterable[Key], options: Mapping[tuple[Key, ...], Bool]) -> Pieces[Key]:
        """Each chosen option is a piece. The caller vouches that no two of them overlap."""
        ways: dict[Key, dict[Key, list[Bool]]] = {node: {} for node in nodes}
        for members, is_chosen in options.items():
            for a, b in product(members, repeat=2):
                ways[a].setdefault(b, []).append(is_chosen)
        pieces = cls({node: any_of(near.get(node, ())) for node, near in ways.items()}, {})
        for a in pieces.chosen:
            pieces._members[a] = {
                b: pieces._members[b][a] if b in pieces._members else any_of(ways[a][b])
                for b in sorted(ways[a], key=pieces._order.__getitem__)
            }
        return pieces

    def members(self, key: Key) -> Mapping[Key, Bool]:
        """The nodes that may lie in this node's piece, itself too, and whether they do."""
        if key in self.chosen and key not in self._members:
            self._relate(sorted(distances_from(key, self._near), key=self._order.__getitem__))
        return self._members.get(key, {})

    def together(self, a: Key, b: Key) -> Bool:
        """Whether two nodes lie in one piece."""
        return self.members(a).get(b, FALSE)

    def is_first(self, key: Key) -> Bool:
        """Whether the node is the first of a piece, in the order of `chosen`."""
        before = (f for k, f in self.members(key).items() if self._order[k] < self._order[key])
        return self.chosen.get(key, FALSE) & ~any_of(before)

    def each(self) -> Iterator[tuple[Bool, Mapping[Key, Bool]]]:
        """Each piece once: for each node, whether a piece starts there, and its members if so."""
        for key, index in self._order.items():
            if (is_first := self.is_first(key)) is not FALSE:
                yield (
                    is_first,
                    {k: f for k, f in self.members(key).items() if self._order[k] >= index},
                )

    def size(self, key: Key) -> Int:
        """How many nodes lie in this node's piece: 0 if it is not chosen."""
        if key not in self._sizes:
            members = self.members(key)
            size = shared(count(members.values()))
            steps = distances_from(key, self._near) if members else {}
            room = {members[k]: n + 1 for k, n in steps.items()}
            lemma = partial(self._size_lemma, key, size, room)
            self._sizes[key] = size if size.low == size.high else PieceSize(size, room, lemma)
        return self._sizes[key]

    def tie_sizes(self) -> None:
        """From now on, say of the sizes that a solver meets that linked nodes have the same."""
        self._tied = {}

    def _size_lemma(self, key: Key, size: Int, room: Mapping[Bool, int]) -> Bool:
        rows = []
        if self._tied is not None:
            self._tied[key] = size
            for other in filter(self._tied.__contains__, self._near[key]):
                cut = ~self._near[key][other]
                for n in range(2, FARTHEST_LEMMA + 1):
                    here, there = size >= n, self._tied[other] >= n
                    rows += [(cut, ~here, there), (cut, here, ~there)]
        return needs_room(size, room) & clauses(rows)

    def total(self, key: Key, number: Callable[[Key], Int]) -> Int:
        """The sum of a number over the nodes of this node's piece."""
        return total(if_else(inside, number(k), 0) for k, inside in self.members(key).items())

    def holds(self, key: Key, test: Callable[[Key], Bool]) -> Bool:
        """Whether some node of this node's piece passes the test."""
        return any_of(inside & test(k) for k, inside in self.members(key).items())

    def _relate(self, nodes: list[Key]) -> None:
        """Give a formula to each pair of some nodes that no link leaves."""
        if comb(len(nodes), 2) > MAX_PIECE_PAIRS and not are_known(self._links.values()):
            raise TooLarge(
                f"more pairs of cells could share a piece than the limit of {MAX_PIECE_PAIRS:,},"
                " which a 25x25 keeps to; confine the pieces with `cells`"
            )
        inside = set(nodes)
        links = {pair: link for pair, link in self._links.items() if pair[0] in inside}
        meaning = Meaning(
            list(links.values()), lambda: Written(partial(self._definition, nodes, links))
        )
        is_known = are_known(links.values())
        same = {key: dict.fromkeys(nodes, self.chosen[key]) for key in nodes}
        for a, b in combinations(nodes, 2) if not is_known else ():
            same[a][b] = same[b][a] = Helper("together", meaning)
        self._members |= same

    def _definition(
        self, nodes: list[Key], links: Mapping[tuple[Key, Key], Bool], maker: FlagMaker
    ) -> Batches:
        """Transitive closure by vertex elimination, from the last node taken to the first.

        A node lies with just what a later node that it is joined to lies with. If it is joined to
        none, it lies with no later node. With `ab` for the link from a to b, and `a~c` for lying
        together, the clauses say `ab -> (a~c <-> b~c)`.
        """
        of, negated, _ = maker
        onward = dict(reversed(onward_links(nodes, links).items()))
        same = {a: [of(self._members[a][b]) for b in onward] for a in onward}
        apart = {a: list(map(negated, row)) for a, row in same.items()}
        for later, (node, ways) in enumerate(onward.items()):
            joined = {other: any_of(each) for other, each in ways.items()}
            yield zip(repeat(of(any_of(joined.values())), later), apart[node])
            for via, link in joined.items():
                cut = [negated(of(link))] * later
                yield chain(zip(cut, apart[via], same[node]), zip(cut, apart[node], same[via]))
        # The rest follows, and lets the solver work outwards from any node.
        for (a, b), link in links.items():
            cut = [negated(of(link))] * len(nodes)
            yield chain(zip(cut, apart[a], same[b]), zip(cut, apart[b], same[a]))
        colours = [of(self._colours[node]) for node in onward] if self._colours else []
        for node, colour in zip(onward, colours):
            yield zip(apart[node], repeat(negated(colour)), colours)
        for index, node in enumerate(onward):
            near = self._near[node]
            needs: list[list[Iterable[Flag]]] = [
                [repeat(of(self.chosen[node]))],
                [same[beside] for beside in near],
                [repeat(of(link)) for link in near.values()],
            ]
            for ways_in in needs:
                rows = list(zip(apart[node], *ways_in))
                yield rows[:index] + rows[index + 1 :]
