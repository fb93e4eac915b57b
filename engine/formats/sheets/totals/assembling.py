"""Puts a character together, with bonuses such that the rules arrive at the stated totals."""

import re
from collections.abc import Iterator

from fightlog.engine.formats.sheets.magic import power_rows, spell_row, without_magic
from fightlog.engine.formats.sheets.reading import Reading, Saved, SavedMode
from fightlog.engine.formats.sheets.rows.attacks.damage import plain_dice
from fightlog.engine.formats.sheets.rows.attacks.effects import idle_modifiers
from fightlog.engine.formats.sheets.rows.attacks.modes import Wielder
from fightlog.engine.formats.sheets.rows.body import read_legs
from fightlog.engine.formats.sheets.rows.burden import saved_burden, unburdened
from fightlog.engine.formats.sheets.rows.node import Node, rounded, whole
from fightlog.engine.formats.sheets.rows.skills import Training, read_skills
from fightlog.engine.formats.sheets.rows.traits import is_combat_reflexes, read_tags, read_traits
from fightlog.engine.formats.sheets.text import clean, listing, shorten
from fightlog.engine.formats.sheets.totals.protection import armor_of, body_of
from fightlog.engine.formats.sheets.totals.stated import Attack, Stated, integer, row_of
from fightlog.engine.formats.sheets.totals.training import defaults, likely_skill, skill_rows
from fightlog.engine.formats.sheets.totals.weapons import Armorer
from fightlog.engine.rules.basics.armory import lift_at, st_damage
from fightlog.engine.rules.defense.defense_scores import DODGE
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage
from fightlog.events.sheet import Character, Row, Sheet
from fightlog.events.words import slug
from fightlog.projections.state import State

# Keeps a swing within the dice that can be rolled.
_STRONGEST = 1000
_IN_TOTALS = re.compile(r"damage resistance|^racial \w+ (bonus|penalty)|^(claws|teeth) \(", re.IGNORECASE)


def assembled(stated: Stated, file_name: str) -> Reading:
    left_out: list[str] = []
    cautions = list(stated.cautions)
    sheet = _attributes(stated, cautions)
    traits = [row_of(each, weapons=[{}] * len(each.attacks)) for each in stated.traits]
    skills, techniques = read_skills(skill_rows(stated), left_out)
    training = Training(skills, {key: getattr(sheet, key) for key in ("st", "dx", "iq", "ht", "will", "per")})
    weight = _weight(stated, cautions)
    burden = saved_burden(sheet, weight)
    reflexes = any(map(is_combat_reflexes, traits))
    sheet, db = _with_dodge(sheet, stated, reflexes)
    parry = whole(stated.figures.get("parry_bonus") or reflexes)
    wielder = Wielder(training, sheet.st, (parry + db,), burden)
    muscle = {"thr": sheet.thrust, "sw": sheet.swing} if sheet.thrust and sheet.swing else _muscle(sheet.st)
    kit = Armorer(wielder, skills, muscle, left_out).kit(stated)
    modes = tuple(_saved_modes(stated, wielder, reflexes, db))
    blocks = [
        each.block - _bare(training.level(each.mode.skill) or each.level) for each in modes if each.block
    ]
    armor, dr = armor_of(stated, left_out, cautions)
    rows = tuple(_magic(stated, training, skills))
    without = without_magic(rows)
    idle = [
        f"{row.name()} ({', '.join(dict.fromkeys(names))})"
        for row in traits
        if row.rows("weapons") and (names := idle_modifiers(row))
    ]
    cautions += [f"Modifiers of an attack that no rule reads: {listing(idle)}."] * bool(idle)
    nameless = sum(not row.name() for row in traits)
    cautions += [f"Entries that cannot be read: {nameless} in traits."] * bool(nameless)
    sheet = but(
        sheet,
        load=max(rounded(weight - sum(each.gear.weight * each.count for each in kit)), 0.0),
        body=body_of(stated, left_out),
        legs=read_legs(traits, left_out),
        parry_bonus=parry - reflexes,
        block_bonus=blocks[0] - reflexes if blocks else 0,
    )
    character = Character(
        name=Node({"name": stated.name}).name() or shorten(clean(file_name)) or "Unnamed",
        sheet=sheet,
        skills=FrozenMap(unburdened(skill_rows(stated), skills, burden)),
        techniques=FrozenMap(techniques),
        traits=FrozenMap(read_traits(row for row in traits if not _IN_TOTALS.search(row.name()))),
        armor=armor,
        kit=kit,
        hp_lost=0 if stated.hp_left is None else max(sheet.hp - stated.hp_left, 0),
        fp_lost=0 if stated.fp_left is None else max(sheet.fp - stated.fp_left, 0),
        left_out=(*left_out, *without.values()),
        cautions=tuple(cautions),
        rows=rows,
        without=without,
    )
    dodge = None if stated.laden_dodge is None else stated.laden_dodge - db
    saved = Saved(modes, dodge, stated.laden_move, FrozenMap(dr))
    return Reading(character, saved, FrozenMap(read_tags(traits)), stated.portrait)


