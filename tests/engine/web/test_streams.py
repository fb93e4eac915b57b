"""An event stream lasts no longer than its page. `.ci/floors` runs this on the lowest uvicorn."""

import time

import httpx

from fightlog.engine import Fight
from fightlog.engine.web.app import POLL_SECONDS

from support.hosting import DUEL


def test_a_closed_stream_stops_polling_the_log(host, monkeypatch):
    polls, refresh = [], Fight.refresh
    monkeypatch.setattr(Fight, "refresh", lambda fight: polls.append(fight) or refresh(fight))
    address, _, token = host(*DUEL).link().partition("#")
    headers = {"authorization": f"Bearer {token}"}
    with httpx.stream("GET", f"{address}api/events", headers=headers, trust_env=False, timeout=30) as stream:
        assert next(stream.iter_lines()).startswith("data: ")
    assert polls
    deadline = time.monotonic() + 5
    while polls and time.monotonic() < deadline:
        polls.clear()
        time.sleep(5 * POLL_SECONDS)
    assert len(polls) == 0
