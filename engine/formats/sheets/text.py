"""Files as people save them: any size, any common encoding, anything in the names."""

import textwrap
from contextlib import suppress
from math import inf
from pathlib import Path
from unicodedata import category

from charset_normalizer import from_bytes

from fightlog.engine.errors import Unreadable
from fightlog.projections.visibility.view import printable

MAX_LISTED = 12
MAX_BYTES = 20 * 1024 * 1024
MAX_NAME = 80

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_QUOTES = str.maketrans(dict.fromkeys('"“”„‟', "''"))


def read_limited(path: Path) -> bytes:
    name = printable(str(path))
    try:
        if path.is_dir():
            raise Unreadable(f"{name} is a directory, not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable(f"{name} does not exist.") from None
    except OSError as error:
        raise Unreadable(f"{name} cannot be read: {(error.strerror or 'no reason given').lower()}.") from None
    except ValueError:
        raise Unreadable(f"{name} is not a possible file name.") from None
    check_size(data, name)
    return data


def check_size(data: bytes, name: str) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"{name} is too large: the limit is {MAX_BYTES // 2**20} MB.")


def decode(data: bytes) -> str | None:
    """None if it is text in none of the encodings."""
    # Left to guess, the library takes some short UTF-8 for Windows-1252, and would garble a name for good.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False).best()
    return None if best is None else str(best)


def clean(text: str) -> str:
    """One line that the notation can put between double quotes, with nothing invisible or unfit for a log."""
    if not text.isprintable():
        text = "".join(char for char in text if char.isspace() or category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join(text.translate(_QUOTES).split())


def shorten(name: str, length: int = MAX_NAME) -> str:
    return name[:length].rstrip()


def excerpt(note: str) -> str:
    return textwrap.shorten(note, MAX_NAME, placeholder="...")


def listing(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f"; and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return "; ".join(names[:MAX_LISTED]) + more
