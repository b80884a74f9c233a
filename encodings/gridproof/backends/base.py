"""What every back end offers."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Int, Model

Result = TypeVar("Result")


class Solver(ABC):
    """An incremental solver. Any method may raise `OutOfTime` or `GaveUp`; none returns a guess."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    @abstractmethod
    def load(self, model: Model) -> None:
        """Declare the model's unknowns, and require its facts."""

    @abstractmethod
    def declare(self, unknown: Bool | Int) -> None:
        """Make `value` work for this expression, from the next `solve` on."""

    @abstractmethod
    def add(self, formula: Bool, when: Bool = TRUE) -> None:
        """From now on, require the formula whenever `when` holds."""

    @abstractmethod
    def solve(self, assumptions: Sequence[Bool] = ()) -> bool:
        """Whether everything required can hold together with the assumptions."""

    def solve_briefly(self, assumptions: Sequence[Bool], conflicts: int) -> bool | None:
        """As `solve`, but it may give up with None after about so many conflicts."""
        return self.solve(assumptions)

    @abstractmethod
    def core(self, assumptions: Sequence[Bool]) -> list[Bool]:
        """After `solve` gave False: those of these assumptions that its proof used."""

    @abstractmethod
    def value(self, unknown: Bool | Int) -> int:
        """A declared expression's value in the last assignment found; 0 or 1 for a `Bool`."""

    def prober(self, atoms: Sequence[Bool]) -> "Prober":
        """For asking very many questions about these formulas."""
        return Prober(self, atoms)

    @property
    def size(self) -> int:
        """A measure of its formula that costs nothing to ask for. It is 0 if there is none."""
        return 0

    def stats(self) -> dict[str, int]:
        """The size of what the solver searched, and the work that it has done so far."""
        return {}

    @abstractmethod
    def close(self) -> None:
        """Give back the solver's memory."""


class Prober:
    """Quick questions about a fixed list of formulas, the *atoms*.

    Each atom has a number in `literals`, and its negation is minus that, as in DIMACS.
    """

    def __init__(self, solver: Solver, atoms: Sequence[Bool]) -> None:
        self.literals = list(range(1, len(atoms) + 1))
        self._solver, self._atoms = solver, dict(zip(self.literals, atoms))
        for atom in atoms:
            solver.declare(atom)

    def implied(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """Some literals that follow from these with no search, or None if they plainly clash."""
        return frozenset(assumed)

    def witness(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """The true literals of a solution that has those assumed, or None if none has."""
        atoms, solver = self._atoms, self._solver
        if not solver.solve([atoms[n] if n > 0 else ~atoms[-n] for n in assumed]):
            return None
        return frozenset(n if solver.value(atom) else -n for n, atom in atoms.items())

    def tried(self, assumed: Sequence[int], conflicts: int) -> frozenset[int] | None:
        """A witness; an empty set if there is none; or None if so many conflicts did not tell."""
        self._core = set(assumed)
        return self.witness(assumed) or frozenset()

    def core(self) -> set[int]:
        """After `tried` found no witness: assumed literals that suffice for that."""
        return self._core

    def new_work(self) -> tuple[int, int]:
        """The solver's propagations and conflicts since it was last asked for them."""
        return 0, 0

    def apart(self) -> "Prober":
        """One whose `implied` owes nothing to what the solver learns, so that it stays plain."""
        return self

    def fix(self, literals: Sequence[int]) -> None:
        """Let one that stands apart take these for granted from now on, if that saves it time."""

    def close(self) -> None:
        """Give back the memory of one that stands apart."""


def in_worker(
    work: Callable[[], Result], clock: Clock, stop: Callable[[], None] = lambda: None
) -> Result:
    """Run native code in a thread, so that this one still sees Ctrl-C and the deadline."""
    results: list[Result] = []
    errors: list[BaseException] = []
    finished = threading.Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        finally:
            finished.set()

    clock.check()
    threading.Thread(target=run, daemon=True).start()
    try:
        while not finished.wait(0.05):
            clock.check()
    finally:
        # The solver may be freed only once the thread has left it.
        while not finished.is_set():
            stop()
            finished.wait(0.01)
    if errors:
        raise errors[0]
    return results[0]


def comment_text(text: str) -> str:
    """One short line of ASCII, so that nothing in it can end a comment or overrun a reader."""
    return text.encode("unicode_escape").decode()[:200]
