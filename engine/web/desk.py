"""The one thread that touches the fight, so that a locked log or a long ruling never stops the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fightlog.events.errors import FightlogError

T = TypeVar("T")

PATIENCE_SECONDS = 5.0


class Busy(FightlogError):
    """Its turn did not come, and it will not be done later."""


class Desk:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "desk")

    async def do(self, work: Callable[[], T]) -> T:
        """Work that has begun is waited for, since it may append."""
        queued = self._thread.submit(work)
        answer = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([answer], timeout=PATIENCE_SECONDS)
            if queued.cancel():
                raise Busy("The table is busy, or another program has locked its log. Nothing was changed.")
            return await answer
        finally:
            answer.cancel()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
