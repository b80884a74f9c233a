"""How arguments reach the user: in JSON, in the terminal as they are found, and on the page."""

import json
import re
import shutil
import signal
import subprocess
from dataclasses import replace
from functools import cache

import pytest

import gridproof
from gridproof import Cell
from gridproof.explaining.argument import Line
from gridproof.explaining.claims_json import line_json
from gridproof.explaining.knowledge import Atom, Claim
from gridproof.explaining.quantities import QUANTITY, Quantity
from gridproof.render.steps import summary
from gridproof.render.steps_page import steps_page
from shell import COMMAND, heed_ctrl_c

PAIR = Cell(1, 1), Cell(1, 2)


@cache
def classic():
    """Its solve, and the first step of it that supposes something."""
    path = gridproof.steps(gridproof.load("classic"))
    return path, next(step for step in path.steps if step.kind == "chain")


def with_step(path, step):
    return replace(path, steps=[step if s.number == step.number else s for s in path.steps])


def numbers_in(shown):
    return [int(number) for number in re.findall(r"(?m)^(\d+)\. \[", shown)]


def test_every_step_has_a_number_and_an_argument():
    path, chain = classic()
    steps = json.loads(json.dumps(path.to_json()))["steps"]
    assert [step["number"] for step in steps] == list(range(1, len(steps) + 1))
    assert [] in [step["argument"] for step in steps]
    step = steps[chain.number - 1]
    first, *_, last = step["argument"]
    assert (first["kind"], first["depth"], first["because"]) == ("supposed", 1, [])
    assert (last["kind"], last["depth"], last["removes"]) == ("refuted", 0, step["removes"])
    assert {cell: [digit] for cell, digit in first["places"].items()} == step["removes"]


def test_a_line_about_quantities_gives_each_once():
    total, has_two = Quantity("sum", PAIR), Quantity("digit", PAIR, 2)
    said = (total, 3, False), (total, 4, False), (has_two, 1, False)
    said += ((Quantity("value", PAIR[:1]), 8, True),)
    claims = [Claim(Atom(QUANTITY, key, value), is_true) for key, value, is_true in said]
    entry = line_json(gridproof.load("size = 4"), Line("recalled", "", (), claims, step=3))
    assert entry["step"] == 3
    assert entry["quantities"] == [
        {"kind": "sum", "cells": ["r1c1", "r1c2"], "is_not": [3, 4]},
        {"kind": "digit", "cells": ["r1c1", "r1c2"], "digit": 2, "is": False},
        {"kind": "value", "cells": ["r1c1"], "is": 8},
    ]


def test_a_solve_with_a_trial_is_not_called_explained():
    path, chain = classic()
    tried = with_step(path, replace(chain, kind="trial"))
    assert (path.to_json()["trials"], tried.to_json()["trials"]) == (0, 1)
    assert "no guess" in summary(path)
    assert "no guess" not in summary(tried)
    assert f"Step {chain.number} is a trial" in summary(tried)


def test_expand_gives_the_lines_by_depth_and_stops_there(command):
    path, chain = classic()
    status, shown = command("steps", "classic", "--expand", chain.number, "--expand", 1)
    margin = " " * len(f"{chain.number}. ")
    assert "\n".join(margin + "  " * line.depth + line.text for line in chain.argument) in shown
    assert (status, numbers_in(shown)[-1]) == (0, chain.number)
    assert "▓▓ argument" in shown
    _, shown = command("steps", "classic", "--expand", 1, "--draw", 2, "--expand", 999)
    assert numbers_in(shown)[-1] == len(path.steps)
    assert shown.index("2. [") < shown.index("┏") < shown.index("3. [")
    assert "no step 999 to expand" in shown


def test_a_long_argument_is_offered_and_the_hardest_step_is_drawn_last(command):
    path, _ = classic()
    _, shown = command("steps", "classic")
    assert f"--expand {path.hardest} " in shown
    assert shown.index(f"\n{len(path.steps)}. [") < shown.index("┏")


def test_steps_reach_a_pipe_as_they_are_found_and_outlast_ctrl_c():
    with subprocess.Popen(
        [*COMMAND, "steps", "double-entry", "--timeout", "60"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=heed_ctrl_c,
    ) as process:
        shown = process.stdout.readline() + process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (numbers_in(shown), process.returncode) == ([1], 130)
    assert "Traceback" not in errors


def test_the_page_of_a_long_solve_stays_small_and_its_lines_stay_text():
    path, chain = classic()
    line = replace(chain.argument[1], text="</script><script>alert(1)</script> " + "word " * 15)
    steps = [replace(chain, number=n, argument=[line] * 10) for n in range(1, 301)]
    page = steps_page(replace(path, steps=steps))
    assert (page.count("<li "), page.count("<script>"), page.count("<svg")) == (3000, 1, 1)
    assert len(page.encode()) < 1_000_000


READING = """<script>
const seen = [], inks = colour => [...document.querySelectorAll(`#over text[fill="${colour}"]`)];
do {
  dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}));
  const large = colour => inks(colour).filter(text => text.getAttribute("font-size") > 20).length;
  seen.push([large(SUPPOSED), large(SO_FAR), large(YES), inks(NO).length].join(""));
} while (!lineForth.disabled && seen.length < 99);
document.body.dataset.seen = seen.join("|");
</script>"""


def test_the_page_draws_each_line_in_a_browser(tmp_path):
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    path, _ = classic()
    kinds = ["supposed", "follows", "contradiction", "refuted"]
    step = next(s for s in path.steps if [line.kind for line in s.argument] == kinds)
    file = tmp_path / "steps.html"
    file.write_text(steps_page(path).replace("</body>", READING + "</body>"), "utf-8")
    options = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    options += ["--disable-background-networking", "--dump-dom", f"{file.as_uri()}#{step.number}"]
    dom = subprocess.run([browser, *options], capture_output=True, text=True, timeout=60).stdout
    # For each line: digits supposed, that have followed, that it places, and that it rules out.
    assert re.search('data-seen="(.*?)"', dom)[1].split("|") == ["1000", "1010", "1100", "0001"]
