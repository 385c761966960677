"""Decodes a file's bytes to text, whatever their encoding."""

import codecs
import math

from charset_normalizer import CharsetMatch, from_bytes

# Python's `cp932` would take the `ño` of Windows-1252 for a character of its own. Latin-1 fits any bytes.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "shift_jis", "cp1252", "latin_1"]
_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf_32_le",
    codecs.BOM_UTF32_BE: "utf_32_be",
    codecs.BOM_UTF16_LE: "utf_16_le",
    codecs.BOM_UTF16_BE: "utf_16_be",
}


def decoded(content: bytes) -> str:
    """In the encoding that fits all of it, with each line ending in a line feed."""
    return str(_best_match(content)).replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(content: bytes) -> tuple[bytes, str]:
    """The byte order mark, which may be empty, and the codec in which `decoded` reads what follows it."""
    for mark, codec in _WIDE_MARKS.items():
        if content.startswith(mark):
            return mark, codec
    match = _best_match(content)
    return codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b"", match.encoding if match else "latin_1"


def _best_match(content: bytes) -> CharsetMatch | None:
    """Code and logs are not prose, and the library's statistics mislead on them. So it is given one byte to sample."""
    return from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
