"""Sheets in a fight: what is rolled against is what the sheet saved, or the difference is listed."""

import json
import re

import pytest

from fightlog.engine import Fight, Invalid, Refused
from fightlog.engine.formats.sheets import read_file
from fightlog.engine.formats.sheets.rows.weights import pounds
from fightlog.engine.rules.readiness.choosing import label_of
from fightlog.events import DiceRolled, Injured, SuccessRolled

from support.paths import SAMPLES, SHEETS


def is_json_2_or_later(path):
    text = path.read_bytes()
    return text.lstrip().startswith(b"{") and json.loads(text).get("version", 0) >= 2


CHARACTERS = sorted(SHEETS.glob("*.gcs")) + sorted(filter(is_json_2_or_later, SAMPLES.rglob("*.gcs")))

pytestmark = pytest.mark.parametrize("path", CHARACTERS, ids=lambda path: path.name)


def walk(rows, keep):
    for row in filter(keep, rows or ()):
        yield row
        yield from walk(row.get("children"), keep)


def in_force(document):
    equipped = walk(document.get("equipment"), lambda row: row.get("equipped") and row.get("quantity", 1))
    traits = walk(document.get("traits") or document.get("advantages"), lambda row: not row.get("disabled"))
    return [*equipped, *traits]


def play(fight, *lines):
    return [event for line in lines for event in fight.declare(line).events]


def first(kind, events):
    return next(event for event in events if isinstance(event, kind))


def duel(path):
    """Hero against someone slower, who can take anything."""
    fight = Fight()
    fight.declare(f"fighter Hero from={path.name}", folder=path.parent)
    play(fight, "fighter Foe ST=1000 HP=100000 Speed=0 thrust=1d", "begin", "mark start")
    return fight


def items(fight):
    return list({item.name: item for item in fight.state.owned_by(fight.state.fighters["Hero"])}.values())


def back(fight):
    if fight.state != fight.state_at("start"):
        fight.declare("undo to=start")


def shields_counted(document):
    """The DB that is inside the saved defenses. Newer sheets only note a shield's beside them."""
    return sum(
        feature["amount"]
        for row in in_force(document)
        if any(weapon.get("block", "no").lower() not in ("", "no") for weapon in row.get("weapons", ()))
        for feature in row.get("features", ())
        if feature.get("attribute") == "parry"
    )


def defend(fight, how):
    play(fight, "Hero pass", "Foe attack Hero modifier=20 roll=9")
    return first(
        SuccessRolled, play(fight, f"Hero {how} roll=9 waive=parry.heavy,parry.wounds-limb damage=1")
    ).target


def take_up(fight, item, mode):
    if not item.gear.natural:
        loaded = "loaded" if mode.ranged and not mode.ranged.thrown else ""
        hands = "both" if mode.mark else "main"
        reach = f"reach={mode.reach[-1] or 'C'}" if mode.awkward else ""
        play(fight, f'Hero hold "{item.name}" hands={hands} {reach} {loaded}')
        if not mode.ranged:
            play(fight, f'Hero use "{item.name}" skill="{mode.skill}"')


def attack(fight, item, mode):
    """The level and the dice. An untrained level can be too low to try, hence the 10."""
    verb = f'attack Foe with="{item.name}"'
    if mode.ranged:
        verb = f'throw "{item.name}" Foe' if mode.ranged.thrown else f'shoot Foe with="{item.name}"'
    options = "attacks=1 modifier=10 waive=ranged.range,aim.heroic,size.melee roll=7"
    level = first(SuccessRolled, play(fight, f'Hero {verb} mode="{label_of(mode)}" {options}')).target - 10
    damage = first(DiceRolled, play(fight, "Foe take"))
    return level, damage.dice, sum(modifier.value for modifier in damage.modifiers)


def as_listed(character, figure, played, where=""):
    """The figure played, or the sheet's where a difference is listed. A listed one must be true."""
    for note in character.cautions:
        found = re.fullmatch(rf"{figure} is (\S+) in play, and (\S+) on the sheet(.*)\.", note)
        if found and (not where or re.search(rf"[:,] {re.escape(where)}(,|$)", found[3])):
            assert found[1] == str(played), note
            return type(played)(found[2])
    return played


def written(dice, adds):
    return f"{dice}d{adds:+}" if adds else f"{dice}d"


