"""What `steps` says, how it ends, its command and its page."""

import json
import re
import shutil
import subprocess

import pytest

import corpus
import gridproof
from gridproof import Cell, PuzzleError
from gridproof.errors import InternalError
from gridproof.explaining.deduction import Deduction
from gridproof.explaining.knowledge import Claim, Knowledge, digit_in
from gridproof.explaining.patterns import Patterns
from gridproof.explaining.reasons import Source
from gridproof.explaining.step_finder import StepFinder
from gridproof.explaining.words import gathered
from gridproof.render.steps_page import steps_page
from samples import CLASSIC, ENDLESS, NONE
from shell import run

ALMOST = 'size = 4\ngivens = "12.. 34.. 2143 4321"'
TWO_DOMINOES = """size = 2
regions = "find"
givens = "12 21"
rules = [{ type = "region-count", cells = "r1c1 r1c2", count = 1 }]"""


def first_words(text):
    return gridproof.steps(gridproof.load(text), next=True).steps[0].text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            'size = 4\ngivens = ".... ..1. .1.. ...."',
            "Region 1 needs a 1, and only r1c1 can take it.",
        ),
        (
            'rules = [{ type = "killer", cells = "r1c1 r1c2", sum = 6 }]',
            "The 6 cage at r1c1 makes 6 from different digits: only 1+5 or 2+4 fits, so r1c1 and"
            " r1c2 are each 1, 2, 4 or 5.",
        ),
        (
            'size = 4\nrules = [{ type = "doublers" },'
            ' { type = "killer", cells = "r1c1 r1c2", sum = 3 }]',
            "The 3 cage at r1c1 makes 3 from different digits: only 1+2 fits, so r1c1 and r1c2 are"
            " not 3 or 4, and r1c1 and r1c2 are not doublers.",
        ),
        (NONE, "Row 1 has a 1 in both r1c1 and r1c2."),
    ],
)
def test_a_step_is_told_in_the_puzzles_words(text, words):
    assert first_words(text) == words


@pytest.mark.parametrize(
    ("name", "words"),
    [(TWO_DOMINOES, "a border cuts r1c1-r2c1"), ("reflections-small", "r1c4 is not a reflector")],
)
def test_other_layers_have_words_of_their_own(name, words):
    assert any(words in step.text for step in gridproof.steps(gridproof.load(name)).steps)


def test_many_reasons_are_told_like_beside_like():
    names = ["row 10", "the thermo at r3c3", "the 9 cage at r1c1", "row 2", "the thermo at r1c1"]
    assert gathered(names[:3]) == "row 10, the thermo at r3c3 and the 9 cage at r1c1"
    assert gathered(names) == "rows 2 and 10; the thermos at r1c1 and r3c3; and the 9 cage at r1c1"


def test_a_classic_is_solved_by_named_shapes_and_rated_by_its_hardest_step():
    puzzle = gridproof.load("classic")
    path = gridproof.steps(puzzle)
    placed = {cell: held for step in path.steps for cell, held in step.places.items()}
    assert placed | dict(puzzle.givens) == gridproof.solve(puzzle).solutions[0].digits
    assert {"hidden single", "pointing", "naked pair", "chain"} <= {s.kind for s in path.steps}
    assert path.steps[path.hardest - 1].difficulty == path.rating > 4
    assert any(len(step.places) > 1 for step in path.steps)


def test_a_route_is_explained_piece_by_piece():
    walls = '["r1c1 r1c2", "r2c1 r3c1"]'
    route = f'{{ type = "path", from = "r1c1", to = "r2c2", walls = {walls} }}'
    puzzle = gridproof.load(f'size = 4\ngivens = "1234 3412 2143 4321"\nrules = [{route}]')
    path = gridproof.steps(puzzle).to_json()
    steps = [step.get("layers", {}).get("path", {}) for step in path["steps"]]
    assert path["solved"]
    assert {key for each in steps for key in each if each[key]} == {"r1c1 r2c1", "r2c1 r2c2"}


