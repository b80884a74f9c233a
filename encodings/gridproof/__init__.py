"""Prove variant-sudoku puzzles unique.

The public interface is what is named here, in `gridproof.rulekit`, `gridproof.testing` and
`gridproof.teaching`. Other modules may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridproof.analysis.verdict import Count, Verdict, count, solve
from gridproof.backends.options import Encoding
from gridproof.board import Cell
from gridproof.catalogue.registry import BUILT_IN_MODULES
from gridproof.errors import InternalError, PuzzleError
from gridproof.formats.sources import load
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.display import SelfDrawing, SelfPaging

if TYPE_CHECKING:
    from gridproof.analysis.benchmark import encodings as encodings
    from gridproof.analysis.candidates import candidates as candidates
    from gridproof.analysis.check import check as check
    from gridproof.analysis.clue_questions import redundant as redundant
    from gridproof.analysis.clue_questions import why as why
    from gridproof.analysis.compare import compare as compare
    from gridproof.analysis.formulas import encode as encode
    from gridproof.analysis.formulas import encode_stats as encode_stats
    from gridproof.analysis.stored_check import check_stored as check_stored
    from gridproof.batch.run import solve_batch as solve_batch
    from gridproof.catalogue.registry import load_plugin as load_plugin
    from gridproof.certificates.certification import certify as certify
    from gridproof.certificates.verification import verify as verify
    from gridproof.explaining.step_finder import steps as steps
    from gridproof.formats.filled import load_filled as load_filled
    from gridproof.formats.interpretation import interpret as interpret
    from gridproof.formats.own.toml_writer import write_toml as write_toml
    from gridproof.formats.own.variations import vary as vary
    from gridproof.formats.stubs.drafting import with_stubs as with_stubs
    from gridproof.render.svg import svg as svg
    from gridproof.setting.generation import generate as generate
    from gridproof.setting.minimisation import minimise as minimise
    from gridproof.setting.suggestion import suggest as suggest
    from gridproof.toolkit.cnf_formula import to_cnf as to_cnf
    from gridproof.toolkit.z3_formula import to_z3 as to_z3

__version__ = "0.1.0"

BUILT_IN_MODULES.append("gridproof.language.rules")

# Imported on first use, since start-up time counts.
_MODULE_OF = {
    "candidates": "analysis.candidates",
    "certify": "certificates.certification",
    "check": "analysis.check",
    "check_stored": "analysis.stored_check",
    "compare": "analysis.compare",
    "encode": "analysis.formulas",
    "encode_stats": "analysis.formulas",
    "encodings": "analysis.benchmark",
    "generate": "setting.generation",
    "interpret": "formats.interpretation",
    "load_filled": "formats.filled",
    "load_plugin": "catalogue.registry",
    "minimise": "setting.minimisation",
    "redundant": "analysis.clue_questions",
    "solve_batch": "batch.run",
    "steps": "explaining.step_finder",
    "suggest": "setting.suggestion",
    "svg": "render.svg",
    "to_cnf": "toolkit.cnf_formula",
    "to_z3": "toolkit.z3_formula",
    "vary": "formats.own.variations",
    "verify": "certificates.verification",
    "why": "analysis.clue_questions",
    "with_stubs": "formats.stubs.drafting",
    "write_toml": "formats.own.toml_writer",
}

__all__ = ["Cell", "Count", "Encoding", "InternalError", "Puzzle", "PuzzleError", "Solution"]
__all__ += ["Verdict", "count", "load", "solve", *_MODULE_OF]


def _paint(thing: object) -> str | None:
    from gridproof.render.svg import picture_of

    return picture_of(thing)


def _page(path: Any) -> str:
    from gridproof.render.steps_page import in_a_frame

    return in_a_frame(path)


SelfDrawing.painter, SelfPaging.pager = _paint, _page


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'gridproof' has no attribute {name!r}")
    return getattr(import_module(f"gridproof.{_MODULE_OF[name]}"), name)
