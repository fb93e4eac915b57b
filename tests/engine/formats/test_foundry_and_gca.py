"""Foundry actors and GCA 5 characters: each trap of the formats, and the saved figures in play."""

import json
import re

import pytest

from fightlog.engine import Fight, Unreadable
from fightlog.engine.formats.sheets import read_bytes, read_file
from fightlog.events.rolls import SuccessRolled

from support.paths import IMPORTS, SHEETS

ODILE, BRANNOC = SHEETS / "odile.json", SHEETS / "brannoc.gca5"
STATED = IMPORTS / "expected.json"
EXPECTED = json.loads(STATED.read_bytes()) if STATED.exists() else {}
WEAPONS = {"Natural Attacks": "Punch"}


def odile(change=lambda system: None):
    actor = json.loads(ODILE.read_bytes())
    change(actor["system"])
    return read_bytes(json.dumps(actor).encode(), "a.gcs")


def brannoc(*changes):
    text = BRANNOC.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return read_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"), "a.json")


def gear(character):
    return {each.gear.name: each.gear for each in character.kit}


def dr(character, location, against=None):
    return sum(a.dr for a in character.armor if a.location == location and a.against in (None, against))


def differences(character):
    return [each for each in character.cautions if " in play, and " in each]


def duel(path, *lines, first=()):
    fight = Fight()
    for line in first:
        fight.declare(line)
    fight.declare(f"fighter Hero from={path.name}", folder=path.parent)
    for line in (*lines, "fighter Foe HP=500 Speed=0", "begin"):
        fight.declare(line)
    return fight


def target(fight, line):
    return next(event.target for event in fight.declare(line).events if isinstance(event, SuccessRolled))


def test_an_actor_is_read_from_what_was_imported_and_not_from_caches():
    hero = odile()
    assert (hero.sheet.st, hero.sheet.dx, hero.sheet.hp, hero.hp_lost, hero.sheet.move) == (12, 13, 13, 4, 6)
    assert hero.traits == {"Combat Reflexes": 1, "Hard to Kill": 2, "Berserk (9)": 1}
    assert "Traits that are switched off on the sheet: Bear." in hero.cautions
    assert (hero.skills["Guns (Rifle)"], hero.techniques) == (14, {"Disarming": "Broadsword"})
    assert [dr(hero, *at) for at in (["skull"], ["torso"], ["torso", "cr"], ["right-arm"])] == [0, 5, 3, 1]
    assert not differences(hero)


def test_an_actors_attacks():
    kit = gear(odile())
    (sword,), (mallet,), (gun,) = (kit[name].modes for name in ("Old Sword", "Mallet", "Long Gun"))
    assert (sword.skill, sword.bonus, sword.parry_bonus, str(sword.damage)) == (
        "Broadsword",
        1,
        0,
        "sw+1 cut",
    )
    assert (mallet.skill, mallet.bonus, mallet.parry, mallet.unbalanced) == ("Axe/Mace", -1, 0, True)
    assert (gun.skill, str(gun.damage), gun.mark, gun.ranged.far) == ("Guns (Rifle)", "4d(2) pi+", "†", 2500)
    assert "Spark" not in kit


@pytest.mark.parametrize(
    ("origin", "dodge", "parry", "block"), [("GCS", 12, 14, 13), ("GCS", 10, 12, 11), ("GCA5-14", 10, 12, 13)]
)
def test_a_shields_db_counts_once_wherever_the_actor_came_from(origin, dodge, parry, block):
    def change(system):
        system["additionalresources"] = {"importversion": origin}
        system["encumbrance"]["00000"]["dodge"] = dodge
        system["melee"]["00000"]["parry"], system["melee"]["00001"]["block"] = parry, block
        system["equipment"]["carried"]["00001"]["notes"] = "[+2 DB]"

    hero = odile(change)
    assert (gear(hero)["Medium Shield"].db, gear(hero)["Old Sword"].modes[0].parry_bonus) == (2, 0)
    assert (hero.sheet.dodge_bonus, hero.sheet.block_bonus, differences(hero)) == (0, 0, [])


