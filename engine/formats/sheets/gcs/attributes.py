"""Attributes, and what follows from ST."""

from fightlog.engine.formats.sheets.rows.attacks.damage import plain_dice
from fightlog.engine.formats.sheets.rows.features import attribute_bonus
from fightlog.engine.formats.sheets.rows.node import Node, rounded, whole
from fightlog.engine.formats.sheets.rows.weights import pounds
from fightlog.engine.rules.basics.armory import lift_at, st_damage
from fightlog.events.copying import but
from fightlog.events.gear import Damage
from fightlog.events.sheet import Sheet

# Keeps a swing within the dice that can be rolled.
MAX_STRIKING_ST = 1000


def _rows(document: Node) -> dict[str, Node]:
    return {row.text("attr_id").lower(): row for row in document.rows("attributes")}


def read_attributes(document: Node, sources: list[Node], left_out: list[str]) -> Sheet:
    """`sources` are the traits and equipment in force."""
    rows = _rows(document)

    def value(key: str, base: float) -> float:
        row = rows.get(key, Node())
        saved = row["calc"].number("value")
        if saved is None:
            saved = base + (row.number("adj") or 0) + attribute_bonus(sources, key)
        return max(saved, 0)

    primary = ("st", "dx", "iq", "ht")
    if missing := [key.upper() for key in primary if key not in rows]:
        left_out.append(f"The sheet has no {' or '.join(missing)}, so 10 is assumed.")
    st, dx, iq, ht = (whole(value(key, 10)) for key in primary)
    speed = rounded(value("basic_speed", (dx + ht) / 4))
    # An optional `move` takes the place of Basic Move.
    move = whole(value("move", value("basic_move", int(speed))))
    hp = whole(value("hp", st))
    if not hp:
        left_out.append("The sheet has no HP, so 1 is assumed.")
    profile = document["profile"]
    sheet = Sheet(
        st=st,
        dx=dx,
        iq=iq,
        ht=ht,
        will=whole(value("will", iq)),
        per=whole(value("per", iq)),
        hp=hp or 1,
        fp=whole(value("fp", ht)),
        speed=speed,
        move=move,
        sm=whole(profile.integer("SM") + attribute_bonus(sources, "sm")),
        left_handed=profile.text("handedness").lower().startswith("l"),
        female=profile.text("gender").lower() in ("female", "f", "woman", "girl"),
    )
    return _with_damage(but(sheet, lift=_lift(sheet, document, sources)), document, sources)


def stated(document: Node, attribute: str) -> float | None:
    """The saved value of an attribute that a sheet need not have."""
    return _rows(document).get(attribute, Node())["calc"].number("value")


def lost(document: Node, pool: str) -> int:
    """The HP or FP already spent when the sheet was saved."""
    row = _rows(document).get(pool, Node())
    full, now = row["calc"].number("value"), row["calc"].number("current")
    return max(row.integer("damage") or (0 if full is None or now is None else whole(full - now)), 0)


def _lift(sheet: Sheet, document: Node, sources: list[Node]) -> float | None:
    lift = pounds(document["calc"].text("basic_lift"))
    # GCS halves the ST of the very tired, which the rules will do for themselves.
    tired = (sheet.fp - lost(document, "fp")) * 3 < max(sheet.fp, 1)
    if lift is None or tired:
        lift = rounded(lift_at(max(sheet.st + attribute_bonus(sources, "st", "lifting_only"), 0)))
    return None if lift == rounded(lift_at(sheet.st)) else lift


def _with_damage(sheet: Sheet, document: Node, sources: list[Node]) -> Sheet:
    calc = document["calc"]
    striking = calc.integer("striking_st_bonus") or attribute_bonus(sources, "st", "striking_only")
    if not striking and document["settings"].text("damage_progression") in ("", "basic_set"):
        return sheet
    # The oldest sheets have not saved them.
    st = min(sheet.st + striking, MAX_STRIKING_ST)
    thrust = plain_dice(calc.text("thrust")) or Damage("", *st_damage(st, "thr"))
    swing = plain_dice(calc.text("swing")) or Damage("", *st_damage(st, "sw"))
    return but(sheet, thrust=thrust, swing=swing)
