"""The GM's calls about links."""

import segno

from fightlog.engine.errors import Invalid
from fightlog.engine.queries.scenes import Data
from fightlog.engine.web.seats import Seat
from fightlog.engine.web.table import NotYours, Table


def link(table: Table, seat: Seat, fighter: str | None) -> Data:
    """With no fighter, the GM's own."""
    _check(table, seat, fighter)
    address = table.seats.link(fighter)
    return {"link": address, "qr": segno.make_qr(address, error="m").png_data_uri(scale=8)}


def revoke(table: Table, seat: Seat, fighter: str) -> Data:
    _check(table, seat, fighter)
    table.seats.revoke(fighter)
    return link(table, seat, fighter)


def _check(table: Table, seat: Seat, fighter: str | None) -> None:
    if seat.fighter is not None:
        raise NotYours("Only the GM can see or revoke links.")
    if fighter is not None and fighter not in table.fight.state.fighters:
        raise Invalid("No such fighter is in the fight.")
