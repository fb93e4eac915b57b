import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fightlog.engine import Ambiguous, Fight, Invalid, Refused
from fightlog.engine.commands.quoting import quote
from fightlog.engine.formats.scripts.script import ScriptError, Unmet, play_file
from fightlog.engine.notation import parse, write
from fightlog.engine.notation.tokens import tokenize

from support.mutations import FIXTURES, fixture
from support.playing import scripted
from support.simulation.invariants import check_entry

SCRIPT = """fighter Zoë ST=11 DX=13 side=red at=0,0 facing=s
fighter Bram side=blue at=-1,1
weapon "Great Maul" skill=Axe/Mace damage=sw+2 ST=9‡
Zoë skill "Fast-Draw (Sword)" 14
Zoë carry great-maul
Zoë carry broadsword as=heirloom
Zoë carry dagger as=first
Zoë carry dagger as=second
begin
# Her turn.
Zoë fast-draw heirloom roll=9,4 modifier=-2 reason="it's dark # and wet"
"""


@pytest.fixture(scope="module")
def fight():
    return scripted(SCRIPT)


SPELLINGS = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs and blank lines": lambda text: text.replace("\n", "\t\n\n  ").replace(" s", "\ts").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "curly quotes": lambda text: text.replace(' "', " “").replace('="', "=“").replace('"', "”").encode(),
    "a Unicode minus": lambda text: text.replace("=-", "=\u2212").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).replace("e\u0308", "ë", 1).encode(),
    "spaces around = and after commas": lambda text: text.replace("=", " = ").replace(",", ", ").encode(),
    "capitals": lambda text: text.replace("Zoë c", "ZOË C").replace("side=r", "SIDE=R").encode(),
    "underscores": lambda text: text.replace("fast-draw", "fast_draw").replace("-maul", "_MAUL").encode(),
}


@pytest.mark.parametrize("how", SPELLINGS)
def test_a_script_means_the_same_however_it_was_saved(fight, tmp_path, how):
    (tmp_path / "duel.fight").write_bytes(SPELLINGS[how](SCRIPT))
    other = Fight()
    list(play_file(other, tmp_path / "duel.fight"))
    assert other.state == fight.state


@pytest.mark.parametrize(
    ("line", "column", "nearest"),
    [
        ("Zoe attack Bram", 1, "Zoë"),
        ("Zoë atack Bram", 5, "attack"),
        ("Zoë attack Brum", 12, "Bram"),
        ("Zoë attack Bram locaton=neck", 17, "location"),
        ("Zoë attack Bram location=nekc", 17, "neck"),
        ("Zoë attack Bram telegrafic", 17, "telegraphic"),
        ("Zoë attack Bram strong", 17, "all-out=strong"),
        ("Zoë ready herloom", 11, "heirloom"),
        ("Zoë pass waive=ready.requird", 10, "ready.required"),
        ("gm set Zoë.postur prone", 8, "posture"),
        ("set option tip-slach off", 12, "tip-slash"),
        ("undoo", 1, "undo"),
        ("undo #3", 6, "undo to=3"),
        ("overrule #9 modifier=1", 10, "overrule 9"),
        ("Zoë ready", 5, None),
        ("Zoë pass roll=nine", 10, None),
        ("Zoë pass roll=", 10, None),
        ("Zoë move to=3", 10, None),
        ("Zoë attack Bram mode=swing mode=thrust", 17, None),
        ('Zoë skill "Axe 12', 11, None),
        ("attack Bram", 1, None),
        ("fighter \x1b[31mRed", 9, None),
    ],
)
def test_a_line_that_cannot_be_read_has_a_column_and_the_nearest_spelling(fight, line, column, nearest):
    with pytest.raises(Invalid) as error:
        fight.check(line)
    assert (error.value.column, error.value.nearest) == (column, nearest)


def test_an_ambiguous_line_lists_its_choices(fight):
    for line, choices in (
        ("Zoë ready dagger", ("first", "second")),
        ("Zoë attack Bram", ("mode=swing", "mode=thrust")),
    ):
        with pytest.raises(Ambiguous) as error:
            fight.check(line)
        assert error.value.choices == choices


def test_a_refusal_names_every_rule_broken(fight):
    with pytest.raises(Refused) as error:
        fight.check("Zoë fast-draw first grip=defensive")
    assert {"grip.defensive", "fast-draw.roll"} <= set(error.value.rules)


@pytest.mark.parametrize("word", ["maul", "GREAT", '"Great Maul"', "great_maul"])
def test_an_item_answers_to_any_word_that_only_it_has(fight, word):
    assert parse(f"Zoë ready {word}", fight.state).item == "great-maul"


@pytest.mark.parametrize(
    "line",
    [
        "Zoë snatch foot maul",
        'Zoë wait for="a shout" who=Bram do="attack with=heirloom mode=swing"',
        'Zoë attack Bram all-out=double then="Bram location=arm" hit=9,10 Bram.defense=12',
        "terrain wall 1,2 -3,4",
        "door open 2,5",
        "gm set Zoë.fp -= 2",
        "set option tip-slash no",
        "Zoë,Bram skill Karate 12",
    ],
)
def test_a_command_is_written_as_a_line_that_reads_back(fight, line):
    command = parse(line, fight.state)
    assert parse(write(command), fight.state) == command


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_every_command_of_a_fixture_reads_back(path):
    fight = fixture(path)
    for entry in fight.live():
        check_entry(fight, entry)


@given(st.text(st.sampled_from('ab \\"“=,#−'), max_size=8))
def test_any_text_can_be_quoted(text):
    assert [(token.key, token.text) for token in tokenize(f"x={quote(text)} y")] == [("x", text), (None, "y")]


def test_quotes_nest_without_escapes():
    (token,) = tokenize('instead="Zoë wait for=reach do="attack with=rapier""')
    assert token.text == 'Zoë wait for=reach do="attack with=rapier"'


@pytest.mark.parametrize("name", ["Mark", "Dr. Who", "O'Hara", "<b x=1>*Bo*</b>", "a,b"])
def test_a_fighter_can_be_called_almost_anything(name):
    fight = scripted(f"fighter {quote(name)}\n{quote(name)} hold axe\nbegin\nmark here\n{quote(name)} pass")
    assert (fight.get("round"), fight.get(f"{name}.axe.state")) == (2, "ready")


@pytest.mark.parametrize(
    ("lines", "number", "cause"),
    [
        ("expect Bram.hp 9", 12, Unmet),
        ("expect Zoë.heirloom.reach C", 12, Unmet),
        ("expect target 12,9", 12, Unmet),
        ("expect event GripChanged", 12, Unmet),
        ("expect no-event WeaponReadied", 12, Unmet),
        ("expect event Teleported", 12, Invalid),
        ("expect refused", 12, Unmet),
        ("Bram pass\nexpect refused ready.draw", 13, Unmet),
        ("Bram fly\nexpect refused", 12, Invalid),
        ("Bram pass\n\nexpect turn Zoë", 12, Refused),
        ("Bram pass", 12, Refused),
    ],
)
def test_a_script_stops_where_it_is_wrong(lines, number, cause):
    with pytest.raises(ScriptError) as error:
        scripted(SCRIPT + lines)
    assert (error.value.line_number, type(error.value.cause)) == (number, cause)
