"""One puzzle in one solver: find a solution, put it through the plain check, and block it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial

from gridproof.analysis.encoder import Encoder
from gridproof.analysis.formula_checks import require_no_direction, require_possible
from gridproof.analysis.implied import add_lemmas, strengthen
from gridproof.analysis.oracle import Oracle
from gridproof.backends import open_solver
from gridproof.backends.options import EncodingChoice, chosen_encoding
from gridproof.catalogue.usual_rules import unread_error
from gridproof.clock import Clock
from gridproof.errors import InternalError, PuzzleError
from gridproof.logic import TRUE, Bool, BoolVar, Int
from gridproof.logic.bools import Truth, clauses
from gridproof.logic.ints import Constant
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.clue_ids import ClueId
from gridproof.puzzle.plain import faults, with_values
from gridproof.puzzle.readings import require_readings
from gridproof.puzzle.symbolic_grid import SymbolicGrid, takes


class Search(Oracle[ClueId]):
    """An oracle over a puzzle's optional clues, whose every solution passes the plain check.

    `searching` gives one that is loaded. It can be asked any number of questions, and
    `clock.restart` gives each its own time.
    """

    grid: SymbolicGrid
    last: Solution

    def __init__(
        self,
        subject: Puzzle | Encoder,
        backend: str,
        clock: Clock,
        jobs: int = 1,
        encoding: EncodingChoice = None,
    ) -> None:
        self._encoder = encoder = subject if isinstance(subject, Encoder) else Encoder(subject)
        self.puzzle, chosen = encoder.puzzle, chosen_encoding(encoding, backend)
        require_ready(self.puzzle, encoder.stand_ins, clock)
        super().__init__(open_solver(backend, clock, jobs, chosen), encoder.selectors)
        implied = partial(strengthen, encoding=chosen) if backend == "cnf" else add_lemmas
        self._implied = implied if chosen.implied else None
        self._answers: dict[str, list[Bool | Int]] = {}
        self._is_fresh = True
        self._is_not = cache(lambda unknown, value: ~takes(unknown, value))

    def load(self) -> Search:
        """Build the formula, and hand it to the solver."""
        self.clock.report("building the formula")
        with self.clock.watching():
            self.grid, model = self._encoder.encode(self.clock, self._implied)
            self.solver.load(model)
        self.clock.report("looking for a solution")
        return self

    def close(self) -> None:
        """Give back the solver's memory."""
        self.solver.close()

    def allows(
        self, on: Sequence[ClueId], supposed: Sequence[Bool] = (), conflicts: int | None = None
    ) -> bool:
        """Whether these clues leave a solution, however many conflicts that takes to decide."""
        return self.find([*supposed, *self.on(on)]) is not None

    def find(self, assumptions: Sequence[Bool] = (), of: Puzzle | None = None) -> Solution | None:
        """A solution that has passed the plain check of every clue that is on, if there is one.

        Where the assumptions spell out more givens, `of` is the puzzle that has them.
        """
        solution = self.find_unchecked(assumptions)
        if solution and (fault := next(faults(of or self.completed(), solution, self._off()), "")):
            raise InternalError(f"the solver's solution fails the plain check: {fault}")
        return solution

    def find_unchecked(self, assumptions: Sequence[Bool] = ()) -> Solution | None:
        """The solver's own word, which is also kept as `last`."""
        is_first, self._is_fresh = self._is_fresh, False
        if not self.solver.solve(assumptions):
            if is_first:
                require_possible(self.puzzle, self.clock)
            return None
        self.last = with_values(self.puzzle, self.grid.read(self.solver.value))
        return self.last

    def completed(self) -> Puzzle:
        """The puzzle as the last solution completes it, in the rules that have stand-ins."""
        if not self._encoder.stand_ins:
            return self.puzzle
        rules, off = list(self.puzzle.rules), self._off()
        for number, stand_in in self._encoder.stand_ins.items():
            if ClueId(rule=number) not in off:
                rules[number - 1] = stand_in.completed(self.solver.value)
        return replace(self.puzzle, rules=tuple(rules))

    def solutions(
        self, unique_on: str, assumptions: Sequence[Bool] = (), of: Puzzle | None = None
    ) -> Iterator[Solution]:
        """Every solution, once. Ends only when there is no other; out of time, it raises.

        With `of`, they are blocked for this question alone. Else they stay blocked.
        """
        blocked = BoolVar("blocked") if of else TRUE
        found = 0
        while solution := self.find([*assumptions, blocked] if of else assumptions, of):
            yield solution
            found += 1
            self.clock.report(f"found {found}, looking for another")
            self.solver.add(self.blocking_clause(unique_on), blocked)

    def blocking_clause(self, unique_on: str) -> Bool:
        """The clause that rules out the last solution's answer, and no other."""
        value = self.solver.value
        if unique_on not in self._answers:
            answer = self.grid.answer(unique_on)
            self._answers[unique_on] = [u for u in answer if not isinstance(u, Truth | Constant)]
        return clauses([[self._is_not(each, value(each)) for each in self._answers[unique_on]]])

    def _off(self) -> set[ClueId]:
        return {clue for clue, on in self.selectors.items() if not self.solver.value(on)}

    def _shrinking(self, left: int) -> None:
        self.clock.report(f"{left} clues left")


@contextmanager
def searching(
    subject: Puzzle | Encoder,
    backend: str,
    clock: Clock,
    jobs: int = 1,
    encoding: EncodingChoice = None,
) -> Iterator[Search]:
    """A loaded search of a puzzle, or of what an `Encoder` makes of one. It is closed after use."""
    with closing(Search(subject, backend, clock, jobs, encoding)) as search:
        yield search.load()


def require_ready(
    puzzle: Puzzle, may_be_open: Collection[int] = (), clock: Clock | None = None
) -> None:
    """Refuse a puzzle that is not wholly stated, or that has several meanings."""
    if puzzle.unread:
        raise unread_error(puzzle)
    for number, rule in enumerate(puzzle.rules, 1):
        if rule.open_keys and number not in may_be_open:
            raise PuzzleError(
                f'rule {number}: {rule.type}: {rule.open_keys[0]} = "?" is for suggest and'
                " generate, or for why and candidates"
            )
    require_readings(puzzle)
    require_no_direction(puzzle, clock)
