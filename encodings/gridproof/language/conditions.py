"""A built-in rule as a condition in a formula: `thermo(line)`, or `rule("sum", cells, sum=5)`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from gridproof.board import Cell
from gridproof.catalogue.fields import read_rule, rule_keys
from gridproof.catalogue.registry import rule_class
from gridproof.errors import PuzzleError, place
from gridproof.language.mistakes import expected, kind_of
from gridproof.puzzle import Puzzle, Rule
from gridproof.puzzle.validation import validate_rule


def condition(
    puzzle: Puzzle, name: str, arguments: Sequence[Any], labels: Sequence[str], reads: str
) -> Rule:
    """Arguments without a label fill the rule's keys in order, the required ones first."""
    if name == "rule":
        name, *arguments = arguments
        if not isinstance(name, str):
            raise expected("the name of a type", kind_of(name))
    kind = rule_class(name, puzzle.glossary)
    if kind.declared_layers is not Rule.declared_layers:
        raise PuzzleError(f"{kind.type} has the solver find something, so it is no condition")
    if kind.type == "formula" or name in puzzle.glossary.types:
        raise PuzzleError(f"{kind.type} is no built-in condition; call a definition by its name")
    keys, given = list(rule_keys(kind)), len(arguments) - len(labels)
    if given > len(keys):
        raise PuzzleError(f"{kind.type} has only these keys: {', '.join(keys)}")
    table = {"reads": reads} if "reads" in keys else {}
    table |= dict(zip([*keys[:given], *labels], map(_written, arguments)))
    rule = read_rule({**table, "type": kind.type}, puzzle.board, puzzle.glossary)
    with place(kind.type):
        if rule.open_keys:
            raise PuzzleError('"?" cannot stand inside a formula')
        validate_rule(rule, puzzle)
    return rule


def _written(value: Any) -> Any:
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, Mapping):
        raise expected("a number, a cell, text or a list", "a table")
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return list(map(_written, value)) if isinstance(value, list) else value
