"""A name as one word of a line, for whatever writes or suggests one."""

import re

QUOTES = '"“”„‟'
QUOTE_AHEAD = re.compile(rf"(?<!\\)(\\*)([{QUOTES}])")
_NEEDS_QUOTES = re.compile(rf"^$|^#|[\s=,−–‐‑{QUOTES}]")


def quote(text: str, *, always: bool = False) -> str:
    """The inverse of reading one word."""
    if not always and not _NEEDS_QUOTES.search(text):
        return text
    text = QUOTE_AHEAD.sub(lambda found: f"{found[1] * 2}\\{found[2]}", text)
    return '"' + text + "\\" * (len(text) - len(text.rstrip("\\"))) + '"'
