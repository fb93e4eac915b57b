"""Writing an export: whole or not at all, and never over a log."""

import errno
import os
from pathlib import Path

from fightlog.events.errors import FightlogError, LogError
from fightlog.events.store.drafts import overwrite
from fightlog.events.store.sqlite import is_sqlite


class Unwritable(FightlogError):
    pass


def check_not_a_log(path: Path) -> None:
    """A damaged log is known by its name, and a journal holds part of the log that it is named for."""
    real = Path(os.path.realpath(path))
    for file in (real, Path(str(real).removesuffix("-journal"))):
        if os.path.isfile(file) and (file.suffix == ".fightlog" or is_sqlite(file)):  # noqa: PTH113
            what = "a log" if file == real else "a log's journal"
            raise LogError(f"{path} is {what}, and a log is never overwritten. Name another file.")


def save(path: Path, text: str) -> None:
    check_not_a_log(path)
    try:
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            # What cannot be read might be a log.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if path.exists() and not path.is_file():
            # A pipe or device is written to, and never replaced.
            path.write_bytes(text.encode())
        else:
            overwrite(Path(os.path.realpath(path)), text)
    except OSError as error:
        raise Unwritable(f"{path} cannot be written: {error.strerror}.") from None
