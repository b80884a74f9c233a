"""What `solve` and `batch` make of a file, without a worker process."""

import gridproof
from gridproof.batch.entries import read_entries
from gridproof.formats.recognise import read_puzzle


def outcome_of_solve(path):
    return _outcome(gridproof.load, path)


def outcomes_of_batch(path):
    return [
        f"error: {entry.error}" if entry.error else _outcome(read_puzzle, entry.text)
        for entry in read_entries([str(path)])
    ]


def puzzles_of_batch(path):
    """Each puzzle, or the reason why it is refused."""
    found = []
    for entry in read_entries([str(path)]):
        try:
            found.append(entry.error or read_puzzle(entry.text))
        except gridproof.PuzzleError as error:
            found.append(str(error))
    return found


def _outcome(read, source):
    try:
        return gridproof.solve(read(source)).status
    except gridproof.PuzzleError as error:
        return f"error: {error}"
