"""An actor's rows of melee and ranged attacks."""

import re
from unicodedata import normalize

from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.totals.stated import Attack, integer

# An item's row has the weapon's modifier where an imported row has the score. No score is this low.
_HIGHEST_MODIFIER = 3


def level_in(row: Node) -> int | None:
    """`level` is a cache, which serves only where nothing was imported."""
    texts = (row.text("import"), row.text("level"), row.text("otf").strip("[ "))
    return next((level for text in texts if (level := integer(text) or 0) > 0), None)


def read_attack(row: Node, ranged: bool) -> Attack:
    parry = row.text("parry")
    score = integer(parry)
    is_modifier = score is not None and (score <= _HIGHEST_MODIFIER or parry.startswith("+"))
    return Attack(
        row.text("mode"),
        level_in(row),
        row.text("damage") or next(iter(row.texts("damage")), ""),
        skills=tuple(filter(None, map(_skill, row.text("otf").strip("[]").split("|")))),
        st=re.sub("(â€|\ufffd).*", "†", normalize("NFC", row.text("st")).replace("â€¡", "‡")),
        notes=row.text("notes"),
        reach=row.text("reach"),
        parry="" if is_modifier else parry,
        parry_modifier=parry if is_modifier else "",
        block=row.text("block") if (integer(row.text("block")) or 0) > _HIGHEST_MODIFIER else "",
        ranged=ranged,
        acc=row.text("acc"),
        range=row.text("range"),
        rof=row.text("rof") or row.text("rateOfFire"),
        shots=row.text("shots"),
        rcl=row.text("rcl") or row.text("recoil"),
        bulk=row.text("bulk"),
    )


def _skill(formula: str) -> str:
    """`S:"Guns*(Rifle)"-2`, whose star stands for any tech level, or `dx-4`."""
    plain = re.sub(r"^sk?:|''|\*", "", formula.strip().replace("*(", " ("), flags=re.IGNORECASE)
    return "" if ":" in plain or plain[:1].isdigit() else plain
