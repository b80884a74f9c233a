"""Boards so small that their layers can be counted, as puzzle text."""

BARE = 'regions = "none"\n'
THREE = BARE + 'size = 3\ngivens = "123 231 312"\n'
TWO = BARE + 'size = 2\ngivens = "12 21"\n'


def text_of(board, *rules):
    return board + f"rules = [{', '.join(f'{{ type = {rule} }}' for rule in rules)}]"
