"""What the words of a rules text mean. Words that mean the same have one *term*.

A word that is not here stays as it is, and then no built-in convention knows it.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache

from gridproof.puzzle.look import COLOURS

_SILENT = """
    a an the must shall should will need exactly strictly precisely simply also additionally
    furthermore moreover finally then there such respective corresponding associated relevant do
    does note here chess numerically individual sorted scrambled shuffled boldly copy you still
    though however therefore thus hence similarly likewise indeed particular placed directly
    immediately immediate entire whole require too please just overall actually totally completely
"""
_GRAMMAR = {
    "digit": "digit cell integer entry entries",
    "number": "number numbered amount",
    "value": "value",
    "clue": "clue",
    "be": "is are used use be being been act acts acting function behave become located found "
    "fall sit",
    "equals": "equals match",
    "has": "have has having contain hold consist comprise share include obey follow",
    "in": "in on at along within inside into onto upon among amongst",
    "of": "of for",
    "to": "to toward",
    "from": "from",
    "by": "by via",
    "with": "with using plus",
    "as": "as like",
    "each": "each every any per",
    "all": "all",
    "always": "always",
    "both": "both simultaneously",
    "it": "it its they their them this that these those said",
    "which": "which whose where wherein",
    "given": "given shown marked indicated drawn written displayed provided denoted specified "
    "stated highlighted represented printed listed",
    "shows": "show indicate give mean represent denote mark tell specify specifies signify "
    "signifies display provide determine say",
    "grid": "grid puzzle board",
    "rule": "rule constraint restriction variant ruleset",
    "apply": "apply applies applied effect",
    "form": "form make made arrange rearrange constitute create compose",
    "appear": "appear occur present occupy occupying occupies exist assign",
    "area": "area shape zone",
    "move": "move go going step travel",
    "read": "read",
    "visit": "visit pass enter through encounter",
    "anywhere": "anywhere regardless",
    "own": "own",
    "fill": "fill place put insert complete",
    "normal": "normal standard regular usual classic default basic ordinary traditional typical",
    "sudoku": "sudoku",
}
"""Terms that say nothing by themselves. Their order can still tell who does what."""
_DRAWINGS = {
    "line": "line stripe loop",
    "thermo": "thermo thermometer",
    "arrow": "arrow arrowhead",
    "dot": "dot",
    "cage": "cage",
    "circle": "circle circular disc",
    "square": "square",
    "diamond": "diamond",
    "sign": "sign symbol inequality inequalities chevron < > ^",
    "x": "x xs",
    "v": "v vs",
    "outside": "outside external",
    "diagonal": "diagonal",
}
_NAMES = """
    minimum maximum thermo renban whisper nabner zipper palindrome lockout entropic modular
    regionsum tenline kropki xv killer littlekiller doublearrow sandwich skyscraper xsum
    numberedroom quad rellik clone disjoint windoku flatmate knight king fog
