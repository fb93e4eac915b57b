"""`serve`: the table in a browser."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
from attrs import evolve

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
    help=f"0 picks a free one. Without it: the same as last time, {USUAL_PORT}, or a free one.",
)
@click.option("--public-url", metavar="URL", help="The address of a proxy or tunnel that leads here.")
@click.option("--new-links", is_flag=True, help="Revoke every link, and make new ones.")
@click.option("--no-browser", is_flag=True, help="Only print the links.")
def serve(
    log: Path, host: str | None, port: int | None, public_url: str | None, new_links: bool, no_browser: bool
) -> None:
    """Run the fight from a browser.

    It creates the log if needed, and prints a link for the GM and one for each fighter's player.
    """
    serve_log(log, host, port, browser=not no_browser, public_url=public_url, new_links=new_links)


def serve_log(
    log: Path,
    host: str | None = None,
    port: int | None = None,
    *,
    browser: bool = True,
    public_url: str | None = None,
    new_links: bool = False,
) -> None:
    from fightlog.engine.web.address import public_address
    from fightlog.engine.web.keys import Keys, file_beside, read_keys, write_keys
    from fightlog.engine.web.server import LOOPBACK, Server

    host, file = host or LOOPBACK, file_beside(log)
    public = "" if public_url is None else public_address(public_url)
    try:
        kept = read_keys(file)
    except Invalid:
        if not new_links:
            raise
        kept = None
    # A new log under an old name is another fight, so the old links must not open it.
    keys = kept if kept and not new_links and log.exists() else Keys(port=kept.port if kept else 0)
    listener = _listen(host, port, keys.port)
    with listener, Fight.open(log, create=True) as fight, suppress(KeyboardInterrupt):
        notices, lasting = [], True
        if not port:
            before, keys = keys.port, evolve(keys, port=listener.getsockname()[1])
            if before not in (0, keys.port):
                notices.append(f"Port {before} is taken, so earlier links do not lead here.")
        try:
            if keys != kept:
                write_keys(file, keys)
        except OSError as error:
            problem = f"{file} cannot be written. {error.strerror}."
            if kept and kept.secret != keys.secret:
                raise Invalid(f"The old links cannot be revoked: {problem}") from None
            if not kept:
                lasting = False
                notices.append(f"These links last only until the server stops: {problem}")
        server = Server(fight, listener, host, public=public, keys=keys, file=file if lasting else None)
        links = [(name, server.seats.link(name)) for name in fight.state.fighters]
        say(Toned(f"The table for {log} is open.", "strong"), " Whoever has a link has that seat.")
        say_table([(Toned("GM", "strong"), Toned(server.seats.link(), "strong")), *links], "    ")
        reach = "Only this machine can join; see --host." if server.is_local else "Traffic is not encrypted."
        if public:
            safe = server.is_local and public.startswith("https:")
            reach = f"{'' if safe else 'Some traffic is not encrypted. '}Point the proxy at {server.address}."
        for notice in notices:
            say(notice)
        say(Toned(f"{reach} The GM's page has QR codes and later fighters' links. Ctrl-C stops it.", "faint"))
        if browser and _has_a_screen():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[server.seats.link()], daemon=True).start()
        server.run()


def _listen(host: str, port: int | None, last: int) -> socket.socket:
    """Left to choose, it prefers the port that is in the links already given out."""
    from fightlog.engine.web.server import listen

    if not port:
        for preferred in filter(None, (last, USUAL_PORT if port is None else 0)):
            with suppress(Invalid):
                return listen(host, preferred)
    return listen(host, port or 0)


def _has_a_screen() -> bool:
    """With none, `webbrowser` would start a text browser in this terminal."""
    desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    return desktop and sys.stdout is not None and sys.stdout.isatty()
