"""The manual and the bundled puzzles say what is so."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gridproof
from gridproof.formats.reference import markdown
from gridproof.formats.sources import bundled_puzzles
from shell import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "notebooks/README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        )
    ]


def test_the_rule_reference_is_current():
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == markdown()


@pytest.mark.parametrize("text", blocks("toml"))
def test_each_example_puzzle_has_a_solution(text):
    assert gridproof.count(gridproof.load(text), limit=1).count == 1


@pytest.mark.parametrize("name", [name for name in bundled_puzzles() if name != "prime-hex-open"])
def test_bundled_puzzles_are_unique(name):
    assert gridproof.solve(gridproof.load(bundled_puzzles()[name])).status == "unique"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("code", blocks("python"))
def test_each_python_example_runs(code):
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_the_manual_shows_the_example_plugins_as_they_are():
    page = (ROOT / "docs/writing-a-rule.md").read_text(encoding="utf-8")
    shown = [path.read_text(encoding="utf-8") in page for path in ROOT.glob("docs/examples/*.py")]
    assert shown == [True] * 4


def test_the_tutorial_prints_what_it_says(tmp_path):
    shutil.copy(ROOT / "docs/examples/zigzag.py", tmp_path)
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    for kind, block in re.findall(r"```(toml plugin|console)\n(.*?)```", page, re.DOTALL):
        if kind != "console":
            (tmp_path / "draft.toml").write_text(block)
        for step in block.split("$ gridproof ")[1:]:
            command, *promised = step.splitlines()
            result = run(*shlex.split(command), cwd=tmp_path)
            assert result.returncode in (0, 1), result.stderr
            assert set(promised) <= set(result.stdout.splitlines()), result.stdout
