"""What `candidates` and `why` cost, as multiples of `solve`, on the published modifier puzzles."""

import random
import time
from dataclasses import replace
from statistics import median

import gridproof
from bench.report import table
from bench.suites import corpus


def timed(question, puzzle):
    started = time.process_time()
    answer = question(puzzle, timeout=120)
    return answer, time.process_time() - started


def main():
    rows = []
    for case in corpus("modifiers"):
        puzzle, rng = gridproof.load(case.text), random.Random(case.name)
        verdict, solving = timed(gridproof.solve, puzzle)
        cell = rng.choice([cell for cell in puzzle.board.cells if cell not in puzzle.givens])
        wrong = rng.choice([d for d in puzzle.digits if d not in verdict.solutions[0].digits[cell]])
        pencil, listing = timed(gridproof.candidates, puzzle)
        spoilt = replace(puzzle, givens={**puzzle.givens, cell: (wrong,)})
        conflict, blaming = timed(gridproof.why, spoilt)
        assert pencil.exact and conflict.exact, f"{case.name} ran out of time"
        rows.append([case.name, round(listing / solving, 2), round(blaming / solving, 2)])
    if rows:
        medians = ["median", *(round(median(row[k] for row in rows), 2) for k in (1, 2))]
        print(table(["puzzle", "candidates / solve", "why / solve"], [*rows, medians]))


if __name__ == "__main__":
    main()
