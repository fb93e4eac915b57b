"""GCS import: what is read from each format, and that no file breaks the reader."""

import json
import math
from types import UnionType
from typing import Literal, Union, get_args, get_origin

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets import read_bytes, read_file
from fightlog.engine.formats.sheets.text import MAX_BYTES, decode
from fightlog.events.gear import Damage, Ranged
from fightlog.events.sheet import Armor, Kit, Library
from fightlog.events.words import slug

from support.paths import SAMPLES, SHEETS

CHARACTERS = sorted(SHEETS.glob("*.gcs")) + sorted(SAMPLES.glob("*/v[2-5]*.gcs"))


def raw(name="maren.gcs"):
    return json.loads((SHEETS / name).read_bytes())


def load(document):
    result = read_bytes(json.dumps(document).encode(), "test.gcs")
    check_types(result, type(result))
    return result


def gear(character, name):
    return next(each.gear for each in character.kit if each.gear.name == name)


def says(result, *words):
    return any(all(word in line for word in words) for line in result.left_out)


def check_types(value, annotation):
    origin, args = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        if value is not None:
            check_types(value, args[0])
    elif origin is Literal:
        assert value in args
    elif origin is tuple:
        assert type(value) is tuple
        for each in value:
            check_types(each, args[0])
    elif origin:
        assert type(value) is origin
        for key, each in value.items():
            assert 0 < len(key) <= 80
            check_types(key, args[0])
            check_types(each, args[1])
    else:
        assert type(value) is annotation
        if attrs.has(annotation):
            assert annotation is Kit or 0 < len(getattr(value, "name", "x")) <= 80
            for field in attrs.fields(annotation):
                check_types(getattr(value, field.name), field.type)
        elif annotation is str:
            assert value.encode() == value.encode().translate(None, bytes(range(32)) + b'"\x7f')
        elif annotation in (int, float):
            assert math.isfinite(value) and abs(value) <= 100_000 and round(value, 3) == value


def check(result):
    check_types(result, type(result))
    items = result.gear if isinstance(result, Library) else [each.gear for each in result.kit]
    assert len({slug(item.name) for item in items}) == len(items)
    for mode in (mode for item in items for mode in item.modes):
        assert (not mode.reach and mode.parry is None) if mode.ranged else mode.reach
        assert mode.damage.base or mode.damage.dice or mode.effects.harmless
        assert mode.saved is None or (mode.saved.dice and not mode.saved.base)


@pytest.mark.parametrize("path", CHARACTERS, ids=lambda path: path.name)
def test_a_character_loads_well_formed(path):
    check(read_file(path))


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="there are no sample sheets beside the checkout")
def test_sample_libraries_load_and_format_1_does_not():
    for path in SAMPLES.glob("*/*.eqp"):
        library = read_file(path)
        check(library)
        assert len(library.gear) > 50
    for path in SAMPLES.glob("*/v1*.gcs"):
        with pytest.raises(Unreadable, match="GCS format 1"):
            read_file(path)


def test_format_5_takes_shield_and_reflexes_out_of_the_defenses():
    maren = read_file(SHEETS / "maren.gcs")
    sheet = maren.sheet
    assert (sheet.dodge_bonus, sheet.parry_bonus, sheet.block_bonus) == (0, 0, 0)
    assert (sheet.female, sheet.load, sheet.lift, sheet.swing) == (True, 9.5, None, None)
    assert [each.gear.name for each in maren.kit] == ["Broadsword", "Medium Shield", "Punch", "Kick"]
    assert maren.traits == {"Combat Reflexes": 1}
    assert maren.skills["Shield"] == maren.skills["Fast-Draw (Sword)"] == 14
    swing = gear(maren, "Broadsword").modes[0]
    assert (swing.name, swing.skill, swing.bonus, swing.parry_bonus) == ("swing", "Broadsword", 0, 0)
    assert (str(swing.damage), str(swing.saved)) == ("sw+1 cut", "1d+3 cut")
    assert gear(maren, "Medium Shield").db == 2
    assert gear(maren, "Kick").modes[0].bonus == 0
    assert says(maren, "Tin Whistle") and not says(maren, "Mail Vest")
    assert set(maren.armor) == {
        Armor("skull", 3),
        Armor("right-arm", 2),
        *(Armor(place, 4) for place in ("torso", "vitals")),
        *(Armor(place, -2, "cr") for place in ("torso", "vitals")),
    }


