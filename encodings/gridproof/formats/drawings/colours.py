"""CSS colours in everyday words."""

import colorsys
import re
from math import ceil

_HUES = {
    15: "red",
    45: "orange",
    70: "yellow",
    165: "green",
    190: "teal",
    255: "blue",
    290: "purple",
    345: "pink",
    361: "red",
}
_NAMED = {"black": "#000", "white": "#fff"}


def _parts(colour: str) -> list[int] | None:
    if match := re.fullmatch(r"#([0-9a-f]{3})[0-9a-f]?", colour):
        return [int(letter, 16) * 17 for letter in match[1]]
    if match := re.fullmatch(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?", colour):
        return list(bytes.fromhex(match[1]))
    if match := re.match(r"rgba?\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3})", colour):
        return [min(int(part), 255) for part in match.groups()]
    return None


def opacity(colour: str) -> float:
    """From 0 for a colour that cannot be seen, to 1 for one that hides what is under it."""
    colour = colour.strip().lower()
    if match := re.fullmatch(r"#[0-9a-f]{3}([0-9a-f])|#[0-9a-f]{6}([0-9a-f]{2})", colour):
        return int(match[2] or match[1] * 2, 16) / 255
    if match := re.fullmatch(r"rgba?\((?:[0-9]+[,/ ]+){3}([0-9]?\.?[0-9]{1,20}) *\)", colour):
        return min(float(match[1]), 1)
    return 0 if colour in ("none", "transparent") else 1


def faded(colour: str, share: float) -> str:
    """The colour with only this share of its opacity."""
    if share <= 0:
        return "none"
    parts = _parts(_NAMED.get(colour.strip().lower(), colour.strip().lower()))
    if share >= 1 or not parts:
        return colour
    return "#" + bytes([*parts, ceil(255 * share * opacity(colour))]).hex()


def colour_word(colour: str) -> str:
    """A CSS colour as it looks on white, in a word such as "green". Empty if it cannot be seen."""
    colour = colour.strip().lower()
    if not opacity(colour):
        return ""
    if not (parts := _parts(colour)):
        return colour.replace("gray", "grey") if re.fullmatch("[a-z]{3,20}", colour) else ""
    hue, light, _ = colorsys.rgb_to_hls(*(part / 255 for part in parts))
    # A slight tint shows in a pale colour, and is lost in a darker one.
    if max(parts) - min(parts) >= (16 if light > 0.9 else 24):
        return next(name for end, name in _HUES.items() if hue * 360 < end)
    if light < 0.15 and opacity(colour) > 0.75:
        return "black"
    return "white" if light > 0.95 else "grey"


def is_paper(colour: str) -> bool:
    """Whether nothing shows of it on a white page. Some colours that we call white do show."""
    colour = colour.strip().lower()
    parts = _parts(_NAMED.get(colour, colour)) or [0]
    return not colour or not opacity(colour) or min(parts) > 252


def lightness(colour: str) -> float:
    """A number that is larger for a colour that looks lighter. It is 0 for one given by name."""
    parts = _parts(colour.strip().lower()) or ()
    share = opacity(colour) if colour_word(colour) == "grey" else 1  # It may be a clear black.
    return sum(part * share + 255 * (1 - share) for part in parts)
