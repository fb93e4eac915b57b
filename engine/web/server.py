"""Listening: the socket, the address to give out, and uvicorn."""

import asyncio
import logging
import os
import socket
from contextlib import closing
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn

from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.web.app import make_app
from fightlog.engine.web.desk import Desk
from fightlog.engine.web.keys import Keys
from fightlog.engine.web.seats import Seats
from fightlog.engine.web.table import Table

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 1.0


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        reason = os.strerror(code) if code > 0 else "That is not a name or address of this machine"
        raise Invalid(f"Cannot listen on {host}, port {port}. {reason}.") from None
    # Connections inherit it. Without it each small answer waits 40 ms for an acknowledgment.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A stalled client would be waited for without end, so it is hung up on."""
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _is_a_fault(record: logging.LogRecord) -> bool:
    """A second Ctrl-C cancels the requests that are left, and uvicorn would print each as a crash."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


class Server:
    """Links work as soon as it is made, since the socket holds early visitors until it runs."""

    def __init__(
        self,
        fight: Fight,
        listener: socket.socket,
        host: str = LOOPBACK,
        *,
        public: str = "",
        keys: Keys | None = None,
        file: Path | None = None,
    ) -> None:
        bound, port = listener.getsockname()[:2]
        machine = socket.gethostname().lower()
        name = machine if ip_address(bound).is_unspecified else host.lower()
        self.is_local = ip_address(bound).is_loopback
        self.address = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
        self.seats = Seats(public or self.address, keys, file)
        names = {"localhost", name} | (set() if self.is_local else {machine, f"{machine}.local"})
        names.add(urlsplit(public).hostname or name)
        self._desk = Desk()
        table = Table(fight, self.seats)
        app = make_app(table, frozenset(names), lambda: self._uvicorn.should_exit, self._desk, public)
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        logging.getLogger("uvicorn.error").addFilter(_is_a_fault)
        self._listener = listener
        self._uvicorn: uvicorn.Server = _Uvicorn(config)

    def run(self) -> None:
        """Until `stop`, or Ctrl-C, which is raised again once every connection has closed."""
        with closing(self._desk):
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True
