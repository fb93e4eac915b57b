"""Whatever can be typed has a field in a generated form, and the form's line says what was picked."""

import pytest

from fightlog.engine.errors import Invalid
from fightlog.engine.kernel.rulebook import SETTINGS
from fightlog.engine.notation import parse
from fightlog.engine.notation.forms import COMMON, form_of, verbs
from fightlog.engine.queries import screen
from fightlog.engine.queries.composing.drafts import draft
from fightlog.engine.queries.composing.menu import menu, settings
from fightlog.projections.state import in_play

from support.hosting import DUEL
from support.playing import played

FIGHT = played(
    "set stances on", *DUEL, "Aiko carry knife", "Bram carry axe", "Aiko drop broadsword", "mark here"
)
# For fields that take a figure or a name which the fight cannot suggest.
TYPED = {
    **{"damage": "1d", "range": "10/20", "st": "10", "resisted-by": "HT-2", "body": "humanoid"},
    **{"thrust": "1d", "swing": "1d", "saved": "1d", "fragments": "1d"},
    **dict.fromkeys(("follow-up", "poison", "linked"), "1d tox"),
    "affliction": "HT-2",
}


def samples(field):
    """Values to try, since the first may be the option's default."""
    if field.kind == "pair":
        return [choice + "1" * choice.endswith("=") for choice in sorted(field.choices, key=len)]
    if field.kind in ("flag", "hex"):
        return ["yes" if field.kind == "flag" else "2,-1"]
    if field.kind in ("choice", "verb"):
        return field.choices[:3]
    return [*field.choices[:2], *([TYPED[field.key]] if field.key in TYPED else []), "2", "3", "word"]


def filled(verb):
    """The form with whatever it cannot do without."""
    picked = {"verb": [verb], "subject-name": ["Aiko"], "owner": ["Aiko"], "target": ["Bram"]}
    while needed := [f for f in draft(FIGHT, None, picked).fields if f.required and not f.values]:
        picked[needed[0].key] = [
            "word" if "name" in needed[0].key and needed[0].kind == "text" else samples(needed[0])[0]
        ]
    return picked


def said(picked, slot):
    try:
        return slot.of(parse(draft(FIGHT, None, picked).line, FIGHT.state)) != slot.default
    except Invalid:
        return False


def test_the_menu_has_every_verb():
    listed = menu(FIGHT.state, None)
    assert [each.verb for each in listed] == list(verbs(FIGHT.state))
    assert {each.verb for each in listed if each.upload} == {"library", "include", "map", "portrait"}


@pytest.mark.parametrize("verb", [each.verb for each in menu(FIGHT.state, None) if not each.upload])
def test_every_option_has_a_field_that_reaches_the_command(verb):
    picked = filled(verb)
    fields = {field.key: field for field in draft(FIGHT, None, picked).fields}
    form = form_of(verbs()[verb])
    slots = {key: s for key, s in form.options.items() if s.shows(FIGHT.state) and "file" not in s.marks}
    assert slots.keys() - fields.keys() == set()
    # An option that a verb inherits is tried on the verb that brought it.
    elders = [kind for kind in form.command.__mro__[1:] if kind in verbs().values()]
    tried = {key for kind in elders for key in form_of(kind).options}
    tried |= {key for key, slot in slots.items() if slot.name in COMMON and verb != "pass"}
    own = [key for key, slot in slots.items() if key not in tried and slot not in form.required]
    assert [k for k in own if not any(said(picked | {k: [v]}, slots[k]) for v in samples(fields[k]))] == []
    assert type(parse(draft(FIGHT, None, picked).line, FIGHT.state)) is form.command


def test_every_setting_is_listed_as_it_stands():
    listed = {each.name: each.value for each in settings(FIGHT.state)}
    assert listed.keys() == in_play(SETTINGS, FIGHT.state).keys()
    assert (listed["stances"], listed["dice"]) == ("on", "engine")


@pytest.mark.parametrize(
    ("picked", "line"),
    [
        (
            {"verb": "wait", "for": "the door opens", "do": "attack", "do.0.target": "Bram"},
            'Aiko wait for="the door opens" do="attack Bram"',
        ),
        (
            {"verb": "gm set", "owner": "Aiko", "owned": "knife", "subject": "state", "value": "broken"},
            "gm set Aiko.knife.state broken",
        ),
        ({"verb": "gm damage", "targets": ["Aiko", "Bram"], "amount": "2d+1"}, "gm damage Aiko,Bram 2d+1"),
        ({"verb": "terrain", "kind": "wall", "hexes": ["1,1", "2,-1"]}, "terrain wall 1,1,2,-1"),
        ({"verb": "attack", "called": "hit=9", "with": "axe"}, "Aiko attack hit=9"),
        ({"verb": "dodge", "subject-name": "Bram", "retreat": "yes"}, "Bram dodge retreat"),
    ],
)
def test_the_line_says_what_was_picked(picked, line):
    lists = {key: value if isinstance(value, list) else [value] for key, value in picked.items()}
    assert draft(FIGHT, None, lists).line == line


def test_a_player_is_offered_only_what_their_seat_may_declare():
    seen = screen.Veiled(FIGHT, screen.view_of(FIGHT.state, "Aiko"))
    offered = [each.verb for each in menu(seen.state, "Aiko")]
    assert offered == [verb for verb, command in verbs(FIGHT.state).items() if command.players]
    for verb in offered:
        fields = draft(seen, "Aiko", {"verb": [verb], "subject-name": ["Bram"], "target": ["Bram"]}).fields
        assert not {"waive", "modifier", "roll", "called"} & {field.key for field in fields}
        assert "axe" not in {choice for field in fields for choice in field.choices}
    with pytest.raises(Invalid):
        draft(seen, "Aiko", {"verb": ["gm damage"]})


def test_the_gm_changes_a_side_and_can_undo_it():
    fight = played(*DUEL, "gm set Bram.side RED")
    assert fight.state.fighters["Bram"].side == "red"
    fight.declare("undo")
    assert fight.state.fighters["Bram"].side == "blue"