def test_an_actor_keeps_the_encumbrance_that_it_was_set_to():
    hero = odile(lambda system: system["equipment"]["carried"]["00002"].update(weight=9))
    assert "The load of 36 lb counts as 29, to keep the sheet's encumbrance." in hero.cautions
    assert not differences(hero)


def test_the_order_of_an_actors_keys_means_nothing():
    assert (
        odile(lambda system: system.update(encumbrance=dict(reversed(system["encumbrance"].items()))))
        == odile()
    )


def test_what_an_actor_lacks_is_said():
    def change(system):
        system["attributes"]["ST"]["import"] = system["ads"]["00002"]["name"] = None

    assert set(odile(change).cautions) >= {
        "Attributes with no imported score, whose last value is used: ST.",
        "Entries that cannot be read: 1 in traits.",
    }


def test_an_old_actor_and_the_bonuses_of_its_items():
    actor = json.loads(ODILE.read_bytes())
    actor["data"] = actor.pop("system")
    actor["data"]["ads"] = {"00000": {"name": "Hard to Kill (3)"}}
    actor["items"] = [{"name": "Vest", "data": {"equipped": True, "bonuses": "DR +2 *torso"}}]
    hero = read_bytes(json.dumps(actor).encode(), "a.json")
    assert hero.traits == {"Hard to Kill": 3}
    assert any(each.endswith("by hand: Vest (DR +2 *torso).") for each in hero.cautions)


def test_an_actor_that_keeps_everything_in_items():
    cut = {
        "type": "meleeAttack",
        "mel": {"mode": "Swung", "import": 14, "damage": ["1d+3 cut"], "parry": "10"},
    }
    items = [
        {"name": "Sabre", "system": {"eqt": {"count": 1, "weight": 2}, "actions": {"a1": cut}}},
        {"name": "Saber", "system": {"ski": {"import": 14}}},
        {"name": "Fit", "system": {"fea": {"points": 5}}},
    ]
    system = {"attributes": {"ST": {"import": 12}}, "hitlocationsV2": [{"where": "Torso", "import": 3}]}
    hero = read_bytes(json.dumps({"name": "New", "system": system, "items": items}).encode(), "a.json")
    assert (gear(hero)["Sabre"].modes[0].skill, hero.traits, dr(hero, "torso")) == ("Saber", {"Fit": 1}, 3)


def test_a_gca_character_is_read_with_its_loadout():
    hero = brannoc()
    assert (hero.name, hero.sheet.hp, str(hero.sheet.swing), hero.sheet.load) == ("Brannoc", 14, "2d cr", 11)
    assert {name: each.db for name, each in gear(hero).items()} == {
        "Boar Spear": 0,
        "Round Shield": 2,
        "Knife": 0,
        "Punch": 0,
    }
    assert (hero.sheet.dodge_bonus, hero.sheet.parry_bonus, hero.sheet.block_bonus) == (0, 0, 0)
    assert [dr(hero, *at) for at in (["torso"], ["torso", "cr"], ["arm"])] == [4, 2, 1]
    assert (hero.traits["Hard to Kill"], hero.techniques) == (2, {"Feint": "Spear"})
    assert "Resistant to Poison (+3)" in hero.traits
    assert [str(mode.damage) for mode in gear(hero)["Knife"].modes] == ["sw-2 cut", "thr imp"]
    assert (gear(hero)["Knife"].weight, len(gear(hero)["Punch"].modes)) == (1, 1)
    assert "Not equipped on the sheet, so not at hand: Spare Axe." in hero.left_out
    assert not differences(hero)


def test_other_ways_that_gca_states_armor():
    bare = brannoc(("<currentloadout>Road", "<currentloadout>"))
    assert (dr(bare, "torso"), "Spare Axe" in gear(bare)) == (0, True)
    assert dr(brannoc(("<name>Torso</name><dr>0", "<name>Torso</name><dr>9")), "torso") == 9
    vest = brannoc(("Less when crushed.", "More when pierced or cut."))
    assert [dr(vest, "torso", type) for type in ("pi", "cut", "imp")] == [4, 4, 2]


