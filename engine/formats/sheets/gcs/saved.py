"""The totals that GCS saved, as they are compared with play."""

import re

from fightlog.engine.formats.sheets.gcs.equipment import shields_in
from fightlog.engine.formats.sheets.reading import Saved, SavedMode
from fightlog.engine.formats.sheets.rows.armor import saved_dr
from fightlog.engine.formats.sheets.rows.attacks.modes import Wielder
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Mode


def read_saved(document: Node, equipped: list[Node], wielder: Wielder) -> Saved:
    totals = document["calc"]
    shields = {defense: shields_in(defense, equipped) for defense in ("dodge", "parry", "block")}

    def score(weapon: Node, mode: Mode, defense: str) -> int | None:
        if not (found := re.match(r"\d{1,3}", weapon["calc"].text(defense))) or not int(found[0]):
            return None
        # The oldest files have no bonus in any defense.
        bare = 3 + weapon["calc"].integer("level") // 2 + ((mode.parry or 0) if defense == "parry" else 0)
        return int(found[0]) - (shields[defense] if totals or int(found[0]) > bare else 0)

    def under_load(key: str, less: int = 0) -> int | None:
        levels = totals.integers(key)
        return levels[wielder.burden] - less if wielder.burden < len(levels) else None

    modes = (
        SavedMode(
            name,
            mode,
            max(weapon["calc"].integer("level"), 0) or None,
            score(weapon, mode, "parry"),
            score(weapon, mode, "block"),
        )
        for name, mode, weapon in wielder.read
    )
    dodge, move = under_load("dodge", shields["dodge"]), under_load("move")
    return Saved(tuple(modes), dodge, move, FrozenMap(saved_dr(document)))
