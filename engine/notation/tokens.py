"""A line as words, however it was typed: any quotes, spaces and dashes."""

import re
import unicodedata
from typing import NamedTuple

from fightlog.engine.commands.quoting import QUOTE_AHEAD, QUOTES
from fightlog.engine.errors import Invalid

MAX_LINE = 10_000

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_DASHES = str.maketrans(dict.fromkeys("−–‐‑", "-"))
_PLAIN = re.compile(rf"[^\s=,{QUOTES}]+")
# Most lines are plain words and `key=word`, which one expression reads.
_NOT_SIMPLE = re.compile(r"[^\w .=*/-]|(?<!\w)=|=(?![\w-])|=[^ ]*=", re.ASCII)
_SIMPLE_WORD = re.compile(r"(?:([^ =]+)=)?([^ ]+)")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Token(NamedTuple):
    """A bare word, or with a `key` an option. `parts` is its text, split at the commas outside quotes."""

    key: str | None
    parts: tuple[str, ...]
    column: int
    quoted: bool = False

    @property
    def text(self) -> str:
        return ",".join(self.parts)


def cleaned(line: str) -> str:
    """The line as it is kept: composed, without invisible marks, and with nothing to drive a terminal."""
    if len(line) > MAX_LINE:
        raise Invalid(f"The line has {len(line):,} characters, and the limit is {MAX_LINE:,}.")
    line = line.rstrip()
    if not line.isascii():
        line = unicodedata.normalize("NFC", line.translate(_INVISIBLE))
    if found := _CONTROL.search(line):
        what = "a line break" if found[0] in "\r\n" else f"the control character U+{ord(found[0]):04X}"
        raise Invalid(f"A line cannot hold {what}.", found.start() + 1)
    return line


def has_controls(text: str) -> bool:
    return _CONTROL.search(text) is not None


def is_blank(line: str) -> bool:
    return line.translate(_INVISIBLE).strip()[:1] in ("", "#")


def tokenize(line: str) -> list[Token]:
    """Spaces around `=` and `,` join nothing and split nothing."""
    if not _NOT_SIMPLE.search(line):
        return [Token(word[1], (word[2],), word.start() + 1) for word in _SIMPLE_WORD.finditer(line)]
    tokens: list[Token] = []
    key: str | None = None
    parts: list[str] = []
    at = column = 0
    quoted, spaced, joined = False, True, False
    while at < len(line):
        char = line[at]
        if char.isspace():
            at, spaced = at + 1, True
            continue
        if char == "#" and spaced:
            break
        if not parts or (spaced and not joined and char not in "=,"):
            if parts:
                tokens.append(Token(key, tuple(parts), column, quoted))
            key, parts, column, quoted = None, [""], at + 1, False
        spaced, joined = False, char in "=,"
        if char in QUOTES:
            text, at = _quoted(line, at)
            parts[-1], quoted = parts[-1] + text, True
        elif char == ",":
            parts.append("")
            at += 1
        elif char == "=" and key is None and parts not in (["-"], ["+"]):
            key, parts, quoted, at = ",".join(parts), [""], False, at + 1
        else:
            found = _PLAIN.match(line, at)
            text = found[0] if found else char
            parts[-1] += text.translate(_DASHES)
            at += len(text)
    return [*tokens, Token(key, tuple(parts), column, quoted)] if parts else tokens


def _quoted(line: str, start: int) -> tuple[str, int]:
    """The text, and where it ends. A backslash is a letter except before a quote, so paths need no care."""
    text, at, depth = "", start + 1, 0
    while found := QUOTE_AHEAD.search(line, at):
        slashes, quote = found.groups()
        text, at = text + line[at : found.start()] + slashes[: len(slashes) // 2], found.end()
        if len(slashes) % 2 == 0:
            # A quoted value may stand within a quoted declaration.
            if text.endswith("=") and line[at : at + 1] not in ("", " ", ","):
                depth += 1
            elif depth:
                depth -= 1
            else:
                return text, at
        text += quote
    raise Invalid("This quote is never closed.", start + 1)
