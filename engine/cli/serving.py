"""`serve`: the table in a browser."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from fightlog.engine.cli.console import Toned, say, say_table
from fightlog.engine.cli.parameters import log_argument
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight

USUAL_PORT = 8336


@click.command()
@log_argument
@click.option("--host", metavar="ADDRESS", help="Listen there, so that other machines can join.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 picks a free one. Without it: {USUAL_PORT}, or a free one if that is taken.",
)
@click.option("--no-browser", is_flag=True, help="Only print the links.")
def serve(log: Path, host: str | None, port: int | None, no_browser: bool) -> None:
    """Run the fight from a browser.

    It creates the log if needed, and prints a link for the GM and one for each fighter's player.
    """
    serve_log(log, host, port, browser=not no_browser)


def serve_log(log: Path, host: str | None = None, port: int | None = None, *, browser: bool = True) -> None:
    from fightlog.engine.web.server import LOOPBACK, Server, listen

    host = host or LOOPBACK
    try:
        listener = listen(host, USUAL_PORT if port is None else port)
    except Invalid:
        if port is not None:
            raise
        listener = listen(host, 0)
    with listener, Fight.open(log, create=True) as fight, suppress(KeyboardInterrupt):
        server = Server(fight, listener, host)
        links = [(name, server.seats.link(name)) for name in fight.state.fighters]
        say(Toned(f"The table for {log} is open.", "strong"), " Whoever has a link has that seat.")
        say_table([(Toned("GM", "strong"), Toned(server.seats.link(), "strong")), *links], "    ")
        reach = "Only this machine can join; see --host." if server.is_local else "Traffic is not encrypted."
        say(Toned(f"{reach} The GM's page lists later fighters' links. Ctrl-C stops it.", "faint"))
        if browser and _has_a_screen():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.seats.link()], daemon=True).start()
        server.run()


def _has_a_screen() -> bool:
    """With none, `webbrowser` would start a text browser in this terminal."""
    desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return desktop and sys.stdout is not None and sys.stdout.isatty()
