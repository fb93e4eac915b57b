"""A bar for work that turns out to be long. It leaves nothing behind on the terminal."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import click

from fightlog.events.progress import WATCHER

T = TypeVar("T")

PATIENCE_SECONDS = 0.5
STEPS = 200
_ERASE_LINE_ABOVE = "\033[A\033[K"

_on_screen = ExitStack()


@contextmanager
def shown() -> Iterator[None]:
    is_watched = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    token = WATCHER.set(_watch if is_watched else None)
    try:
        yield
    finally:
        clear()
        WATCHER.reset(token)


def clear() -> None:
    """Make way for other output. The bar comes back if the work goes on."""
    _on_screen.close()


def _watch(items: Iterable[T], count: int, doing: str) -> Iterator[T]:
    due, step, bar = time.monotonic() + PATIENCE_SECONDS, max(1, count // STEPS), None

    def erase() -> None:
        nonlocal bar
        bar = None
        click.echo(_ERASE_LINE_ABOVE, err=True, nl=False)

    try:
        for done, item in enumerate(items):
            if done % step == 0 and time.monotonic() >= due:
                if bar is None:
                    clear()
                    _on_screen.callback(erase)
                    # Click's estimate of the time left would count what was done before it appeared.
                    bar = click.progressbar(length=count, label=doing, show_eta=False, file=sys.stderr)
                    _on_screen.enter_context(bar)
                bar.update(done - bar.pos)
            yield item
    finally:
        if bar is not None:
            clear()
