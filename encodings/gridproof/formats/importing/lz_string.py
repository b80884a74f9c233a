"""lz-string, the packing inside f-puzzles, SudokuPad and SudokuMaker links.

The library unpacks without a bound, and a few kilobytes can hold gigabytes, so it only packs.
"""

import re
import string
import struct
from urllib.parse import unquote

from gridproof.errors import PuzzleError
from gridproof.limits import MAX_INFLATED

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_BITS = {ord(letter): f"{number:06b}" for number, letter in enumerate(_ALPHABET)}
_BITS |= {ord(" "): _BITS[ord("+")], ord("-"): _BITS[ord("/")]}
_PADDING = "=$\\ \t\r\n"
_BYTE, _WORD, _END = range(3)
_MAX_SPARE_BITS = 24
_DAMAGED = "the packed puzzle is damaged: copy the whole link again"


class _Unreadable(PuzzleError):
    pass


def deflate(text: str) -> str:
    """The base64 form."""
    import lzstring

    # JavaScript strings hold UTF-16 units, and the library would truncate anything wider.
    units = struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass"))
    return str(lzstring.compress_to_base64("".join(chr(unit) for (unit,) in units)))


def inflate(payload: str) -> str:
    """Unpack the base64 or the URL-safe form, as people paste it."""
    for _ in range(3):
        payload = unquote(payload)
    lines = payload.lstrip().rstrip(_PADDING).splitlines()
    # A space beside a line break is either layout or a mangled "+"; only one reading unpacks.
    readings = dict.fromkeys(
        "".join(map(trim, lines)) for trim in (str.strip, str.lstrip, str.rstrip, str)
    )
    errors = []
    for letters in readings:
        try:
            return _unpack(letters)
        except _Unreadable as error:
            errors.append(str(error))
    raise PuzzleError(errors[0])


def _unpack(letters: str) -> str:
    if stray := re.search(r"[^A-Za-z0-9+/ -]", letters):
        raise _Unreadable(
            f"the packed puzzle is cut off or damaged at character {stray.end()}, {stray[0]!r}"
        )
    bits = letters.translate(_BITS)
    position = 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(bits):
            raise _Unreadable(
                f"the packed puzzle is cut off after {len(letters):,} characters: "
                "copy the whole link again"
            )
        return int(bits[position - width : position][::-1], 2)

    phrases = ["", "", ""]
    output: list[str] = []
    length = 0
    while (code := take(len(phrases).bit_length())) != _END:
        if code in (_BYTE, _WORD):
            phrase = chr(take(8 if code == _BYTE else 16))
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and output:
            phrase = output[-1] + output[-1][0]
        else:
            raise _Unreadable(_DAMAGED)
        length += len(phrase)
        if length > MAX_INFLATED:
            raise PuzzleError(
                f"the packed puzzle inflates past the limit of {MAX_INFLATED:,} characters"
            )
        if output:
            phrases.append(output[-1] + phrase[0])
        output.append(phrase)
    if len(bits) - position > _MAX_SPARE_BITS:
        raise _Unreadable(_DAMAGED)
    return "".join(output).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