"""
_RELATIONS = {
    "sum": "sum summed summing total totalling totalled add",
    "product": "product multiply multiplies",
    "same": "same equal identical identically",
    "distinct": "different distinct unique differ",
    "repeat": "repeat repeating repetition duplicate reappear",
    "difference": "difference",
    "consecutive": "consecutive",
    "ratio": "ratio quotient",
    "increase": "increase ascend rise grow",
    "decrease": "decrease descend",
    "larger": "larger greater higher bigger taller largest greatest highest",
    "smaller": "smaller less lesser lower shorter smallest lowest",
    "odd": "odd",
    "even": "even",
    "parity": "parity parities",
    "remainder": "remainder residue",
    "count": "count",
}
_OTHERS = {
    "not": "not no never without non cannot neither",
    "may": "may can might could possibly potentially",
    "or": "or nor",
    "if": "if when whenever wherever",
    "one": "one single",
    "other": "other another new",
    "itself": "itself themselves",
    "joined": "separate connect join link attach",
    "separately": "separately individually independently",
    "adjacent": "adjacent neighbour neighbor successive sequential contiguous adjoin beside next",
    "around": "around surround nearby enclose neighbourhood neighborhood vicinity",
    "touch": "touch",
    "orthogonal": "orthogonal orthogonally",
    "diagonally": "diagonally",
    "doubler": "doubler doubled",
    "negator": "negator negated",
    "pair": "pair domino dominoes",
    "set": "set sequence progression run group string series collection triple triplet trio",
    "segment": "segment section part piece portion",
    "divide": "divide split splitting cut break broken partition",
    "border": "border boundary boundaries",
    "box": "box block",
    "row": "row",
    "column": "column",
    "region": "region",
    "edge": "edge side",
    "corner": "corner",
    "end": "end endpoint",
    "tip": "tip",
    "bulb": "bulb bulbous bulp base",
    "pill": "pill oval",
    "shaft": "shaft path stem body",
    "start": "start begin beginning originate emerge emanate extend come",
    "centre": "centre center central middle midpoint medium mid middling middly",
    "small": "small little tiny",
    "large": "large big",
    "dashed": "dashed dotted",
    "outlined": "outlined bold bolded bordered",
    "shaded": "shaded",
    "colour": "colour color colouring coloring",
    "decoration": "decoration decorative cosmetic aesthetic thematic",
    "multiple": "multiple",
    "seen": "see seen visible view look sight",
    "hide": "hide hidden obscure obstruct",
    "nearest": "nearest closest",
    "position": "position location",
    "point": "point face",
    "direction": "direction way",
    "alternate": "alternate",
    "extra": "extra additional",
    "main": "main long major",
    "irregular": "irregular jigsaw",
    "building": "building tower",
    "height": "height",
    "index": "index indexer",
    "times": "time occurrence instance",
    "whisper": "whisper",
    "renban": "renban",
    "nabner": "nabner",
    "zipper": "zipper",
    "palindrome": "palindrome palindromic",
    "entropic": "entropic entropy",
    "modular": "modular",
    "kropki": "kropki",
    "killer": "killer",
    "sandwich": "sandwich",
    "quad": "quad quadruple",
    "clone": "clone",
    "windoku": "windoku hyper",
    "fog": "fog foggy fogged",
    "reveal": "reveal clear uncover lift remove disappear expose dispel illuminate",
    "cover": "cover conceal shroud",
    "correct": "correct correctly logically",
    "guess": "guess guesswork bifurcation",
    "needed": "needed required necessary",
    "partly": "partly partially much most mostly entirely fully initially",
}
NEAREST_COLOURS = {
    "lavender": "purple blue pink",
    "magenta": "pink purple",
    "gold": "yellow orange",
    "peach": "orange pink red yellow",
    "brown": "orange red yellow",
    "teal": "teal green blue",
    "green": "green teal",
    "pink": "pink purple red",
    "purple": "purple pink",
    "orange": "orange yellow",
    "yellow": "yellow orange",
    "blue": "blue teal",
    "red": "red",
    "black": "black",
    "grey": "grey",
    "white": "white",
}
"""The colours of looks that a setter's colour may mean, the likeliest first. Narrow words lead."""
_COLOURS = {
    **{colour: colour for colour in (*COLOURS, *NEAREST_COLOURS)},
    "lavender": "lavender lilac mauve",
    "magenta": "magenta fuchsia",
    "purple": "purple violet",
    "gold": "gold golden",
    "peach": "peach beige tan salmon",
    "teal": "teal turquoise cyan aqua mint",
    "green": "green lime",
    "grey": "grey gray silver",
    "light": "light lighter pale",
    "dark": "dark darker",
    "thin": "thin thinner",
    "thick": "thick thicker wide",
    "hollow": "hollow",
    "solid": "solid opaque filled",
    "faint": "faint translucent",
    "bright": "bright",
    "straight": "straight",
    "round": "round rounded",
    "coloured": "coloured colored",
}

GRAMMAR = frozenset(_GRAMMAR)
DRAWINGS = frozenset(_DRAWINGS)
MODIFIERS = frozenset(("doubler", "negator"))
NAMES = MODIFIERS.union(_NAMES.split())
RELATIONS = frozenset(_RELATIONS)
SHADES = frozenset(("light", "dark", "thin", "thick"))
INKS = frozenset(_COLOURS)

_OFTEN_MISTYPED = (
    *("separated", "respective", "thermometer", "palindrome", "orthogonally", "sudoku", "digits"),
    *("consecutive", "adjacent", "difference", "surrounding", "neighbouring", "necessarily"),
    *("respect", "appears", "increase", "connected", "indicate", "segments", "diagonal"),
)
"""Words whose near misses mean nothing else."""


@lru_cache(4096)
def term_for(word: str) -> str:
    """The word's term, which is empty if the word is silent."""
    terms = _terms()
    if word in terms or word == "respectively":
        return terms.get(word, word)
    alike = [known for known in _OFTEN_MISTYPED if known[:2] == word[:2]]
    if len(word) > 4 and (mended := get_close_matches(word, alike, 1, 0.88)):
        return terms.get(mended[0], mended[0])
    return re.sub(r"(?<=[a-z]{2}[^su\W])s$", "", word)


@cache
def _terms() -> dict[str, str]:
    """A word that is listed comes before the same letters as a form of another."""
    tables = ({"": _SILENT}, _GRAMMAR, _DRAWINGS, _RELATIONS, _OTHERS, _COLOURS)
    listed = [(w, term) for table in tables for term, words in table.items() for w in words.split()]
    inflected = [(form, term) for word, term in listed for form in _forms(word)]
    return dict(reversed(listed + inflected))


def _forms(word: str) -> Iterator[str]:
    if len(word) > 2:
        stem = word.removesuffix("e")
        yield from (f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing")