def test_format_4_has_marks_by_mode_and_nested_weapons():
    torvald = read_file(SHEETS / "torvald.gcs")
    swing, thrust = gear(torvald, "Halberd").modes
    assert (swing.st, swing.mark, thrust.st, thrust.mark) == (13, "‡", 12, "†")
    assert (swing.reach, swing.awkward, swing.unbalanced) == ((2, 3), True, True)
    thrown = gear(torvald, "Dagger").modes[1]
    assert (thrown.name, thrown.skill, thrown.default) == ("thrown", "Thrown Weapon (Knife)", 7)
    assert thrown.ranged == Ranged(thrown=True, half=0.5, far=1.0, by_st=True, bulk=-1)
    assert (torvald.kit[1].count, torvald.sheet.load, torvald.sheet.left_handed) == (2, 0.5, True)


def test_format_2_without_totals_is_worked_out_from_features():
    sentry = read_file(SHEETS / "clay-sentry.gcs")
    sheet = sentry.sheet
    assert (sheet.dodge_bonus, sheet.parry_bonus, sheet.block_bonus, sheet.fp) == (0, 0, 1, 0)
    assert (sheet.thrust.roll, sheet.swing.roll) == ("1d+1", "2d+1")
    # With no brain the rules give the skull no DR, so its own 2 are in the armor.
    assert sentry.armor == (Armor("skull", 5), Armor("torso", 3))
    assert sentry.traits == {"Combat Reflexes": 1, "Injury Tolerance (Homogenous)": 1}
    assert (gear(sentry, "Pot Lid").db, gear(sentry, "Pot Lid").modes[0].skill) == (1, "Shield")


def test_a_library_keeps_what_can_be_used():
    library = read_file(SHEETS / "armory.eqp")
    check(library)
    pick, gun, shield, arrow = library.gear
    assert (pick.weight, pick.modes[0].sticks, pick.modes[0].saved) == (3.0, True, None)
    assert (gun.modes[0].name, gun.modes[0].skill) == ("shoot", "Guns (Shotgun)")
    assert gun.modes[0].damage == Damage(dice=2, adds=1, divisor=0.5, type="pi+")
    assert gun.modes[0].ranged == Ranged(False, 3, 100.0, 1200.0, False, 2, 2, 5, 3, True, -5, pellets=9)
    assert (shield.db, arrow.fast_draw) == (1, "Arrow")
    assert says(library, "Fishing Net", "Special")


def test_a_newer_shield_is_not_in_the_scores():
    document = raw()
    document["equipment"][1]["features"] = raw("armory.eqp")["rows"][2]["features"]
    document["calc"].update(dodge_bonus=1, parry_bonus=1, block_bonus=1)
    document["equipment"][0]["weapons"][0]["calc"]["parry"] = "11"
    maren = load(document)
    assert (gear(maren, "Medium Shield").db, maren.sheet.parry_bonus) == (1, 0)
    assert gear(maren, "Broadsword").modes[0].parry_bonus == 0


def test_a_sheet_saved_reeling_and_tired_keeps_its_full_figures():
    document = raw()
    document["attributes"][-2]["damage"] = 10
    document["attributes"][-1]["damage"] = 9
    document["calc"].update(dodge=[3, 3, 3, 2, 2], move=[2, 1, 1, 1, 1], basic_lift="7.2 lb")
    maren = load(document)
    assert (maren.hp_lost, maren.fp_lost, maren.sheet) == (10, 9, load(raw()).sheet)


