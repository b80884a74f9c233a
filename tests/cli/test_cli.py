"""The command, run as a user runs it."""

import json
import os
import signal
import subprocess
import sys

import pytest

from gridproof.backends import BACKENDS
from samples import CLASSIC, ENDLESS
from shell import COMMAND, heed_ctrl_c, run

CLASH = 'size = 4\ngivens = "11.. .... .... ...."'


@pytest.mark.parametrize(
    ("puzzle", "status", "word", "solutions"),
    [(CLASSIC, 0, "unique", 1), ("size = 4", 1, "multiple", 2), (CLASH, 1, "none", 0)],
)
def test_verdicts_and_exit_statuses(puzzle, status, word, solutions):
    drawn, printed = run("solve", puzzle), run("solve", "--json", "-", input=puzzle)
    assert drawn.returncode == printed.returncode == status
    assert word.title() in drawn.stdout
    verdict = json.loads(printed.stdout)
    assert (verdict["status"], verdict["backend"]) == (word, "cnf")
    assert len(verdict["solutions"]) == solutions


def test_json_spells_s_cells_marks_and_values():
    text = (
        'size = 2\ndigits = "0-2"\nregions = "none"\ngivens = "1/2 0 0 1/2"\n'
        'rules = [{ type = "schrodinger" }]'
    )
    assert json.loads(run("solve", text, "--json").stdout)["solutions"] == [
        {
            "digits": [[[1, 2], 0], [0, [1, 2]]],
            "values": [[3, 0], [0, 3]],
            "marks": {"schrodinger": ["r1c1", "r2c2"]},
            "prey": {},
        }
    ]


def test_count_and_its_limit():
    assert json.loads(run("count", "size = 4", "--json").stdout) == {"count": 288, "exact": True}
    limited = run("count", "size = 4", "--limit", "5", "--json")
    assert json.loads(limited.stdout) == {"count": 5, "exact": False}


def test_unique_on_digits_ignores_marks():
    text = 'size = 4\ngivens = "1234 3412 2143 4321"\nrules = [{ type = "doublers" }]'
    assert run("solve", text).returncode == 1
    assert run("solve", text, "--unique-on", "digits").returncode == 0


@pytest.mark.parametrize(
    "arguments",
    [
        [CLASSIC[:80]],
        ["size = 100000"],
        ["."],
        [CLASSIC, "--backend", "x"],
        [CLASSIC, "--timeout", "nan"],
    ],
)
def test_bad_input_exits_2_without_a_traceback(arguments):
    result = run("solve", *arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert "rror" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_fault_of_ours_exits_70():
    script = (
        "import gridproof.puzzle, gridproof.logic, gridproof_cli.main;"
        "gridproof.puzzle.Grid.differ = lambda *_: gridproof.logic.TRUE; gridproof_cli.main.run()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, "solve", "size = 4"], capture_output=True
    )
    assert (result.returncode, result.stdout) == (70, b"")


@pytest.mark.parametrize("backend", BACKENDS)
def test_running_out_of_time_is_unknown(backend):
    result = run("solve", "-", "--json", "--timeout", "1.5", "--backend", backend, input=ENDLESS)
    assert (result.returncode, json.loads(result.stdout)["status"]) == (3, "unknown")


def test_a_count_that_runs_out_of_time_is_not_exact():
    result = run("count", "size = 9", "--json", "--timeout", "0.3")
    assert (result.returncode, json.loads(result.stdout)["exact"]) == (3, False)


@pytest.mark.parametrize("backend", BACKENDS)
def test_long_work_shows_progress_and_ctrl_c_stops_it(backend):
    terminal, stderr = pytest.importorskip("pty", reason="it needs a POSIX terminal").openpty()
    with subprocess.Popen(
        [*COMMAND, "solve", ENDLESS, "--backend", backend, "--timeout", "60"],
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
        preexec_fn=heed_ctrl_c,
    ) as process:
        os.close(stderr)
        shown = b""
        while shown.count(b"looking for a solution") < 3:
            shown += os.read(terminal, 1000)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stdout.read()) == (130, b"")
    os.close(terminal)


def test_a_title_stays_text():
    result = run("show", 'size = 4\ntitle = "[red]\\u001b[2Jhi[/red] :smile:"')
    assert "[/red] :smile:" in result.stdout
    assert "\x1b" not in result.stdout


def test_the_catalogue():
    assert "double-entry" in run("puzzles").stdout
    assert "little-killer" in run("rules").stdout
    assert "default 5" in run("rules", "whisper").stdout
    assert "'whisper'" in run("rules", "wisper").stderr
    assert json.loads(run("show", "classic", "--json").stdout)["size"] == 9


def test_the_default_back_end_does_not_import_z3():
    script = f"import sys, gridproof as g; g.solve(g.load({CLASSIC!r})); print('z3' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_explain_gives_the_working():
    assert "vampire 1 at" in run("solve", "hells-vampires-small", "--explain").stdout
    working = json.loads(run("solve", "sandwich-small", "--explain", "--json").stdout)["working"]
    assert working[0][0]["lines"][0].startswith("segment 1")


def with_a_green_line():
    rows = ["1234", "3412", "2143", "4321"]
    grid = [[{"value": int(d), "given": True} if d != "4" else {} for d in row] for row in rows]
    line = {"lines": [["R1C1", "R2C1"]], "outlineC": "#00C000", "width": 0.2}
    solution = [int(digit) for digit in "".join(rows)]
    return json.dumps({"size": 4, "grid": grid, "line": [line], "solution": solution})


def test_an_unread_part_stops_solve_and_is_named():
    refused = run("solve", with_a_green_line(), "--json")
    assert refused.returncode == 2
    assert "green line on r1c1 r2c1" in refused.stderr
    assert run("count", with_a_green_line()).returncode == 2
    verdict = json.loads(run("solve", with_a_green_line(), "--json", "--ignore-unread").stdout)
    assert verdict["unread"] == json.loads(refused.stdout)["unread"]
    assert verdict["rules_used"] == ["rows and columns", "boxes", "given x12"]
    assert verdict["same_as_stored"] is True


def test_a_converted_drawing_is_unread_until_it_is_named(tmp_path):
    path = tmp_path / "mine.toml"
    assert run("convert", with_a_green_line(), "--to", "toml", "-o", path).returncode == 0
    assert run("solve", path).returncode == 2
    text = path.read_text().replace('\nholds = ""', '\nholds = "thermo(cells)"')
    path.write_text(text)
    assert run("solve", path).returncode == 0
    assert run("convert", "classic", "--to", "toml", "-o", path).returncode == 2
    assert path.read_text() == text


@pytest.mark.parametrize("target", ["toml", "fpuzzles", "sudokupad"])
def test_a_converted_puzzle_opens_again(target):
    converted = run("convert", "classic", "--to", target).stdout
    assert run("solve", converted).returncode == 0


def test_watch_answers_each_save_and_outlives_a_broken_one(tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text("size = 4")
    command = [*COMMAND, "solve", path, "--watch", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["status"] == "multiple"
            path.write_text("size = 400")
            assert any("1 to 25" in line for line in process.stderr)
            path.write_text(CLASH)
            assert json.loads(process.stdout.readline())["status"] == "none"
        finally:
            process.kill()
