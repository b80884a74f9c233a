"""A slip is refused with its place and its cure, and a formula is never run."""

import pytest

import gridproof
from gridproof import PuzzleError
from shell import run


def formula(holds, more=""):
    return f"size = 4\n[[rules]]\ntype = 'formula'\nholds = '''{holds}'''\n{more}"


def refusal(text):
    with pytest.raises(PuzzleError) as caught:
        gridproof.solve(gridproof.load(text))
    return str(caught.value)


@pytest.mark.parametrize(
    ("holds", "marked", "cure"),
    [
        ("r1c1 = 3", "=", "write =="),
        ("killer(row(1), sum=10) and r1c1 = 3", "=", "write =="),
        ("r1c1 => 3", "=>", "write >="),
        ("r1c1 ≠ 3", "≠", "write !="),
        ("r1c1 == 1 && r1c2 == 2", "&&", "`and`"),
        ("|r1c1 - r1c2| == 1", "|", "abs"),
        ("2r1c1 == 4", "2", "write *"),
        ("sum(row(1) == 10", "(", "never closed"),
        ("r1c1 == 1)", ")", "no partner"),
        ("summ(row(1)) == 10", "summ", "'sum'"),
        ("sum(r1c1, r1c2) == 3", "sum", "sum([a, b])"),
        ("rows(1) == 1", "rows", "rows[0]"),
        ("__import__('os')", "__import__", "unknown function"),
        ("lambda: 1", "lambda: 1", "[define]"),
        ("r1c1.__class__", "r1c1.__class__", "start with _"),
        ("f'{r1c1}' == 1", "f'{r1c1}'", "do not have"),
    ],
)
def test_slips_in_a_formula(holds, marked, cure):
    cause, line, carets = refusal(formula(holds)).split("\n")
    assert "line 4" in cause and cure in cause
    assert line[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[data]\nlatin = false", "move it above"),
        ('data.n = "B"\nrules = [{ type = "formula", holds = "r1c1 + 1 != n" }]', "the text 'B'"),
        ('[unknowns]\ndigits = "0-3"', "move it above"),
        ('[define]\nholds = "r1c1 == 1"', "a heading is missing"),
        ('[data]\nx = "r9c9"', "line 3, data: x: r9c9 is off"),
        ("[data]\nx = { r1c1 = 1, R1C1 = 2 }", "mean the same"),
        ("[unknowns]\nA = { count = 2 }", "needs values"),
        ('[define.x]\nkeys = ["from"]\nholds = "True"', "line 2, define: x: keys: 'from'"),
        ('[define.x]\nkeys = ["name_"]\nholds = "True"', "no _ at its end"),
        ('rules = [{ type = "sum", cells = "r1c1", sum = "<B" }]', "not under [unknowns]"),
        ('rules = [{ type = "sum", cells = "r1c1", sum = 9, weights = [">1"] }]', "both ends"),
    ],
)
def test_slips_in_the_file(text, said):
    assert said in refusal(f"size = 4\n{text}")


DOUBLING = "[define]\nd0 = 'board'\n" + "".join(f"d{k + 1} = 'd{k} + d{k}'\n" for k in range(35))
TOO_LARGE = {
    "range": formula("sum(range(10**12)) > 0"),
    "power": formula("9**9**9 > r1c1"),
    "doubling": formula("len(d35) > 0", DOUBLING),
    "nesting": formula("abs(" * 60 + "1" + ")" * 60 + " > 0"),
    "length": formula("1 + " * 6000 + "1 > 0"),
    "combinations": formula("len(combinations(range(100), 50)) > 0"),
    "cases": "size = 4\n[[rules]]\ntype = 'quadruple'\ncells = 'r1c1'\n"
    + f"contains = {['1-9'] * 9}",
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_what_would_expand_too_far(name):
    assert "limit" in refusal(TOO_LARGE[name])


def test_the_command_exits_with_2():
    done = run("solve", "-", input=formula("r1c1 = 3"))
    assert done.returncode == 2 and "^" in done.stderr and "Traceback" not in done.stderr
