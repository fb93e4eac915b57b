"""Who is at the other end of a request, told by the token in their link."""

import hmac
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from fightlog.engine.errors import Invalid
from fightlog.engine.queries.screen import view_of
from fightlog.engine.web.keys import Keys, read_keys, write_keys
from fightlog.events.freezing import frozen
from fightlog.projections.state import State
from fightlog.projections.visibility.view import View


@frozen
class Seat:
    """A fighter's player, or with no fighter, the GM."""

    fighter: str | None
    view: View


class Seats:
    """Tokens follow from one secret, so a fighter who joins later has one. The `file` makes them last."""

    def __init__(self, address: str, keys: Keys | None = None, file: Path | None = None) -> None:
        self._address = address
        self._keys = keys or Keys()
        self._file = file

    def token(self, fighter: str | None = None) -> str:
        name = "gm" if fighter is None else f"fighter {self._keys.revoked.get(fighter, 0)} {fighter}"
        return hmac.digest(self._keys.secret.encode(), name.encode(), "sha256")[:16].hex()

    def revoke(self, fighter: str) -> None:
        """The fighter gets a new link, and the old one opens nothing."""
        revoked = self._keys.revoked
        keys = evolve(self._keys, revoked=revoked | {fighter: revoked.get(fighter, 0) + 1})
        if self._file:
            try:
                write_keys(self._file, keys)
            except OSError as error:
                raise Invalid(
                    f"The link still works: {self._file} cannot be written. {error.strerror}."
                ) from None
        self._keys = keys

    def link(self, fighter: str | None = None) -> str:
        """A browser never sends what follows the #, so no log or Referer can hold the token."""
        return f"{self._address}/#{self.token(fighter)}"

    def find(self, token: str, state: State) -> Seat | None:
        if self._file:
            # Another server of the same log may have revoked it.
            with suppress(Invalid):
                self._keys = read_keys(self._file) or self._keys
        for name in (None, *state.fighters):
            if hmac.compare_digest(token.encode(errors="replace"), self.token(name).encode()):
                return Seat(name, view_of(state, name))
        return None
