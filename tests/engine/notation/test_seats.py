"""Options that stand in for the map, or for a foe's choice, are the GM's."""

import pytest

from fightlog.engine import Fight, Refused
from fightlog.engine.notation import parse, verbs
from fightlog.engine.notation.forms import form_of
from fightlog.engine.notation.permissions import check_seat
from fightlog.engine.queries import controls
from fightlog.engine.queries.shortcuts.completion import complete

FOR_THE_MAP = ("arc=back", "range=1", "speed=0", "yards=1", "wild-swing", "bad-footing")
FOR_THE_GM = [
    "bane",
    "turns",
    "modifier",
    "waive",
    "reason",
    "bonus",
    "restraint",
    "restraint-by",
    "sprawl",
    "tl",
]
# A new option of a player's verb must be put in one of these three, which is the moment to think about it.
OWN = [
    "about",
    "acrobatic",
    "after",
    "against",
    "aggressive",
    "all-out",
    "also",
    "answers",
    "at",
    "attacks",
    "away",
    "beat",
    "butt",
    "by",
    "cascade",
    "caught",
    "chinks",
    "close-combat",
    "closer",
    "committed",
    "count",
    "counter-clockwise",
    "counterattack",
    "cross",
    "crouch",
    "deceptive",
    "defensive",
    "defensive-feint",
    "direction",
    "dive",
    "do",
    "door",
    "dual-weapon",
    "energy",
    "entry",
    "evade",
    "facing",
    "fall",
    "feet",
    "feverish",
    "fire-after",
    "flurry",
    "flying",
    "foe",
    "foot",
    "for",
    "forearm",
    "gap",
    "giant-step",
    "great-lunge",
    "grip",
    "half-sword",
    "hands",
    "height",
    "heroic-charge",
    "hp",
    "if",
    "ignore",
    "inches",
    "item",
    "kind",
    "late",
    "line",
    "location",
    "mighty",
    "mode",
    "move-and-attack",
    "moving",
    "obstacle",
    "off",
    "option",
    "path",
    "patient",
    "pay",
    "phases",
    "posture",
    "power-blow",
    "purpose",
    "radius",
    "rapid-recovery",
    "rapid-strike",
    "reach",
    "retreat",
    "riposte",
    "roll",
    "ruse",
    "shield-rush",
    "shots",
    "side",
    "sideslip",
    "skill",
    "slip",
    "span",
    "spell",
    "spot",
    "staff",
    "stance",
    "stop-hit",
    "stunts",
    "subject",
    "target",
    "technique",
    "telegraphic",
    "text",
    "then",
    "through-cover",
    "time",
    "tip-slash",
    "to",
    "total",
    "touch",
    "toward",
    "trip",
    "triple",
    "type",
    "unseen",
    "vs",
    "what",
    "who",
    "with",
]

FORMS = [form_of(command) for command in verbs().values() if command.players]
NEEDS = {
    "target": "Bram",
    "with": "broadsword",
    "item": "broadsword",
    "option": "dodge",
    "for": "reach",
    "do": "attack",
    "spell": "Light",
}


def fight_of(on_map):
    fight = Fight()
    places = ("at=0,0 facing=s", "at=0,1 facing=n", "at=1,0 facing=s") if on_map else ("", "", "")
    for line in (
        "set stances on",
        f"fighter Aiko Initiative=20 side=red {places[0]}",
        f"fighter Bram Initiative=10 side=blue {places[1]}",
        f"fighter Cato Initiative=5 side=red {places[2]}",
        "Aiko hold broadsword",
        "begin",
    ):
        fight.declare(line)
    return fight


def key_of(option):
    return option.partition("=")[0]


def lines_with(option):
    """Every verb that takes it, and every way that one declaration holds another."""
    for form in FORMS:
        if key_of(option) in form.options:
            needed = [f"{slot.key}={NEEDS[slot.key]}" for slot in form.required]
            yield " ".join(["Aiko", form.verb, *needed, option])
    for outer in ("attack then", "wait for=reach do", "stance precautionary do"):
        yield f'Aiko {outer}="attack {option}"'


def test_every_option_of_a_players_verb_is_known_to_be_theirs_or_not():
    keys = {key for form in FORMS for key in form.options}
    assert keys == {*map(key_of, FOR_THE_MAP), *FOR_THE_GM, *OWN}


@pytest.mark.parametrize("option", FOR_THE_MAP)
def test_what_a_map_shows_is_a_players_to_say_only_without_one(option):
    mapped, mapless = fight_of(True), fight_of(False)
    lines, last = list(lines_with(option)), mapped.last
    assert len(lines) > 12
    for line in lines:
        with pytest.raises(Refused, match=f"only the GM can give {key_of(option)}") as caught:
            mapped.declare(line, by="Aiko")
        assert list(caught.value.rules) == ["log.player"]
        check_seat(mapless.state, parse(line, mapless.state), "Aiko")
    assert mapped.last == last


def test_the_gm_can_still_say_it_on_a_map():
    fight = fight_of(True)
    fight.declare("Aiko attack Bram mode=swing arc=back modifier=8 hit=10 damage=2")
    assert fight.get("Bram.hp") == 7


@pytest.mark.parametrize("on_map", [True, False])
def test_a_player_makes_no_choice_for_a_foe(on_map):
    fight = fight_of(on_map)
    for line in (*lines_with("sprawl"), 'Aiko dodge then="location=arm"', "Aiko give broadsword to=Bram"):
        with pytest.raises(Refused) as caught:
            fight.declare(line, by="Aiko")
        assert list(caught.value.rules) == ["log.player"]
    fight.declare("Aiko give broadsword to=Cato", by="Aiko")


def test_completion_offers_a_player_only_what_the_seat_allows():
    def offered(on_map, by, text="Aiko attack Bram "):
        return {key_of(each.text) for each in complete(fight_of(on_map), text, by)}

    keys = set(map(key_of, FOR_THE_MAP))
    assert keys <= offered(True, None) & offered(False, "Aiko")
    assert not keys & (offered(True, "Aiko") | offered(True, "Aiko", "Aiko attack Bram arc="))
    takers = {each.text for each in complete(fight_of(True), "Aiko give broadsword to=", "Aiko")}
    assert takers & {"to=Bram", "to=Cato"} == {"to=Cato"}


@pytest.mark.parametrize("on_map", [True, False])
def test_the_pages_controls_hold_nothing_that_the_seat_refuses(on_map):
    state = fight_of(on_map).state
    picks = [{picker.group: [word]} for picker in controls.pickers(state, "Aiko") for word in picker.words]
    lines = {control.line for picked in picks for control in controls.controls(state, "Aiko", "", picked)}
    assert any("yards=" in line for line in lines) != on_map
    for line in lines:
        check_seat(state, parse(line, state), "Aiko")
