"""What a step calls a clue, a part of a rule and a set of cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gridproof.board import Cell, Corner
from gridproof.explaining.part import Part
from gridproof.explaining.reasons import Source
from gridproof.explaining.words import a, listed, places
from gridproof.language.defined_types import DefinedType
from gridproof.language.rules import FormulaRule
from gridproof.puzzle import Puzzle, Rule
from gridproof.puzzle.marks import Marks
from gridproof.puzzle.shapes import written
from gridproof.rules.line_clue import LineClue
from gridproof.rules.routes.finder import RouteFinder

LONGEST_QUOTED_TEST, MOST_CELLS_LISTED = 50, 4
MOST_CELLS_PLACED, MOST_CELLS_SPANNED = 9, 30


class Names:
    """No two rules of a puzzle have the same name. Ask `puzzle.once` for it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._rules = rules = puzzle.rules
        names = [_name(rule, number) for number, rule in enumerate(rules, 1)]
        for longer in _with_its_end, _with_its_number:
            times = Counter(names)
            names = [
                longer(name, rule, number) if times[name] > 1 else name
                for number, (name, rule) in enumerate(zip(names, rules), 1)
            ]
        self._names = names
        self._most_spanned = min(MOST_CELLS_SPANNED, len(puzzle.board.cells) // 2)
        self._houses = {frozenset(house): house.name for house in reversed(puzzle.houses)}
        shaped = (pair for pair in zip(rules, names) if _is_just_its_cells(pair[0]))
        self._clues = {frozenset(rule.named_cells): name for rule, name in shaped}

    def of_source(self, source: Source) -> str:
        """A house, or a whole rule."""
        return source.house or self._names[source.rule - 1]

    def of_cells(self, cells: Iterable[Cell]) -> str:
        """The house or the clue that has exactly these cells, or else nothing."""
        own = frozenset(cells)
        return self._houses.get(own) or self._clues.get(own, "")

    def of_part(self, source: Source, part: Part | None, cells: Sequence[Cell]) -> str:
        """A rule and, if this is only some of it, where."""
        name = self.of_source(source)
        if not part or not source.rule or (part.is_whole and not part.labels):
            return name
        rule = self._rules[source.rule - 1]
        test = part.labels[-1].test if part.labels else ""
        if isinstance(rule, FormulaRule) and not rule.text and test:
            is_short = len(test) <= LONGEST_QUOTED_TEST
            name = f"rule {source.rule}" + f' ("{test}")' * is_short
        turn = [words for pair in part.about.items() if (words := self._of_value(*pair))]
        if turn and part.labels[0].idea == "each":
            return f"{name} for {listed(dict.fromkeys(turn))}"
        return f"{name} {self.where(cells)}".strip()

    def where(self, cells: Sequence[Cell]) -> str:
        """Such as "in row 1" or "at r1c1 and r1c2". It is empty for much of the board."""
        if house := self._houses.get(frozenset(cells)):
            return f"in {house}"
        if len(cells) <= MOST_CELLS_PLACED:
            return f"at {places(cells)}" if cells else ""
        return f"from {cells[0]} to {cells[-1]}" if len(cells) <= self._most_spanned else ""

    def _of_value(self, name: str, value: object) -> str:
        if isinstance(value, Cell | Corner):
            return str(value)
        if type(value) is int:
            return f"{name} = {value}"
        cells = list(dict.fromkeys(_cells_in(value)))
        if house := self._houses.get(frozenset(cells)):
            return house
        if len(cells) > MOST_CELLS_LISTED:
            return f"the cells from {cells[0]} to {cells[-1]}"
        return f"({', '.join(map(str, cells))})" if cells[1:] else "".join(map(str, cells))


def _cells_in(value: object) -> Iterator[Cell]:
    if isinstance(value, Cell):
        yield value
    elif isinstance(value, dict):
        yield from _cells_in(list(value.values()))
    elif type(value) is list:
        yield from (cell for item in value for cell in _cells_in(item))


def _is_just_its_cells(rule: Rule) -> bool:
    is_drawn = not (rule.is_structural or isinstance(rule, FormulaRule))
    return is_drawn and bool(vars(rule).get("cells")) and len(rule.named_cells) > 1


def _name(rule: Rule, number: int) -> str:
    keys, noun, cells = vars(rule), rule.type, rule.named_cells
    if isinstance(rule, FormulaRule):
        is_plain = len(rule.holds_) <= LONGEST_QUOTED_TEST and " for " not in rule.holds_
        return f"the rule {rule.in_words}" if rule.text or is_plain else f"rule {number}"
    if isinstance(rule, RouteFinder):
        return f"the {rule.name_}"
    if rule.in_words:
        return f"the rule {rule.in_words}"
    if rule.is_structural or not cells:
        return f"the {noun} rule"
    if rule.type == "kropki":
        return f"the {keys['dot']} dot between {listed(keys['cells'])}"
    if rule.type == "killer":
        noun = "cage"
    elif not isinstance(rule, DefinedType) and not re.search("thermo|line|arrow|cage|wich", noun):
        noun += " line" if isinstance(rule, LineClue) else " clue"
    start = next((keys[k] for k in ("at", "circle", "cell") if isinstance(keys.get(k), Cell)), None)
    total = next((keys[k] for k in ("sum", "count") if type(keys.get(k)) is int), None)
    label = "" if total is None else f"{written(total)} "
    return f"the {label}{noun} at {start or cells[0]}"


def _with_its_end(name: str, rule: Rule, number: int) -> str:
    head, at, start = name.rpartition(" at ")
    is_placed = at and not rule.in_words and rule.named_cells[1:]
    last = [cell for cell in rule.named_cells if str(cell) != start][-1:]
    return f"{head} from {start} to {last[0]}" if is_placed and last else name


def _with_its_number(name: str, rule: Rule, number: int) -> str:
    return f"{name} (rule {number})"


def noun_for(layer: Marks) -> str:
    """What a cell with this mark is called, such as "doubler" or "shaded cell"."""
    if layer.name == "schrodinger":
        return "s-cell"
    return f"{layer.name} cell" if is_a_quality(layer) else layer.name


def one_with(layer: Marks) -> str:
    """The same, with its article."""
    return "an s-cell" if layer.name == "schrodinger" else a(noun_for(layer))


def is_a_quality(layer: Marks) -> bool:
    """Whether its name is an adjective."""
    return bool(layer.fill) or layer.name in ("hot", "cold", "empty")


def marks_named(puzzle: Puzzle, mark: object) -> Marks:
    """The layer of this mark."""
    layers = puzzle.layers.values()
    return next(each for each in layers if isinstance(each, Marks) and each.name == mark)
