"""The calls behind the page's generated forms."""

from attrs import asdict

from fightlog.engine.queries import screen
from fightlog.engine.queries.composing import drafts, menu
from fightlog.engine.queries.readable import Readable
from fightlog.engine.queries.scenes import Data
from fightlog.engine.web.request_checks import Picked
from fightlog.engine.web.seats import Seat
from fightlog.engine.web.table import NotYours, Table


def _seen(table: Table, seat: Seat) -> Readable:
    return screen.Veiled(table.fight, seat.view) if seat.fighter else table.fight


def verbs(table: Table, seat: Seat) -> Data:
    return {"verbs": [asdict(each) for each in menu.menu(_seen(table, seat).state, seat.fighter)]}


def draft(table: Table, seat: Seat, picked: Picked) -> Data:
    values = {key: list(map(str, chosen)) for key, chosen in picked.items()}
    return asdict(drafts.draft(_seen(table, seat), seat.fighter, values))


def settings(table: Table, seat: Seat) -> Data:
    if seat.fighter:
        raise NotYours("Only the GM can change settings.")
    return {"settings": [asdict(each) for each in menu.settings(table.fight.state)]}
