"""What formulas say of a list in which no digit repeats, restated over the set of its digits.

In `distinct(p) and sum(p) == 10`, the sum matters only where the first test holds, so it may be
taken over the set (`set_totals`). The tests that then read only the set become one table
(`set_tables`), which also bounds the list's length (`distinct_lists`). The same goes for tests that
stand in other rules or in another order, if they are required under the same condition.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from gridproof.analysis.implied.distinct_lists import DistinctList
from gridproof.analysis.implied.equations import Signed, signed, whole_conjuncts
from gridproof.analysis.implied.set_totals import FEWEST_TERMS, factors_of
from gridproof.logic import TRUE, Bool, Fact, Int, all_of, any_of
from gridproof.logic.bools import And, Not, Or
from gridproof.logic.ints import Sum
from gridproof.logic.node import Node
from gridproof.logic.rewriting import Rewriter
from gridproof.logic.selections import Connected, Distinct
from gridproof.logic.truth_tables import Scopes, Unary
from gridproof.puzzle.symbolic_grid import SymbolicGrid

MOST_UNKNOWNS = 18


class DigitSets:
    """Restates formulas that are required together."""

    def __init__(self, grid: SymbolicGrid, unary: Unary) -> None:
        self._grid, self._unary = grid, unary

    def restated(self, facts: Sequence[Fact]) -> list[Fact]:
        """A fact that can be switched off leans on no other, and no other on it."""
        always = iter(self._together([fact.formula for fact in facts if fact.when is TRUE]))
        return [
            fact._replace(formula=next(always) if fact.when is TRUE else self._alone(fact.formula))
            for fact in facts
        ]

    def _alone(self, formula: Bool) -> Bool:
        return self._together([formula])[0] if formula.has_global else formula

    def _together(self, formulas: Sequence[Bool]) -> list[Bool]:
        """A formula for each, such that these all hold just if those all do."""
        own = [list(whole_conjuncts(formula, self._grid)) for formula in formulas]
        parts = [part for each in own for part in each]
        restated = self._over_sets(self._under_conditions(parts))
        self._grid.origins.pass_on(parts, restated)
        rest, results = iter(restated), []
        for formula, old in zip(formulas, own):
            new = [next(rest) for _ in old]
            results.append(formula if _are_alike(old, new) else all_of(new))
        return results

    def _under_conditions(self, parts: Sequence[Bool]) -> list[Bool]:
        """`(p | a) & (p | b)` is `p | (a & b)`, so there `a` and `b` are required together."""
        options = {k: part.operands for k, part in enumerate(parts) if type(part) is Or}
        groups: dict[tuple[Signed, ...], dict[int, Sequence[Bool]]] = {
            _condition(each): {} for k, each in options.items() if parts[k].has_global
        }
        for place, each in options.items():
            if found := next((x for x in _regroupings(each) if _condition(x) in groups), None):
                groups[_condition(found)][place] = found
        results = list(parts)
        for group in groups.values():
            lasts = self._together([each[-1] for each in group.values()])
            for (place, old), last in zip(group.items(), lasts):
                if not _are_alike(old, new := [*map(self._alone, old[:-1]), last]):
                    results[place] = any_of(new)
        return results

    def _over_sets(self, parts: list[Bool]) -> list[Bool]:
        lists = {
            place: DistinctList(part, self._unary)
            for place, part in enumerate(parts)
            if isinstance(part, Distinct)
        }
        if not lists:
            return parts
        owners: dict[Node, DistinctList] = {
            flag: each for each in lists.values() for flag in each.flags
        }
        over_sets = _rewriter([*lists.values()], is_final=False)
        scopes = Scopes(MOST_UNKNOWNS, {*self._unary.whole, *owners})
        for place, part in enumerate(parts):
            scope = None if place in lists else scopes.of(test := over_sets(part))
            if scope and (owner := next(filter(None, map(owners.get, scope)), None)):
                owner.take(place, test, scope)
        done: dict[int, Bool] = {}
        pieces = [part for part in parts if isinstance(part, Connected)]
        for place, each in lists.items():
            facts = [each.restated(self._grid), *map(each.spans, pieces)]
            done[place] = all_of(fact for fact in facts if fact is not None)
            done |= dict.fromkeys(each.tests if each.has_table else (), TRUE)
        over_sets = _rewriter([*lists.values()], is_final=True)
        return [done[k] if k in done else over_sets(part) for k, part in enumerate(parts)]


def _condition(options: Sequence[Bool]) -> tuple[Signed, ...]:
    return tuple(map(signed, options[:-1]))


def _regroupings(options: Sequence[Bool]) -> Iterator[Sequence[Bool]]:
    """The same "or", with ever less in its condition: `p & q -> a` is `p -> (q -> a)`."""
    yield options
    while len(options) == 2 and type(options[0]) is Not and type(when := ~options[0]) is And:
        first, *others = when.operands
        yield (options := [~first, all_of(others).implies(options[1])])


def _are_alike(these: Sequence[Bool], those: Sequence[Bool]) -> bool:
    return all(a is b for a, b in zip(these, those))


def _rewriter(lists: Sequence[DistinctList], is_final: bool) -> Rewriter:
    """It puts sums over the lists' sets in place of sums over their items."""
    instead: dict[Node, Node] = {}
    guarded: dict[Node, list[DistinctList]] = {}
    for each in lists:
        for member in each.said.members:
            guarded.setdefault(member.guard, []).append(each)
            instead.setdefault(member.guard, member.guard)
        instead.update((flag, flag) for flag in each.flags)
        instead.update(each.instead.items())
        if (size := each.said.size) is not None and size.low < size.high:
            instead[size] = each.size

    def stand_in(node: Node) -> Node | None:
        if node in instead or type(node) is not Sum or len(node.terms) < FEWEST_TERMS:
            return instead.get(node)
        whole: Int = node
        for each in _summed_in(node, guarded):
            if type(whole) is Sum and (by_set := each.by_set(whole, is_final)) is not None:
                whole = by_set
        return None if whole is node else whole

    return Rewriter(stand_in)


def _summed_in(whole: Sum, guarded: dict[Node, list[DistinctList]]) -> list[DistinctList]:
    """The lists of whose items a good share guard terms of the sum."""
    factors = (factor for term in whole.terms for factor in factors_of(term, guarded))
    terms = Counter(each for factor in factors for each in guarded.get(factor, ()))
    return [each for each, many in terms.items() if 3 * many >= len(each.said.members)]