def _attributes(stated: Stated, cautions: list[str]) -> Sheet:
    def value(key: str, usual: float, title: str = "") -> float:
        found = stated.figures.get(key)
        if found is None:
            cautions.append(f"The sheet has no {title or key.upper()}, so {usual:g} is assumed.")
        return max(usual if found is None else found, 0)

    st, dx, iq, ht = (whole(value(key, 10)) for key in ("st", "dx", "iq", "ht"))
    speed, lift = rounded(value("speed", (dx + ht) / 4, "Basic Speed")), stated.figures.get("lift")
    sheet = Sheet(
        st=st,
        dx=dx,
        iq=iq,
        ht=ht,
        will=whole(value("will", iq, "Will")),
        per=whole(value("per", iq, "Per")),
        hp=max(whole(value("hp", st)), 1),
        fp=whole(value("fp", ht)),
        speed=speed,
        move=whole(value("move", int(speed), "Basic Move")),
        sm=whole(stated.figures.get("sm") or 0),
        lift=lift if lift and lift > 0 and lift != rounded(lift_at(st)) else None,
        left_handed=stated.hand.lower().startswith("l"),
        female=stated.gender.lower() in ("female", "f", "woman", "girl"),
    )
    usual = _muscle(stated.striking_st or st)
    thrust, swing = plain_dice(stated.thrust) or usual["thr"], plain_dice(stated.swing) or usual["sw"]
    return sheet if {"thr": thrust, "sw": swing} == _muscle(st) else but(sheet, thrust=thrust, swing=swing)


def _weight(stated: Stated, cautions: list[str]) -> float:
    """Encumbrance may be set by hand, whatever the equipment weighs."""
    weight = rounded(sum(item.weight * item.count for item in stated.items))
    above, most = stated.load_between or (-1, weight)
    counted = most if weight > most else above + 1 if weight <= above else weight
    if counted != weight:
        cautions.append(f"The load of {weight:g} lb counts as {counted:g}, to keep the sheet's encumbrance.")
    return counted


def _muscle(st: int) -> dict[str, Damage]:
    st = max(min(st, _STRONGEST), 0)
    return {"thr": Damage("", *st_damage(st, "thr")), "sw": Damage("", *st_damage(st, "sw"))}


def _bought(stated: Stated, trait: str) -> int:
    return sum(max(each.levels, 1) for each in stated.traits if slug(each.name).startswith(trait))


def _bare(level: int | None) -> int:
    return 3 + (level or 0) // 2


def _with_dodge(sheet: Sheet, stated: Stated, reflexes: bool) -> tuple[Sheet, int]:
    """Also the DB that is inside the stated Dodge, and so in each Parry. Only the sum shows if any is."""
    if not (dodge := stated.figures.get("dodge")):
        return but(sheet, dodge_bonus=_bought(stated, "enhanced-dodge")), 0
    over = whole(dodge) - int(sheet.speed) - DODGE[State()].base - reflexes
    shields = [item.db for item in stated.items if item.equipped and item.count > 0 and stated.db_in_all]
    room = over - _bought(stated, "enhanced-dodge")
    db = max((each for each in (sum(shields), *shields) if each <= room), default=0)
    return but(sheet, dodge_bonus=over - db), db


def _saved_modes(stated: Stated, wielder: Wielder, reflexes: bool, db: int) -> Iterator[SavedMode]:
    shields = {row_of(item).name(): item.db for item in stated.items if item.db}
    enhanced = _bought(stated, "enhanced-block")
    for name, mode, line in wielder.read:
        level = line["calc"].integer("level") or None
        parry, block = integer(line["calc"].text("parry")), integer(line["calc"].text("block"))
        if block and name in shields:
            over = block - _bare(wielder.training.level(mode.skill) or level) - reflexes - enhanced
            block -= db or (shields[name] if over >= shields[name] else 0)
        yield SavedMode(name, mode, level, parry - db if parry else None, block if name in shields else None)


def _magic(stated: Stated, training: Training, skills: dict[str, int]) -> Iterator[Row]:
    yield from power_rows((each.name, each.levels) for each in stated.traits).values()
    for spell in stated.spells:
        attack, skill = spell.attack or Attack("", None, ""), ""
        if spell.attack:
            line = Node({"defaults": defaults(attack.skills or likely_skill("", attack, True, skills))})
            skill = training.skill_for(line, Node(), natural=False, two_handed=False)[0]
        if name := Node({"name": spell.name}).name():
            yield spell_row(
                name,
                spell.level,
                kind=spell.kind,
                cost=spell.cost,
                maintain=spell.maintain,
                time=spell.time,
                duration=spell.duration,
                resisted_by=spell.resisted_by,
                damage=attack.damage,
                acc=attack.acc,
                range=attack.range,
                reach=attack.reach,
                skill=skill,
                to_hit=str(attack.level or ""),
            )
