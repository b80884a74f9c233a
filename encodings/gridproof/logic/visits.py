"""Which states a walk passes through, with no account of when. `walks` unrolls it in time.

A state *ends* if the state after it does, or it has none, and those that end form no cycle. A
state is visited if it ends, and is the start or comes after a visited one. With no cycle to lean
on, each has one solution. That takes clauses in proportion to the moves, not to their square.
"""

from collections.abc import Callable, Mapping, Sequence

from gridproof.logic.bools import FALSE, Bool, all_of, any_of
from gridproof.logic.components import strong_components
from gridproof.logic.graphs import no_cycle
from gridproof.logic.meanings import Helper, Meaning
from gridproof.logic.walks import Move, State


class Visits:
    """`moves` gives each state's moves, of which one is taken at most. With none, the walk ends."""

    def __init__(self, start: Move, moves: Callable[[State], Sequence[Move]]) -> None:
        self._first = _targets([start])
        self._onward: dict[State, Mapping[State, Bool]] = {}
        waiting = list(self._first)
        for state in waiting:
            if state not in self._onward:
                self._onward[state] = _targets(moves(state))
                waiting += self._onward[state]
        arcs = [arc for each in (self._first, *self._onward.values()) for arc in each.values()]
        meaning = Meaning(arcs, self._facts)
        self._ends = {state: Helper("ends", meaning) for state in self._onward}
        self.visited: Mapping[State, Bool] = {s: Helper("visited", meaning) for s in self._onward}
        """None is, if the walk is endless."""
        self.ends = self._lead_to_an_end(self._first)

    @property
    def may_circle(self) -> bool:
        """Whether some state may come round again."""
        return any(len(states) > 1 for states in strong_components(self._onward))

    def _lead_to_an_end(self, arcs: Mapping[State, Bool]) -> Bool:
        return all_of(taken.implies(self._ends[state]) for state, taken in arcs.items())

    def _facts(self) -> Bool:
        ways_in = {state: [self._first.get(state, FALSE)] for state in self._onward}
        facts, arcs = [], {}
        for state, onward in self._onward.items():
            facts.append(self._ends[state].iff(self._lead_to_an_end(onward)))
            for target, taken in onward.items():
                arcs[state, target] = self._ends[state] & taken
                ways_in[target].append(self.visited[state] & taken)
        facts += [self.visited[s].iff(self._ends[s] & any_of(ways)) for s, ways in ways_in.items()]
        return all_of([*facts, no_cycle(arcs)])


def _targets(moves: Sequence[Move]) -> dict[State, Bool]:
    ways: dict[State, list[Bool]] = {}
    for move in moves:
        for state in move.targets:
            flags = (spread[part] for spread, part in zip(move.parts, state))
            ways.setdefault(state, []).append(all_of([move.when, *flags]))
    return {state: any_of(each) for state, each in ways.items()}
