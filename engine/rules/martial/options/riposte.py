"""Riposte: a risky parry that draws the foe's weapon out of line."""

from collections.abc import Iterator
from typing import Annotated

from fightlog.engine.commands.base import Bare, Declaration, Span
from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack.attack_options import RANGED
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.defense.defense_scores import parry_mode
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.combat import Riposted
from fightlog.events.frames import Defending, Hit
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense
from fightlog.projections.state import Fighter, Item, State

RIPOSTE = rule(
    "option.riposte",
    "Riposte: parry at a chosen penalty, down to {floor}. Against your next attack the weapon that you "
    "parried has that penalty to parry, and other defenses 1/{share} of it.",
    "MA124",
    "reading",
    floor=Number(8),
    share=Number(2, 1),
)
_SETTING = option("riposte", RIPOSTE, "Riposte")
_FLAG = VerbOption(
    Parry,
    "riposte",
    release=2,
    kind=Annotated[int, Span(1, 50), Bare(1)],
    picker="Riposte",
    offers=(1, 2, 3),
    place=30,
)
SPELLINGS["riposte"] = Spelling(
    RIPOSTE, objection=lambda fighter: "A Riposte is declared with the parry before it: `parry riposte=2`."
)


def _risk(command: ActiveDefense) -> int:
    return int(_FLAG.of(command) or command.extras.get("technique") == "riposte")


@hooks.COMMITTING.attach(place=50)
def take_the_risk(r: Referee, command: ActiveDefense, hit: Hit, score: Score) -> Score:
    if not (risk := _risk(command)):
        return score
    check_option(r, _SETTING, r[command.who])
    if hit.strike.kind in RANGED:
        r.refuse(RIPOSTE, "A Riposte answers a melee attack.")
    score = r.with_gm_modifier(score).plus([RIPOSTE(-risk, "Riposte")])
    if (left := r.target(score)) < (floor := RIPOSTE[r.state].floor):
        r.refuse(RIPOSTE, f"A Riposte must leave Parry {floor} or more, and this leaves {left}.")
    return score


@hooks.AVOIDED.attach()
def draw_out(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    if risk := _risk(command):
        r.impose(Riposted(command.who, hit.attacker, hit.strike.item, risk, rule=RIPOSTE.id))


@offers.ANSWERS.attach(place=2)
def offer_a_riposte(state: State, fighter: Fighter) -> Iterator[Declaration]:
    """At the least risk. A bare hand is offered only to someone with no weapon."""
    if isinstance(state.stack[-1], Defending):
        weapons = [item.name for item in state.held_by(fighter) if parry_mode(item)]
        for name in dict.fromkeys(weapons or ["hand"]):
            yield Parry(fighter.name, with_=name, extras=FrozenMap({_FLAG.key: "1"}))


def _penalty(state: State, fighter: Fighter, hit: Hit | None, item: str = "") -> Modifier:
    """It serves the first attack of the next turn, which a feint does not use up."""
    attacker = state.fighters[hit.attacker] if hit and hit.strike.kind not in RANGED else None
    if not attacker or len(attacker.turn.attacked_with) - bool(attacker.turn.feint) != 1:
        return RIPOSTE(0, "")
    penalties = [
        riposte.penalty if riposte.item == item else riposte.penalty // RIPOSTE[state].share
        for riposte in (*attacker.last.ripostes, *attacker.turn.ripostes)
        if riposte.target == fighter.name
    ]
    return RIPOSTE(-max(penalties, default=0), "Riposte")


@hooks.TO_PARRY.attach()
def on_a_parry(state: State, fighter: Fighter, item: Item, hit: Hit | None) -> Iterator[Modifier]:
    yield _penalty(state, fighter, hit, item.id)


@hooks.TO_MEET.attach()
def on_the_others(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    if defense != "parry":
        yield _penalty(state, fighter, hit)
