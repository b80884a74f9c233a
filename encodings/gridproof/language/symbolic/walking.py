"""Calls that make one inner call at most, and only add to its result, as a walk from their start.

`f(c, k) = 0 if stop(c) else k * c + f(next(c), k + 1)` becomes a sum with a term for each step.
The state at step 2 is unknown, but `k` is then known to be 2, so it needs no states of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple

from gridproof.language.mistakes import expected
from gridproof.language.steering import State, Steering
from gridproof.language.symbolic.call_cases import Call, Outcome, no_value
from gridproof.language.symbolic.frames import Caller
from gridproof.language.tree import Scope
from gridproof.language.values import arithmetic
from gridproof.language.values.guarded import (
    Guarded,
    GuardedList,
    Onward,
    Partial,
    alternatives,
    guarded_list,
    kind_of,
    ordered,
    reordered,
)
from gridproof.language.values.merging import likeness, merged
from gridproof.logic import FALSE, TRUE, Bool, all_of
from gridproof.logic.ints import as_int
from gridproof.logic.running_totals import running_total
from gridproof.logic.visits import Visits
from gridproof.logic.walks import Move, Stage, Walk


class _Step:
    """What one call adds to the result, and the inner calls of which it may make one."""

    def __init__(self, item: Any, sites: list[tuple[Bool, str, Scope]]) -> None:
        self.sites = sites
        self.is_defined, value = item if type(item) is Partial else (TRUE, item)
        cases = [] if self.is_defined is FALSE else list(alternatives(value))
        self.ends = [(when, each) for when, each in cases if type(each) is not Onward]
        self.onward = [(when, each) for when, each in cases if type(each) is Onward]
        self.added = [x for _, each in self.onward for x in each if x is not None]
        self.addend: Any = None
        """Once it is asked for: the number that it adds."""
        self.share: tuple[Any, Any] | None = None
        """Likewise the lists that it puts before the rest of the result, and after it."""


class _Layer(NamedTuple):
    """The step that each state would take at one stage of a walk."""

    stage: Stage
    steps: dict[State, _Step]

    def cases(self, item_of: Callable[[_Step], Any]) -> Guarded:
        """Each different item that the steps give, and whether the step that is taken gives it."""
        alike: dict[Hashable, tuple[list[State], Any]] = {}
        for state, step in self.steps.items():
            if (item := item_of(step)) is not None:
                alike.setdefault(likeness(item), ([], item))[0].append(state)
        return [(self.stage.is_in(states), item) for states, item in alike.values()]


class Walker:
    """Walks the calls of one group. What it learns of a state serves every walk that passes it."""

    def __init__(self, caller: Caller, steering: Steering) -> None:
        self._read, self._cases, self._body = caller.read, caller.cases, caller.body
        self._steering = steering
        self._moves: dict[State, list[Move]] = {}
        self._steps: dict[Hashable, _Step] = {}
        self._addends: dict[Hashable, Any] = {}

    def outcome(self, start: Move, name: str, scope: Scope) -> Outcome:
        """What the call gives that starts with this move."""
        if not any(self._steering.counters.values()):
            visits = Visits(start, self._moves_of)
            if visits.may_circle and (outcome := self._gathered(visits, start, name, scope)):
                return outcome
        walk = Walk(start, self._moves_of)
        layers = list(self._layers(walk, {name: scope}))
        steps = [step for layer in layers for step in layer.steps.values()]
        needs = (layer.cases(lambda step: step.is_defined) for layer in layers)
        is_defined = all_of(when.implies(need) for cases in needs for when, need in cases)
        if is_defined is FALSE or not any(step.ends for step in steps):
            return Outcome(no_value())
        added = [value for step in steps for value in step.added]
        if not added:
            value = self._last(layers)
        elif all(isinstance(each, list | GuardedList) for each in added):
            value = self._joined(layers)
        else:
            value = self._total(layers)
        return Outcome(value if is_defined is TRUE else Partial(is_defined, value), ~walk.ends)

    def _gathered(self, visits: Visits, start: Move, name: str, scope: Scope) -> Outcome | None:
        """A list, with what each visited state adds. It is unrolled only if its order matters."""
        steps = [(on, self._step(self._cases.call(s, {}))) for s, on in visits.visited.items()]
        added = [value for _, step in steps for value in step.added]
        are_lists = added and all(isinstance(each, list | GuardedList) for each in added)
        if not are_lists or not any(step.ends for _, step in steps):
            return None

        def in_order() -> Any:
            return self._joined(list(self._layers(Walk(start, self._moves_of), {name: scope})))

        shares = ((on, items) for on, step in steps for items in self._share(step))
        entries = ((on & when, x) for on, items in shares for when, x in self._read.entries(items))
        value = reordered(guarded_list(entries), in_order)
        is_defined = all_of(on.implies(step.is_defined) for on, step in steps)
        return Outcome(value if is_defined is TRUE else Partial(is_defined, value), ~visits.ends)

    def _moves_of(self, state: State) -> list[Move]:
        """The counters cannot change the moves, and are left undefined."""
        if state not in self._moves:
            name = str(state[0])
            sites = self._step(Call(name, state, self._cases.scope_of(state), (state,))).sites
            self._moves[state] = [self._cases.move(to, scope, [when]) for when, to, scope in sites]
        return self._moves[state]

    def _step(self, call: Call) -> _Step:
        if call.key in self._steps:
            return self._steps[call.key]
        sites = []

        def inner(name: str, scope: Scope) -> Onward:
            sites.append((all_of(self._read.path), name, scope))
            return Onward(None, None)

        step = self._steps[call.key] = _Step(self._body(call.name, call.scope, inner), sites)
        return step

    def _layers(self, walk: Walk, counts: dict[str, Scope]) -> Iterator[_Layer]:
        """At each stage a counter has one value, whatever the state is."""
        for stage in walk.stages:
            self._read.budget.spend(len(stage.states))
            calls = (self._cases.call(s, counts[str(s[0])]) for s in stage.states if s[0] in counts)
            yield (layer := _Layer(stage, {call.state: self._step(call) for call in calls}))
            names = dict.fromkeys(to for step in layer.steps.values() for _, to, _ in step.sites)
            counts = {
                name: {key: self._passed(layer, name, key) for key in self._steering.counters[name]}
                for name in names
            }

    def _passed(self, layer: _Layer, name: str, key: str) -> Any:
        def by(step: _Step) -> Any:
            ways = [(when, scope[key]) for when, to, scope in step.sites if to == name]
            return merged(self._read, ways) if ways[1:] else ways[0][1] if ways else None

        return merged(self._read, layer.cases(by))

    def _last(self, layers: list[_Layer]) -> Any:
        ends = (
            (layer.stage.is_in([state]) & when, value)
            for layer in layers
            for state, step in layer.steps.items()
            for when, value in step.ends
        )
        return merged(self._read, ends)

    def _total(self, layers: list[_Layer]) -> Any:
        terms = [as_int(merged(self._read, layer.cases(self._addend), 0)) for layer in layers]
        arithmetic.add([(1, term) for term in terms])  # It checks the limit on numbers.
        goes_on = [layer.stage.goes_on for layer in layers]
        return arithmetic.settled(running_total(terms, [*goes_on, FALSE]))

    def _addend(self, step: _Step) -> Any:
        read = self._read
        if step.addend is None:
            cases = [(when, read.addend(value)) for when, value in step.ends]
            for when, added in step.onward:
                parts = [(1, read.addend(each)) for each in added if each is not None]
                cases.append((when, arithmetic.add(parts)))
            addend = merged(read, cases) if cases else 0
            step.addend = self._addends.setdefault(likeness(addend), addend)
        return step.addend

    def _joined(self, layers: list[_Layer]) -> Any:
        read = self._read
        before = (layer.cases(lambda step: self._share(step)[0]) for layer in layers)
        after = (layer.cases(lambda step: self._share(step)[1]) for layer in layers[::-1])
        parts = (ordered(merged(read, cases, [])) for cases in (*before, *after))
        found = guarded_list(entry for part in parts for entry in read.entries(part))
        if isinstance(found, GuardedList):
            found.is_prefix = _fills_its_places([s for each in layers for s in each.steps.values()])
        return found

    def _share(self, step: _Step) -> tuple[Any, Any]:
        if step.share is None:
            read = self._read
            before = [(when, x.before) for when, x in step.onward if x.before is not None]
            after = [(when, x.after) for when, x in step.onward if x.after is not None]
            for _, value in step.ends:
                if not isinstance(value, list | GuardedList):
                    raise expected("a list", kind_of(value))
            step.share = merged(read, step.ends + before, []), merged(read, after, [])
        return step.share


def _fills_its_places(steps: list[_Step]) -> bool:
    """Whether each step that goes on adds equally many items in front, and no end has more."""
    added = [each for step in steps for _, each in step.onward]
    if any(type(each.before) is not list or each.after is not None for each in added):
        return False
    ends = [value for step in steps for _, value in step.ends]
    lengths = {len(each.before) for each in added}
    fit = all(type(end) is list and len(end) <= min(lengths) for end in ends)
    return len(lengths) == 1 and fit
