"""The event stream. It says only that something changed, so there is nothing in it to hide."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from time import monotonic

from starlette.exceptions import HTTPException

from fightlog.events.errors import FightlogError

# api.js takes a little over two of these in silence for a lost connection.
BEAT_SECONDS = 4.0
BUSY_SECONDS = 2.0


async def versions(
    look: Callable[[], Awaitable[str]], stopping: Callable[[], bool], pause: float
) -> AsyncIterator[str]:
    """It polls, since other processes write too. `beat` and `busy` are comments, for the page."""
    sent, due = "", 0.0
    while not stopping():
        looking = asyncio.ensure_future(look())
        try:
            while not (await asyncio.wait([looking], timeout=BUSY_SECONDS))[0]:
                due = 0.0
                yield ": busy\n\n"
            version = looking.result()
        except (FightlogError, HTTPException):
            # The page connects again, and is told what is wrong.
            return
        finally:
            if not looking.cancel():
                looking.exception()  # or asyncio prints it, if the page left just then
        if version != sent or monotonic() >= due:
            yield ": beat\n\n" if version == sent else f"data: {version}\n\n"
            sent, due = version, monotonic() + BEAT_SECONDS
        await asyncio.sleep(pause)
