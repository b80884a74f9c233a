"""Whether a rule has a meaning in its puzzle."""

from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.rule import Marker, Rule


def validate_rule(rule: Rule, puzzle: Puzzle) -> None:
    if rule.needs_single_digits and puzzle.two_digit_modifier:
        raise rule.refuse(puzzle.two_digit_modifier, "it reads one digit from each cell")
    if isinstance(rule, Marker):
        for other in puzzle.rules_of(Marker):
            if other is not rule and other.mark == rule.mark:
                raise rule.refuse(other, f"both place the mark {rule.mark!r}")
    rule.validate(puzzle)