def test_a_draft_gets_steps_as_far_as_they_go():
    done = run("steps", ALMOST.replace("4321", "432."), "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["solved"], answer["status"]) == (0, True, "solved")
    done = run("steps", 'size = 4\ngivens = ".2.4 .4.2 2143 432."', "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["solved"], answer["status"]) == (1, False, "multiple")
    assert [step["places"] for step in answer["steps"]] == [{"r4c4": 1}]


def test_out_of_time_it_gives_the_steps_so_far():
    done = run("steps", ENDLESS, "--timeout", "1", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (3, "unknown")


def test_a_hint_goes_on_from_a_partly_filled_grid_and_not_from_a_mistake():
    puzzle = gridproof.load(CLASSIC)
    (first,) = gridproof.steps(puzzle, next=True).steps
    (second,) = gridproof.steps(puzzle, next=True, filled=first.places).steps
    assert len(first.places) == 1
    assert first.places.keys().isdisjoint(second.places)
    with pytest.raises(PuzzleError, match="no solution has r1c3 as filled in"):
        gridproof.steps(puzzle, next=True, filled={Cell(1, 3): (7,)})


def test_the_terminal_picks_out_reasons_and_conclusions():
    shown = run("steps", "size = 4", ".... ..1. .1.. ....", "--next").stdout
    assert all(part in shown for part in ("Region 1 needs a 1", "=1", "░░ reason"))


@pytest.mark.parametrize("span", [(1, 1.5), (2.6, 4)])
def test_generate_aims_for_a_rating(span):
    made = gridproof.generate(gridproof.load("size = 9"), seed=1, rating=span)
    assert made.exact
    assert span[0] <= made.rating == gridproof.steps(made.puzzle).rating <= span[1]
    assert gridproof.solve(made.puzzle).status == "unique"


def test_a_rating_out_of_reach_gives_the_nearest_and_says_so():
    done = run("generate", "size = 4", "--rating", "8-9", "--timeout", "2")
    assert done.returncode == 3
    assert "the nearest found" in done.stdout
    assert "like 2.5-4" in run("generate", "size = 4", "--rating", "hard").stderr


TITLED = f'title = "</title><script>alert(1)</script>"\n{ALMOST}'
PRESSING = """<script>
const seen = [], note = () => seen.push(
  [...document.querySelectorAll("section")].filter(s => s.offsetHeight).map(
    s => s.querySelector("h2").textContent).join("+"));
note(); document.querySelectorAll("button")[1].click(); note();
dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft"})); note();
for (let n = 0; n < 99; n++) dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
note(); document.body.dataset.seen = seen.join("|");
</script>"""


def test_the_page_refers_to_nothing_and_keeps_text_as_text():
    path = gridproof.steps(gridproof.load(TITLED))
    page = steps_page(path)
    assert page.count("<script>") == 1
    assert not re.search(r"\b(src|href)=|url\(|@import", page)
    assert (page.count("<svg"), page.count("<section")) == (1, len(path.steps) + 1)
    assert path._repr_html_().startswith('<iframe sandbox="allow-scripts"')


def test_the_page_pages_in_a_browser(tmp_path):
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    file = tmp_path / "steps.html"
    assert run("steps", "reflections-small", "--html", file).returncode == 0
    assert run("steps", "reflections-small", "--html", file).returncode == 2
    file.write_text(file.read_text("utf-8").replace("</body>", PRESSING + "</body>"), "utf-8")
    options = ["--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    options += ["--disable-background-networking", "--dump-dom", file.as_uri()]
    dom = subprocess.run([browser, *options], capture_output=True, text=True, timeout=60).stdout
    seen = re.search('data-seen="(.*?)"', dom)[1].split("|")
    assert [each[:7] for each in seen] == ["Step 1 ", "Step 2 ", "Step 1 ", "The sol"]
    assert not any("+" in each for each in seen)


@pytest.mark.slow
@pytest.mark.parametrize("case", corpus.cases("rated"))
def test_a_rated_classic_is_explained_to_the_end(case):
    assert gridproof.steps(corpus.puzzle_of(case)).solved


def test_a_puzzle_with_no_solution_gets_no_hint(command):
    """The thermometer would give a true step, which leads nowhere."""
    text = """size = 4
    rules = [
      { type = "thermo", cells = "r4c4 r4c3" },
      { type = "killer", cells = "r1c1 r1c2", sum = 3 },
      { type = "killer", cells = "r3c1 r4c1", sum = 3 },
    ]"""
    status, answer = command("steps", text, "--next", "--json")
    (step,) = answer["steps"]
    assert (status, answer["status"], step["kind"]) == (1, "none", "contradiction")
    assert sorted(step["because"], key=str) == [{"house": "column 1"}, {"rule": 2}, {"rule": 3}]


def test_a_cage_too_high_for_its_digits_holds_a_doubler_and_that_is_remembered():
    path = gridproof.steps(gridproof.load("double-entry"), upto=15)
    said = "four different digits reach only 30, so the 37 cage at r1c1 holds a doubler"
    assert any(said in step.text and len(step.argument) == 2 for step in path.steps)
    recalling = [step for step in path.steps if step.argument[:1] and step.argument[0].step]
    assert recalling
    assert all(s.difficulty < path.step(s.argument[0].step).difficulty for s in recalling[:1])


def test_steps_that_went_wrong_never_call_a_puzzle_solved(monkeypatch):
    """A fault that hides one of two solutions is caught by the search at the end."""

    def last_candidate(patterns):
        known = patterns.known
        claims = known.claims(1 << known.open.bit_length() - 1)
        yield Deduction(1, "clue", claims, [Source("row 1")], str, used=[None])

    monkeypatch.setattr(Patterns, "singles", last_candidate)
    monkeypatch.setattr(StepFinder, "_needed", lambda self, found: list(found.because))
    monkeypatch.setattr(StepFinder, "_remember", lambda self, used: None)
    with pytest.raises(InternalError, match="has another"):
        gridproof.steps(gridproof.load('size = 4\ngivens = ".2.4 .4.2 2143 4321"'))


def test_houses_that_overlap_are_not_added_up():
    """Rows of two grids share cells, whose digits would count twice in their total."""
    bare = 'grids = ["r1c1-r4c4", "r3c3-r6c6"]'
    solution = gridproof.solve(gridproof.load(bare)).solutions[0]
    cages = [(a, b) for a, b in gridproof.load(bare).board.edges if a.row == b.row and a.column % 2]
    rules = (
        f'{{ type = "killer", cells = "{a} {b}", sum = {solution.digit(a) + solution.digit(b)} }}'
        for a, b in cages
    )
    path = gridproof.steps(gridproof.load(f"{bare}\nrules = [{', '.join(rules)}]"))
    assert path.status == "multiple"
    for step in path.steps:
        assert all(held == solution.digits[cell] for cell, held in step.places.items())
        assert all(solution.digit(cell) not in gone for cell, gone in step.removes.items())


def test_a_leftover_with_too_many_totals_is_passed_over():
    """Five cells that are left over in a row of 18 have more totals than a quantity may have."""
    cages = ((1, 4, 10), (5, 8, 26), (9, 11, 30), (12, 13, 25))
    rules = (f'{{ type = "sum", cells = "r1c{a}-r1c{b}", sum = {n} }}' for a, b, n in cages)
    puzzle = gridproof.load(f"size = 18\nrules = [{', '.join(rules)}]")
    assert gridproof.steps(puzzle, upto=1).status == "stopped"


def test_a_shading_on_one_row_has_no_rim_to_go_round():
    rules = '{ type = "yin-yang" }, { type = "marked", mark = "shaded", cells = "r1c1 r1c3" }'
    path = gridproof.steps(gridproof.load(f'size = "1x4"\nregions = "none"\nrules = [{rules}]'))
    assert any("r1c2 is shaded" in step.text for step in path.steps)


def test_a_fish_whose_covers_overlap_strikes_its_own_digit():
    known = Knowledge(gridproof.load('grids = ["r1c1-r4c4", "r1c3-r4c6"]'))
    known.learn([Claim(digit_in(Cell(r, c), 1), False) for r in (2, 4) for c in (1, 2, 5, 6)])
    (fish,) = Patterns(known).fish(4)
    assert fish.claims == [Claim(digit_in(Cell(r, c), 1), False) for r in (1, 3) for c in (3, 4)]
