"""Listening: the socket, the address to give out, and uvicorn."""

import os
import socket
from ipaddress import ip_address

import uvicorn

from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.web.app import make_app
from fightlog.engine.web.seats import Seats
from fightlog.engine.web.table import Table

LOOPBACK = "127.0.0.1"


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


class Server:
    """Links work as soon as it is made, since the socket holds early visitors until it runs."""

    def __init__(self, fight: Fight, listener: socket.socket, host: str = LOOPBACK) -> None:
        bound, port = listener.getsockname()[:2]
        machine = socket.gethostname().lower()
        name = machine if ip_address(bound).is_unspecified else host.lower()
        self.is_local = ip_address(bound).is_loopback
        self.seats = Seats(f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}")
        names = {"localhost", name} | (set() if self.is_local else {machine, f"{machine}.local"})
        app = make_app(Table(fight, self.seats), frozenset(names), lambda: self._uvicorn.should_exit)
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        self._listener = listener
        self._uvicorn: uvicorn.Server = uvicorn.Server(config)

    def run(self) -> None:
        """Until `stop`, or Ctrl-C, which is raised again once every connection has closed."""
        self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True