def dice_in(text):
    dice, adds = re.match(r"(\d+)d([+-]\d+)?", text).groups()
    return written(dice, int(adds or 0))


def test_each_attack_and_parry_is_as_saved(path):
    document, fight, character = json.loads(path.read_bytes()), duel(path), read_file(path)
    attacks, parries = set(), set()
    for item in items(fight):
        for mode in item.gear.modes:
            where = f"{item.gear.name} ({mode.name})"
            take_up(fight, item, mode)
            level, dice, adds = attack(fight, item, mode)
            if "One Eye takes 1 from the sheet's attacks, or 3 at range with no Aim." in character.cautions:
                level += 3 if mode.ranged else 1
            damage = as_listed(character, "Damage", written(dice, adds), where)
            attacks.add((as_listed(character, "Skill", level, where), damage))
            back(fight)
            if mode.parry is not None:
                take_up(fight, item, mode)
                parries.add(as_listed(character, "Parry", defend(fight, f'parry with="{item.name}"'), where))
                back(fight)
    saved = [weapon["calc"] for row in in_force(document) for weapon in row.get("weapons", ())]
    # An aura is saved as a weapon with no level, since nobody rolls to hit with it.
    assert attacks == {(calc["level"], dice_in(calc["damage"])) for calc in saved if "level" in calc}
    # The oldest files leave every bonus out of a Parry.
    extra = shields_counted(document) if "calc" in document else 0
    scores = {int(score) for calc in saved if (score := calc.get("parry", "").rstrip("UF")).isdigit()}
    assert {parry + extra for parry in parries} == scores


def test_each_location_has_the_dr_that_was_saved(path):
    settings = json.loads(path.read_bytes()).get("settings", {})
    table = settings.get("body_type") or settings.get("hit_locations") or {}
    fight, character = duel(path), read_file(path)
    play(fight, "Foe weapon awl skill=DX damage=1d type=imp reach=C,1 natural", "Hero pass", "mark armed")
    for row in table.get("locations", ()):
        side = re.match(r"(right|left) ", row["table_name"].lower())
        location = f"{side[1]}-{row['id']}" if side else row["id"]
        if "dr" not in row.get("calc", ()):
            continue
        try:
            blow = f"Foe attack Hero with=awl location={location} modifier=20 hit=9"
            met = first(Injured, play(fight, blow, "Hero take damage=1")).dr
        except (Invalid, Refused):
            if row["id"] == "eye" and "Injury Tolerance (No Eyes)" in character.traits:
                continue
            assert any(row["id"] in note.lower() or "body plan" in note for note in character.left_out), (
                location
            )
            continue
        dr = row["calc"]["dr"] if isinstance(row["calc"]["dr"], dict) else {"all": row["calc"]["dr"]}
        typed = dr.get("impaling", 0) + dr.get("imp", 0)
        assert as_listed(character, "DR", met - typed, location) == dr.get("all", 0), location
        fight.declare("undo to=armed")


def weight_of(row):
    if "calc" in row:
        return pounds(row["calc"]["extended_weight"])
    own = pounds(row.get("weight") or row.get("base_weight") or "0 lb")
    return (own + sum(map(weight_of, row.get("children", ())))) * row.get("quantity", 1)


def test_move_dodge_and_block_are_as_saved(path):
    document, fight = json.loads(path.read_bytes()), duel(path)
    if "calc" not in document:
        pytest.skip("the file is too old to have saved them")
    calc = document["calc"]
    load = sum(map(weight_of, document.get("equipment", ())))
    level = sum(load > times * pounds(calc["basic_lift"]) for times in (1, 2, 3, 6))
    character = read_file(path)
    assert as_listed(character, "Move", fight.get("Hero.move")) == calc["move"][level]
    assert (
        as_listed(character, "Dodge", defend(fight, "dodge")) + shields_counted(document)
        == calc["dodge"][level]
    )
    blocks = set()
    for shield in (item for item in items(fight) if item.gear.db):
        back(fight)
        play(fight, f'Hero hold "{shield.name}"')
        bare = defend(fight, "block") - shield.gear.db
        blocks.add(as_listed(character, "Block", bare, shield.gear.name) + shields_counted(document))
    weapons = [weapon for row in in_force(document) for weapon in row.get("weapons", ())]
    assert blocks == {
        int(score) for weapon in weapons if (score := weapon["calc"].get("block", "")).isdigit()
    }
