"""What every command does alike: take its options, open the puzzle, ask the library, and answer."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import typer

import gridproof
from gridproof import Puzzle
from gridproof.analysis.questions import Answer, admitted
from gridproof.clock import Clock, Progress
from gridproof.errors import place
from gridproof.files import require_new, write_whole
from gridproof.formats.decoding import read_stream
from gridproof.formats.recognise import read_puzzle
from gridproof_cli.options import SharedOptions
from gridproof_cli.output import Exit, in_every_answer, print_json, progress_shown, say, say_list
from gridproof_cli.safeguards import protect_inputs
from gridproof_cli.watch import watch

Result = TypeVar("Result")
Used = TypeVar("Used", bound=Answer)
_SHARED = inspect.signature(SharedOptions).parameters
_KEYWORDS = ("backend", "unique_on", "timeout", "jobs")


class HasJson(Protocol):
    """Any answer of the library's."""

    def to_json(self) -> dict[str, object]:
        """What `--json` prints."""


@dataclass
class Invocation(SharedOptions):
    """One run of a command."""

    taken: tuple[str, ...] = ()
    """The names of all the command's options."""
    is_stdout_taken: bool = False
    """Whether remarks go to standard error, since JSON or a file is printed."""
    on_progress: Progress | None = None
    adds_clues: bool = False

    def puzzle(self) -> Puzzle:
        """The puzzle as `--as`, `--guess` and `--define` read it. Any guesses are told."""
        in_every_answer.clear()
        if self.source != "-":
            puzzle = gridproof.load(self.source)
        else:
            with place("standard input"):
                puzzle = read_puzzle(read_stream(sys.stdin.buffer))
        if self.namings or self.guess or self.define:
            namings = self.namings or ()
            puzzle = gridproof.interpret(puzzle, *namings, guess=self.guess, define=self.define)
        if guesses := puzzle.guesses:
            in_every_answer.update(guesses.to_json())
            for heading, lines in (
                ("Guessed; compare these with the rules:", guesses.made),
                ("Not guessed, since the stored solution breaks them:", guesses.rejected),
                (
                    "The guesses may be looser than the rules:",
                    [*filter(None, [guesses.weak_point])],
                ),
                ("Sentences of the rules that matched nothing:", guesses.unmatched),
            ):
                say_list(heading, lines, "yellow", self.is_stdout_taken)
        if not self.adds_clues:
            self.tell_unused(puzzle.glossary.unused(puzzle))
        return puzzle

    def tell_unused(self, unused: list[str]) -> None:
        """Name the definitions that no rule uses."""
        if unused:
            in_every_answer["unused"] = unused
            words = f"Defined, but used by no rule: {', '.join(unused)}."
            say(words, "yellow", self.is_stdout_taken)

    def ask_with_clues(
        self, question: Callable[..., Used], add: list[str] | None, cells: str | None, **own: object
    ) -> tuple[Puzzle, Used]:
        """Ask a question that takes `--add` and `--cells`. The new clues may use a definition."""
        from gridproof.setting.clue_kinds import read_sizes

        self.adds_clues, sizes = bool(add), None if cells is None else read_sizes(cells)
        puzzle = self.readable_puzzle()
        answer = self.ask(question, puzzle, add=add or (), cells=sizes, **own)
        self.tell_unused(answer.unused if add else [])
        return puzzle, answer

    def readable_puzzle(self) -> Puzzle:
        """The puzzle, less the unread parts that may be left out. Those are told."""
        puzzle = self.puzzle()
        if not puzzle.unread:
            return puzzle
        with progress_shown(self.on_progress) as progress:
            clock, backend = Clock(self.timeout, progress), self.backend.value
            readable = admitted(puzzle, clock, self.ignore_unread, backend, self.unique_on.value)
        in_every_answer["unread"] = list(map(str, puzzle.unread))
        for part in puzzle.unread:
            say(f"Ignored, since it cannot be read: {part}", "yellow", stderr=True)
        return readable

    def require_traceable(self, puzzle: Puzzle) -> None:
        """Refuse a slip in `--trace` now, and not when the search has ended."""
        if self.trace is not None:
            from gridproof.render.traces import pick

            pick(puzzle, self.trace)

    def keywords(self) -> dict[str, Any]:
        """The command's options that steer a search, as the library takes them."""
        values = {name: getattr(self, name) for name in _KEYWORDS if name in self.taken}
        return {name: str(v) if isinstance(v, str) else v for name, v in values.items()}

    def encoder_keywords(self) -> dict[str, Any]:
        """The keywords of a function that takes `--encoding`, and sees to unread parts itself."""
        return {"encoding": ",".join(self.encoding or ()), "ignore_unread": self.ignore_unread}

    def ask(self, question: Callable[..., Result], *arguments: object, **own: object) -> Result:
        """Call a function of the library with its `keywords`, and show its progress."""
        with progress_shown(self.on_progress) as progress:
            return question(*arguments, progress=progress, **self.keywords(), **own)

    def write(self, path: Path, text: str) -> None:
        """Write a file that the command was asked for."""
        write_whole(path, text.rstrip("\n") + "\n", self.force)
        self.force |= self.watch  # The next picture replaces our own.

    def deliver(self, text: str, details: Mapping[str, object]) -> None:
        """Write the command's product to `-o` or print it. Under `--json` the details go too."""
        path = self.output
        if path:
            self.write(path, text)
        if self.as_json:
            print_json({**details, **({"file": str(path)} if path else {"text": text})})
        elif path:
            say(f"Wrote {path}.")
        else:
            print(text.rstrip("\n"))

    def finish(self, answer: HasJson, yes: bool, exact: bool) -> Exit:
        """End one of the setter's questions, whose answer is partial unless it is `exact`."""
        if self.as_json:
            print_json(answer.to_json())
        elif not exact:
            say("This answer is partial: the search was cut short.", "bold yellow")
        return Exit.UNDECIDED if not exact else Exit.YES if yes else Exit.NO