def test_a_second_character_is_named():
    hero = brannoc(("</gca5>", "<character><name>Wenna</name></character></gca5>"))
    assert "Only the file's first character is read, and not: Wenna." in hero.cautions


def test_spells_come_along():
    rows = {row.name: row for row in brannoc().rows}
    assert (rows["Magery"].level, rows["Spark"].fields["damage"]) == (0, "1d burn/point")
    assert rows["Drowse"].fields == {"class": "Regular", "cost": "4", "maintain": "2", "resisted-by": "HT"}
    for path in (ODILE, BRANNOC):
        assert target(duel(path, first=["pack spells"]), "Hero cast Spark energy=1 roll=10") == 13


@pytest.mark.parametrize(("path", "weapon", "level"), [(ODILE, "old-sword", 16), (BRANNOC, "boar-spear", 14)])
def test_the_saved_level_is_rolled_against(path, weapon, level):
    assert target(duel(path, f"Hero hold {weapon}"), f"Hero attack Foe with={weapon} roll=16") == level


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'<root release="Foundry" version="GCA5-14"><character/></root>', "GCA-to-Foundry XML"),
        (
            b'<?xml version="1.0" encoding="ISO-8859-1"?><root release="Foundry"><a>Zo\xe9</a></root>',
            "GCA-to-Foundry XML",
        ),
        (b"[Author]\r\nversion(4)\r\n[Character]\r\nname(Zed)", r"GCA 4 character \(\.gca4\)"),
        (b"<svg><g/></svg>", "SVG"),
        (BRANNOC.read_bytes()[:900], "truncated"),
        (b"<gca5>\n<a></b></gca5>", "not valid XML at line 2"),
        (b'{"name": "Elf", "system": {"abilities": {}}}', "not an actor of the GURPS Game Aid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name(content, reason):
    with pytest.raises(Unreadable, match=f"^a.txt .*{reason}"):
        read_bytes(content, "a.txt")


@pytest.mark.parametrize("odd", ["", "-7", "99999999999", "0d", "(|/"])
def test_any_value_may_be_odd(odd):
    actor = re.sub(r'(?<=: )("[^A-Z\n]*"|\d+)(?=,?\n)', f'"{odd}"', ODILE.read_text("utf-8"))
    sheet = re.sub(r">[^<A-Z\n]+</", f">{odd}</", BRANNOC.read_text("utf-8"))
    assert [read_bytes(text.encode(), "a").name for text in (actor, sheet)] == ["Odile", "Brannoc"]


@pytest.mark.parametrize("file", [file for file, stated in EXPECTED.items() if "ST" in stated])
def test_other_peoples_characters_play_as_their_files_state(file):
    stated, character = EXPECTED[file], read_file(IMPORTS / file)
    weapon = (
        stated["weapon"] and gear(character)[WEAPONS.get(stated["weapon"]["name"], stated["weapon"]["name"])]
    )
    held = [f'Hero hold "{weapon.name}"'] if weapon and not weapon.natural else []
    fight = duel(IMPORTS / file, *held)
    sheet = fight.state.fighters["Hero"].sheet
    found = (character.name, sheet.st, sheet.dx, sheet.hp, sheet.fp, sheet.move)
    assert found == tuple(stated[key] for key in ("name", "ST", "DX", "HP", "FP", "basic_move"))
    assert fight.get("Hero.hp") == stated.get("HP_current", stated["HP"])
    assert dr(character, "torso") == int(stated["torso_dr"].partition("/")[0])
    # The one difference is a Parry that its owner typed without Combat Reflexes.
    assert [each for each in differences(character) if "Stun Baton" not in each] == []
    if weapon:
        assert str(weapon.modes[0].saved) == stated["weapon"]["damage"]
        verb = "shoot Foe range=2" if weapon.modes[0].ranged else "attack Foe"
        assert target(fight, f'Hero {verb} with="{weapon.name}" roll=16') == stated["weapon"]["level"]
    else:
        fight.declare("Hero pass")
    fight.declare("Foe attack Hero with=punch modifier=5 roll=9")
    assert target(fight, "Hero dodge") == stated["dodge"]
