"""Each notebook runs, and each exercise fails as shipped and passes with its solution."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", ())


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def verdicts(cell):
    return set(re.findall(r"^(?:Correct|Not yet)", printed(cell), re.MULTILINE))


def solutions_to(path):
    text = (FOLDER / "solutions" / f"{path.stem}.py").read_text(encoding="utf-8")
    parts = re.split(r"^# %%.*$", text, flags=re.MULTILINE)
    return [part for part in parts if re.search(r"^[^#\s]", part, re.MULTILINE)]


@each_notebook
@pytest.mark.slow
def test_it_runs_and_its_exercises_check_themselves(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    exercises = [cell for cell in notebook.cells if tagged(cell, "exercise")]
    checks = [cell for cell in notebook.cells if tagged(cell, "check")]
    assert exercises
    cells, retries = [], []
    waiting = list(zip(checks, solutions_to(path), exercises, strict=True))
    for cell in notebook.cells:
        cells.append(cell)
        if tagged(cell, "check"):
            retries.append(nbformat.v4.new_code_cell(cell.source))
            cells += [nbformat.v4.new_code_cell(waiting.pop(0)[1]), retries[-1]]
    notebook.cells = cells
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    for first, second in zip(checks, retries):
        assert "Not yet" in verdicts(first), printed(first)
        assert verdicts(second) == {"Correct"}, printed(second)


@each_notebook
def test_it_is_small_listed_and_saved_with_its_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert path.stat().st_size < 160_000
    assert f"({path.name})" in (FOLDER / "README.md").read_text(encoding="utf-8")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert cell.execution_count
            assert "execution" not in cell.metadata
            assert all(o.output_type != "error" and o.get("name") != "stderr" for o in cell.outputs)
