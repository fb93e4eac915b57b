"""Files as people save them: any size, any common encoding, anything in the names."""

import codecs
import unicodedata
from pathlib import Path

from fightlog.engine.errors import Unreadable

MAX_BYTES = 20 * 1024 * 1024
MAX_NAME = 80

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


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252. It never fails."""
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Unmarked UTF-16 is often valid UTF-8 too, but every ASCII character in it brings a zero byte.
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 8 > len(head):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def printable(text: str) -> str:
    """Without control characters, which would drive a terminal, or surrogates, which no log can hold."""
    if text.isprintable():
        return text
    spaced = (" " if char.isspace() else char for char in text)
    return "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cf", "Cs"))


def clean(text: str) -> str:
    """One line that the notation can put between double quotes."""
    return " ".join(printable(text).translate(_QUOTES).split())


def shorten(name: str, length: int = MAX_NAME) -> str:
    return name[:length].rstrip()
