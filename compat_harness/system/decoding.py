"""Decodes a file's bytes to text, whatever their encoding."""

import codecs
import math

from charset_normalizer import from_bytes

# Python's `cp932` would take the `ño` of Windows-1252 for a character of its own. Latin-1 fits any bytes.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "shift_jis", "cp1252", "latin_1"]


def decoded(content: bytes) -> str:
    """In the encoding that fits all of it, with each line ending in a line feed.

    Code and logs are not prose, and the library's statistics mislead on them. So it is given one byte to sample.
    """
    fitting = from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    return str(fitting.best()).replace("\r\n", "\n").replace("\r", "\n")