@pytest.mark.parametrize("change", [{"equipped": None}, {"equipped": False}, {"quantity": 0}])
def test_an_item_counts_only_if_its_container_does(change):
    document = raw("torvald.gcs")
    document["equipment"][1].update(change)
    torvald = load(document)
    assert [each.gear.name for each in torvald.kit] == ["Halberd"]
    assert says(torvald, "Not equipped", "Dagger")


def test_rows_with_one_name_are_merged_or_numbered_and_capped():
    document = raw()
    sword = document["equipment"][0]
    document["equipment"] = [
        sword,
        {**sword, "modifiers": [{"name": "Very Fine"}]},
        {**sword, "quantity": 299},
    ]
    maren = load(document)
    assert [(each.gear.name, each.gear.quality, each.count) for each in maren.kit[:2]] == [
        ("Broadsword", "good", 200),
        ("Broadsword 2", "very-fine", 1),
    ]
    assert maren.sheet.load == 300


def test_the_penalty_for_weakness_is_not_counted_twice():
    document = raw()
    document["equipment"][0]["weapons"][0].update(strength="14", calc={"level": 13, "parry": "12"})
    swing = gear(load(document), "Broadsword").modes[0]
    assert (swing.bonus, swing.parry_bonus) == (0, 0)


def test_a_weapon_with_no_saved_level_uses_its_best_default():
    document = raw()
    document["skills"][0]["name"] = "Shortsword"
    del document["equipment"][0]["weapons"][0]["calc"]
    swing = gear(load(document), "Broadsword").modes[0]
    assert (swing.skill, swing.default, swing.saved) == ("Broadsword", 13, None)


def test_an_odd_weapon_is_reported_and_the_rest_loads():
    document = raw()
    swing, thrust = document["equipment"][0]["weapons"]
    swing["damage"]["type"] = "Special"
    thrust.update(parry="0 (x5)", reach="far", damage={"type": "cr dkb nw", "st": "thr"})
    document["skills"].append({"name": "Juggling"})
    document["spells"] = [{"name": "Spark"}]
    document["settings"]["body_type"] = {"name": "Worm", "locations": [{"id": "tail"}]}
    maren = load(document)
    (mode,) = gear(maren, "Broadsword").modes
    assert (mode.parry, mode.reach, mode.damage.type, mode.effects.knockback) == (0, (1,), "cr", 2)
    assert all(says(maren, word) for word in ("Special", "far", "modifier nw", "Juggling", "Spark", "Worm"))


def test_missing_fields_have_their_usual_values():
    document = raw()
    del document["profile"], document["attributes"][-1]
    document["settings"]["damage_progression"] = "reduced_swing"
    document["calc"].update(swing="1d", basic_lift="20 kg")
    maren = load(document)
    assert (maren.name, maren.sheet.fp, maren.sheet.swing.roll, maren.sheet.lift) == ("test", 11, "1d", 40.0)


def test_traits_are_enabled_leaves_with_templates_filled():
    document = raw()
    document["traits"] = [
        {"id": "T1", "name": "Curse", "disabled": True, "children": [{"name": "Ambidexterity"}]},
        {"id": "T2", "name": "Race", "children": [{"name": "Extra Attack", "levels": 2}]},
        {"name": "Weapon Master (@What@)", "replacements": {"What": "Rapier"}},
    ]
    assert load(document).traits == {"Extra Attack": 2, "Weapon Master (Rapier)": 1}


