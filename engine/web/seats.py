"""Who is at the other end of a request, told by the token in their link."""

import hmac
import secrets

from attrs import frozen

from fightlog.engine.queries.screen import view_of
from fightlog.projections.state import State
from fightlog.projections.visibility.view import View


@frozen
class Seat:
    """A fighter's player, or with no fighter, the GM."""

    fighter: str | None
    view: View


class Seats:
    """Tokens follow from a secret that lasts as long as the server, so a fighter who joins later has one."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._secret = secrets.token_bytes(32)

    def token(self, fighter: str | None = None) -> str:
        name = "gm" if fighter is None else f"fighter {fighter}"
        return hmac.digest(self._secret, name.encode(), "sha256")[:16].hex()

    def link(self, fighter: str | None = None) -> str:
        """A browser never sends what follows the #, so no log or Referer can hold the token."""
        return f"{self._address}/#{self.token(fighter)}"

    def find(self, token: str, state: State) -> Seat | None:
        for name in (None, *state.fighters):
            if hmac.compare_digest(token.encode(errors="replace"), self.token(name).encode()):
                return Seat(name, view_of(state, name))
        return None
