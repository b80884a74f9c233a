"""Small SudokuPad puzzles that are only drawn."""

import json

import gridproof

SOLUTION = "1234341221434321"


def line(colour, spots):
    """Through the cells "11 12"."""
    points = [[int(spot[0]) - 0.5, int(spot[1]) - 0.5] for spot in spots.split()]
    return {"color": colour, "thickness": 12, "wayPoints": points}


def symbol(down, right, width, fill, **keys):
    size = {"width": width, "height": width, "rounded": True}
    return {"center": [down, right], **size, "backgroundColor": fill, "borderColor": "#000", **keys}


def text(down, right, words):
    return {"center": [down, right], "width": 0.25, "height": 0.25, "text": words}


BULB = symbol(0.5, 0.5, 0.85, "#CFCFCF", borderColor="#CFCFCF")
THERMO = {"lines": [line("#CFCFCF", "11 12 13")], "underlays": [BULB]}


def document(rules="", solution=None, **parts):
    boxes = [[[r + i // 2, c + i % 2] for i in range(4)] for r in (0, 2) for c in (0, 2)]
    metadata = {"rules": rules, **({"solution": solution} if solution else {})}
    return json.dumps({"cells": [[{}] * 4] * 4, "regions": boxes, "metadata": metadata, **parts})


def picture(*arguments, **parts):
    return gridproof.load(document(*arguments, **parts))
