"""Plugins that declare layers, or read another rule's."""

import json

import pytest

import gridproof
from gridproof import testing
from gridproof.puzzle.clue_ids import ClueId
from small_boards import BARE, THREE, TWO, text_of

PLUGIN = '''
from gridproof.rulekit import Layer, Route, Rule, all_of, any_of, count, total, trails_of


class Circuit(Rule, type="circuit"):
    def declared_layers(self, puzzle):
        return [Layer("circuit", puzzle.board.edges)]

    def encode(self, grid):
        steps = grid.layer("circuit")
        visited = {c: any_of(steps[step] for step in steps if c in step) for c in grid.board.cells}
        return Route(visited, steps).is_loop()

    def holds(self, grid, solution):
        return [t.is_closed for t in trails_of(sorted(solution.layers["circuit"])) or ()] == [True]


class Long(Rule, type="long"):
    """It reads another rule's layer, and does not ask first whether there is one."""

    def encode(self, grid):
        return count(grid.layer("circuit").values()) >= 4

    def holds(self, grid, solution):
        return len(solution.layers["circuit"]) >= 4


class Twins(Rule, type="twins"):
    def declared_layers(self, puzzle):
        return [Layer("twin", [1, "1"])]


class Tower(Rule, type="tower"):
    def declared_layers(self, puzzle):
        yield Layer("height", puzzle.board.rows[0], range(-1, 2))
        yield Layer("pin", puzzle.board.corners[:2])
        yield Layer("sum", values=range(3))
        yield Layer("lit")
        yield Layer("spare", is_answer=False)

    def encode(self, grid):
        number, pins = grid.layer("sum")[()], count(grid.layer("pin").values())
        heights = total(grid.layer("height").values())
        return all_of([heights == number, pins == number, grid.layer("lit")[()].iff(number > 0)])

    def holds(self, grid, solution):
        held = solution.layers
        is_even = sum(held["height"].values()) == held["sum"] == len(held["pin"])
        return is_even and bool(held["lit"]) == (held["sum"] > 0)
'''


@pytest.fixture
def plugin(tmp_path, only_built_in_types_afterwards):
    (file := tmp_path / "layered.py").write_text(PLUGIN)
    gridproof.load_plugin(file)


def test_a_plugin_s_loop_is_part_of_the_answer(plugin, command):
    text = text_of(THREE, '"circuit"')
    status, verdict = command("solve", text, "--json")
    assert (status, verdict["status"]) == (1, "multiple")
    assert command("solve", text, "--unique-on", "digits")[0] == 0
    assert gridproof.count(gridproof.load(text)).count == 13
    assert (
        testing.assert_agrees(text_of(BARE + 'size = "2x3"\ngivens = "123 ..."\n', '"circuit"'))
        == 6
    )


def test_layers_on_cells_and_corners_and_single_unknowns(plugin, command, tmp_path):
    text = text_of(TWO, '"tower"')
    assert testing.assert_agrees(text) == gridproof.count(gridproof.load(text)).count == 3 + 4 + 1
    verdict = command(
        "solve", text_of(TWO, '"tower"', '"layer-value", layer = "sum", value = 2'), "--json"
    )[1]
    layers = verdict["solutions"][0]["layers"]
    assert isinstance(layers.pop("spare"), bool)
    assert layers == {
        "height": {"r1c1": 1, "r1c2": 1},
        "pin": ["r0c0+", "r0c1+"],
        "sum": 2,
        "lit": True,
    }
    assert command("check", text, json.dumps(verdict))[0] == 0
    layers["lit"] = False
    assert command("check", text, json.dumps(verdict))[0] == 1
    for seed in range(3):
        file = tmp_path / f"{seed}.toml"
        assert command("generate", text, "--seed", seed, "-o", file)[0] == 0
        assert command("solve", file)[0] == command("show", file)[0] == 0
    assert command("certify", file, "-o", tmp_path / "proof")[0] == 0
    assert command("verify", tmp_path / "proof")[0] == 0


def test_a_plugin_s_clue_keeps_the_rule_whose_layer_it_reads(plugin, command):
    puzzle = gridproof.load(text_of(TWO, '"circuit"', '"long"'))
    assert [c for c in gridproof.redundant(puzzle).redundant if c.rule] == [ClueId(rule=2)]
    short = text_of(TWO, '"circuit"', '"none-of", rules = [{ type = "long" }]')
    assert gridproof.why(gridproof.load(short)).conflict == [ClueId(rule=1), ClueId(rule=2)]
    status, said = command("solve", text_of(TWO, '"long"'), "--json")
    assert status == 2
    assert "rule 1: long: no rule declares the layer 'circuit'" in said["error"]


def test_keys_that_json_could_not_tell_apart_are_refused(plugin):
    with pytest.raises(gridproof.PuzzleError, match="'twin' has two keys of one name"):
        gridproof.load(text_of(TWO, '"twins"'))
