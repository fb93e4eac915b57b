"""A real server on a free loopback port, and a browser to point at it."""

import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from fightlog.engine import Fight
from fightlog.engine.web.keys import Keys, file_beside, read_keys, write_keys
from fightlog.engine.web.server import LOOPBACK, Server, listen

BROWSERS = ("chromium", "chromium-browser", "google-chrome")

DUEL = (
    "seed 1",
    "fighter Aiko ST=11 DX=13 HT=11 side=red at=0,0 facing=s hold=broadsword",
    "Aiko skill Broadsword 15",
    "fighter Bram ST=13 DX=11 HT=12 side=blue at=0,1 facing=n hold=shortsword",
    "Bram skill Shortsword 12",
    "begin",
)


@contextmanager
def hosted(log, lines=(), listener=None, *, public="", lasting=False):
    """The server's seats. The log is made from the lines, if there are any."""
    file = file_beside(log) if lasting else None
    if file and not file.exists():
        write_keys(file, Keys())
    with listener or listen(LOOPBACK, 0) as listener, Fight.open(log, create=True) as fight:
        for line in lines:
            fight.declare(line)
        server = Server(fight, listener, public=public, keys=file and read_keys(file), file=file)
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server.seats
        finally:
            server.stop()
            thread.join()


def declare(log, *lines):
    """As another program would, through a connection of its own."""
    with Fight.open(log) as fight:
        for line in lines:
            fight.declare(line)


def lines_in(log):
    with Fight.open(log, read_only=True) as fight:
        return [entry.line for entry in fight.entries()]


def find_browser():
    return os.environ.get("FIGHTLOG_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def launched(program):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser
        browser.close()
