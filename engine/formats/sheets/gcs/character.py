"""Puts a character together."""

from fightlog.engine.formats.sheets.gcs.attributes import lost, read_attributes, stated
from fightlog.engine.formats.sheets.gcs.belongings import carried, read_kit
from fightlog.engine.formats.sheets.gcs.equipment import shields_in
from fightlog.engine.formats.sheets.gcs.magic import read_magic
from fightlog.engine.formats.sheets.gcs.saved import read_saved
from fightlog.engine.formats.sheets.gcs.unread import read_cautions
from fightlog.engine.formats.sheets.magic import without_magic
from fightlog.engine.formats.sheets.reading import Reading
from fightlog.engine.formats.sheets.rows.armor import read_armor
from fightlog.engine.formats.sheets.rows.attacks.modes import Wielder
from fightlog.engine.formats.sheets.rows.body import read_body, read_legs
from fightlog.engine.formats.sheets.rows.burden import saved_burden, unburdened
from fightlog.engine.formats.sheets.rows.features import attribute_bonus
from fightlog.engine.formats.sheets.rows.node import Node, rounded, whole
from fightlog.engine.formats.sheets.rows.skills import Training, read_skills
from fightlog.engine.formats.sheets.rows.traits import is_combat_reflexes, read_tags, read_traits
from fightlog.engine.formats.sheets.rows.weights import total_weight
from fightlog.engine.formats.sheets.text import clean, shorten
from fightlog.engine.rules.defense.defense_scores import DODGE
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.sheet import Character, Sheet
from fightlog.projections.state import State


def read_character(document: Node, file_name: str) -> Reading:
    left_out: list[str] = []
    traits = document.enabled("traits") or document.enabled("advantages")
    equipped = [row for row, count in carried(document) if count]
    sheet = read_attributes(document, traits + equipped, left_out)
    skills, techniques = read_skills(document, left_out)
    training = Training(skills, {key: getattr(sheet, key) for key in ("st", "dx", "iq", "ht", "will", "per")})
    weight = sum(total_weight(row) for row in document.rows("equipment"))
    burden = saved_burden(sheet, weight)
    # Of the files with no totals, only the later have the bonuses inside each weapon's Parry.
    totals = document["calc"]
    parries = (totals.integer("parry_bonus"),) if totals else (0, attribute_bonus(traits + equipped, "parry"))
    wielder = Wielder(training, sheet.st, parry_included=parries, burden=burden)
    kit = read_kit(document, traits, wielder, left_out)
    armor = read_armor(document, traits + equipped, left_out)
    rows = tuple(read_magic(document, traits, training))
    without = without_magic(rows)
    left_out += without.values()
    character = Character(
        name=document["profile"].name() or shorten(clean(file_name)) or "Unnamed",
        sheet=but(
            sheet,
            load=rounded(weight - sum(each.gear.weight * each.count for each in kit)),
            dodge_bonus=_dodge_bonus(sheet, document, traits, equipped),
            body=read_body(document, left_out),
            legs=read_legs(traits, left_out),
            parry_bonus=_own_bonus("parry", document, traits, equipped),
            block_bonus=_own_bonus("block", document, traits, equipped),
        ),
        skills=FrozenMap(unburdened(document, skills, burden)),
        techniques=FrozenMap(techniques),
        traits=FrozenMap(read_traits(traits)),
        armor=armor,
        kit=kit,
        hp_lost=lost(document, "hp"),
        fp_lost=lost(document, "fp"),
        left_out=tuple(left_out),
        cautions=tuple(read_cautions(document, traits, equipped, sheet.speed)),
        rows=rows,
        without=without,
    )
    return Reading(
        character,
        read_saved(document, equipped, wielder),
        FrozenMap(read_tags(traits)),
        portrait=document["profile"].uncut("portrait"),
    )


def _dodge_bonus(sheet: Sheet, document: Node, traits: list[Node], equipped: list[Node]) -> int:
    """An optional `dodge` attribute is the whole of Dodge, with every bonus in it."""
    if (dodge := stated(document, "dodge")) is None:
        return _own_bonus("dodge", document, traits, equipped)
    added = shields_in("dodge", equipped) + any(map(is_combat_reflexes, traits))
    return whole(int(dodge) - int(sheet.speed) - DODGE[State()].base - added)


def _own_bonus(defense: str, document: Node, traits: list[Node], equipped: list[Node]) -> int:
    """The bonus to a defense apart from shields and Combat Reflexes, which the rules add.

    It is never taken from the saved Dodge, which is halved on a sheet saved while reeling.
    """
    shields = shields_in(defense, equipped)
    if totals := document["calc"]:
        return whole(totals.integer(f"{defense}_bonus") - shields - any(map(is_combat_reflexes, traits)))
    others = [row for row in traits if not is_combat_reflexes(row)]
    return whole(attribute_bonus(others + equipped, defense) - shields)