def command(*shared: str) -> Callable[[Callable[..., Exit]], Callable[..., None]]:
    """Make a Typer command of a function that takes an `Invocation` and then its own options.

    The command also has the shared options that are named here, and `--json` and `--plugin`.
    """

    def decorate(function: Callable[..., Exit]) -> Callable[..., None]:
        own = dict(list(inspect.signature(function).parameters.items())[1:])

        def run(context: typer.Context, **options: Any) -> None:
            in_every_answer.clear()
            given = {name: value for name, value in options.items() if name in _SHARED}
            given.setdefault("source", "")
            is_stdout_taken = options["as_json"] or "output" in shared
            call = Invocation(**given, taken=tuple(options), is_stdout_taken=is_stdout_taken)
            # Plugins may also be named before the command.
            earlier = context.find_root().params["plugin"] or ()
            protect_inputs(options | {"plugin": [*(call.plugin or ()), *earlier]})
            for path in call.plugin or ():
                gridproof.load_plugin(path)
            for path in filter(None, (options[name] for name in {"svg", "output"} & {*shared})):
                require_new(path, call.force)  # Now, so that no work is done in vain.

            def answer(on_progress: Progress | None = None) -> Exit:
                call.on_progress = on_progress
                return function(call, **{name: options[name] for name in own})

            raise typer.Exit(watch(call.source, answer) if call.watch else answer())

        offered = [_SHARED[name] for name in _SHARED if name in (*shared, "as_json", "plugin")]
        arguments = [option for option in offered if option.name == "source"]
        options = [option for option in offered if option.name not in ("source", *own)]
        listed = [inspect.signature(run).parameters["context"], *arguments, *own.values(), *options]
        run.__doc__, run.__annotations__ = function.__doc__, {p.name: p.annotation for p in listed}
        vars(run)["__signature__"] = inspect.Signature(
            [option.replace(kind=option.KEYWORD_ONLY) for option in listed]
        )
        return run

    return decorate
