"""A sentence that states several rules at once, with lists that run side by side.

"An X or a V sums to 10 or 5 respectively" becomes "An X sums to 10; a V sums to 5".
"""

import re
from functools import partial

from gridproof.formats.words.lexicon import NEAREST_COLOURS

_CLUE = rf"(?:an? )?(?:{'|'.join(NEAREST_COLOURS)}|gray|circles?|squares?|[xv]'?s?|dutch|german)"
_WHAT_IT_SAYS = r"(?:\d+|odd|even)"
_SLASH, _ANY_JOINT = " ?/ ?", r"(?: ?/ ?|,? or |,? and |, )"


def one_by_one(text: str) -> str:
    """The text once for each clue, if a list of clues is followed by a list of what they say."""
    plain = re.sub(r",? \(?respectively\)?", "", text)
    joint = _SLASH if plain == text else _ANY_JOINT
    clues, sayings = (rf"\b{item}(?:{joint}{item})+\b" for item in (_CLUE, _WHAT_IT_SAYS))
    lists = re.findall(f"{clues}|{sayings}", plain)
    lengths = {len(re.split(joint, each)) for each in lists}
    if len(lengths) != 1 or not (re.match(clues, lists[0]) and re.match(sayings, lists[-1])):
        return text

    def item(place: int, listed: re.Match[str]) -> str:
        return re.split(joint, listed[0])[place]

    places = range(min(lengths))
    return "; ".join(re.sub(f"{clues}|{sayings}", partial(item, n), plain) for n in places)