@pytest.mark.parametrize(
    "rows",
    [
        [{"name": "Injury Tolerance (Homogeneous, No Brain)"}],
        [{"name": "Injury Tolerance: Homogenous; no brain"}],
        [{"name": "Injury Tolerance", "modifiers": [{"name": "Homogenous"}, {"name": "No Brain"}]}],
        [{"name": "Injury Tolerance", "notes": "Homogenous and No Brain"}],
        [{"name": "Homogenous"}, {"name": "No Brain"}],
    ],
)
def test_injury_tolerance_has_one_spelling(rows):
    traits = load({**raw(), "traits": rows}).traits
    assert traits == {"Injury Tolerance (Homogenous)": 1, "Injury Tolerance (No Brain)": 1}


def test_names_are_fit_for_a_terminal_and_the_notation():
    name = load({**raw(), "profile": {"name": '\x1b"Red”\ud800\nAnn ' + "x" * 99}}).name
    assert name.startswith("''Red'' Ann x") and len(name) == 80


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    text = "weapon épée ST=9†\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["fighter Иван\nfighter Bram\nbegin\n", "Søren attack Bram mod=−2\n"])
def test_short_utf_8_is_not_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


BAD = {
    "is empty": b" \n",
    "truncated": (SHEETS / "maren.gcs").read_bytes()[:900],
    "not JSON": b"\x89PNG\x00\xff",
    "line 1, column 10": b'{"type": oops}',
    "XML": b'<?xml version="1.0"?><character version="5"/>',
    "GCS format 1": b'{"type": "character", "version": 1}',
    "GCS format 6": b'{"id": "A1", "version": 6}',
    "GCS template": b'{"id": "B1", "version": 5, "traits": []}',
    "GCS skill list": b'{"version": 5, "rows": [{"id": "s1", "name": "Knife"}]}',
    "GCS spell list": b'{"version": 2, "type": "spell_list", "rows": []}',
    "not a GCS": b"[1, 2]",
    "nested too deeply": b"[" * 100_000,
    "too deeply": b'{"version": 5, "id": "A", "traits": '
    + b'[{"children": ' * 200
    + b"0"
    + b"}]" * 200
    + b"}",
}


@pytest.mark.parametrize("reason", BAD)
def test_bad_files_are_refused_by_name(reason):
    with pytest.raises(Unreadable, match=rf"^bad\.gcs .*{reason}"):
        read_bytes(BAD[reason], "bad.gcs")


@pytest.mark.parametrize(
    ("kind", "advice"),
    [
        ("GCS format 1", "too old: open it in GCS 4.37.1 and save it again, since GCS 5 cannot read it."),
        ("XML", "4.20, convert a copy with GCSJsonUpdater, then open that in GCS 4.37.1 and save it again."),
    ],
)
def test_an_old_file_is_sent_to_a_program_that_reads_it(kind, advice):
    with pytest.raises(Unreadable) as refusal:
        read_bytes(BAD[kind], "old.gcs")
    assert str(refusal.value).endswith(advice)


def test_bad_paths(tmp_path):
    (tmp_path / "big.gcs").write_bytes(b" " * (MAX_BYTES + 1))
    for name, reason in {"no.gcs": "not exist", "": "directory", "big.gcs": "20 MB", "\0": "name"}.items():
        with pytest.raises(Unreadable, match=reason):
            read_file(tmp_path / name)


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


AWKWARD = [
    "",
    "-",
    "\ud800",
    '"\x1b',
    "@x@",
    "999d",
    "0d",
    "1dx0",
    "x9999999",
    "9" * 400,
    "ß" * 90,
    "²",
    10**400,
]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(AWKWARD),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(sorted(path.name for path in SHEETS.iterdir() if path.suffix != ".gca5")), st.data())
def test_a_mangled_file_loads_or_is_unreadable(name, data):
    document = raw(name)
    places = list(slots(document))
    for index, junk in data.draw(st.lists(st.tuples(st.integers(0, len(places) - 1), JUNK), max_size=25)):
        holder, key = places[index]
        holder[key] = junk
    try:
        result = read_bytes(json.dumps(document).encode(), name)
    except Unreadable as error:
        assert str(error).startswith(name)
    else:
        check(result)
