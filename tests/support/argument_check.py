"""Checking the JSON of steps, and of each line of their arguments, by brute force."""

from typing import NamedTuple

from gridproof import Cell
from plain_tables import Tables, can_be_met, digit, flag


class Claim(NamedTuple):
    unknown: tuple
    value: int
    is_true: bool = True

    @property
    def denied(self):
        return self._replace(is_true=not self.is_true)


def claims_in(entry):
    """What a step or a line concludes."""
    assert not entry.keys() & {"holds", "excludes"}, "these puzzles have no such layers"
    claims = [Claim(digit(cell), held) for cell, held in entry["places"].items()]
    claims += [Claim(digit(c), d, False) for c, gone in entry["removes"].items() for d in gone]
    for heading in ("marks", "layers"):
        for name, flags in entry.get(heading, {}).items():
            claims += [Claim((heading, name, key), on) for key, on in flags.items()]
    for each in entry.get("quantities", ()):
        unknown = (
            "quantity",
            each["kind"],
            tuple(each["cells"]),
            each.get("digit", each.get("mark")),
        )
        claims += [Claim(unknown, each["is"])] if "is" in each else []
        claims += [Claim(unknown, value, False) for value in each.get("is_not", ())]
    return claims


class Checker:
    """Knows the givens, and the conclusions of the steps that it has taken."""

    def __init__(self, puzzle):
        self.puzzle, self._tables, self._taken = puzzle, Tables(puzzle), {}
        self.known = [Claim(digit(cell), held[0]) for cell, held in puzzle.givens.items()]

    def take(self, step):
        self.known += claims_in(step)
        self._taken[step["number"]] = step

    def follows(self, claims, because=(), supposed=()):
        """With no claims: whether the reasons cannot be met."""
        if not claims:
            return not self._allows(because, supposed)
        return not any(self._allows(because, supposed, claim.denied) for claim in claims)

    def faults(self, step):
        """What is wrong with the step's argument, each with the line at fault."""
        in_force, lines = [], step["argument"]
        for before, line in zip([None, *lines], lines):
            kind, depth, claims = line["kind"], line["depth"], claims_in(line)
            suppositions = [above for above in in_force if above["kind"] == "supposed"]
            if depth != len(suppositions) + {"supposed": 1, "refuted": -1}.get(kind, 0):
                yield "its depth is wrong", line
                return
            in_force = [above for above in in_force if above["depth"] <= depth]
            above = [claim for each in in_force for claim in claims_in(each)]
            if kind == "refuted":
                if before["kind"] != "contradiction":
                    yield "the supposition has not failed", line
                opposites = [claim.denied for claim in claims_in(suppositions[-1])]
                is_true = claims and all(self.follows(claims, (), [*above, o]) for o in opposites)
            elif kind == "recalled":
                is_true = claims and self.follows(claims, (), self._found_in(line["step"]))
            elif kind == "contradiction":
                is_true = self.follows([], line["because"], above)
            else:
                is_true = kind == "supposed" or self.follows(claims, line["because"], above)
            if not is_true:
                yield "it does not follow", line
            if any(reason not in step["because"] for reason in line["because"]):
                yield "the step does not name its reason", line
            in_force.append(line)
        if lines and not self._ends_well(step, in_force):
            yield "it does not end in the step's conclusions", lines[-1]

    def _ends_well(self, step, in_force):
        last, claims = in_force[-1], claims_in(step)
        if last["depth"] or not claims:
            return not last["depth"] and last["kind"] == "contradiction"
        return self.follows(claims, (), [claim for each in in_force for claim in claims_in(each)])

    def _found_in(self, number):
        lines = self._taken[number]["argument"] if number in self._taken else []
        return [claim for line in lines if not line["depth"] for claim in claims_in(line)]

    def _allows(self, because, supposed, *denials):
        """A digit that is known or supposed leaves its houses. One in an exception does not."""
        puzzle, tables = self.puzzle, [self._tables.of(reason) for reason in because]
        options = {digit(cell): set(puzzle.digits) for cell in puzzle.board.cells}
        for layer in self._tables.layers:
            options |= {flag(layer, key): {False, True} for key in layer.keys}
        for unknown, value, is_true in (*self.known, *supposed, *denials):
            if unknown not in options:
                tables.append(self._tables.definition(unknown))
                options[unknown] = {row[unknown] for row in tables[-1]}
            options[unknown] = {each for each in options[unknown] if (each == value) == is_true}
        for unknown, value, is_true in (*self.known, *supposed):
            if unknown[0] == "digit" and is_true:
                cell = Cell.parse(unknown[1])
                for peer in {c for house in puzzle.houses if cell in house for c in house} - {cell}:
                    if not {cell, peer} <= puzzle.givens.keys():  # That clash must name its house.
                        options[digit(peer)].discard(value)
        return can_be_met(tables, options)
