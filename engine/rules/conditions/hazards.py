"""Wounds that go on hurting: catching fire and dousing it, and starting to bleed."""

from collections.abc import Iterator

from fightlog.engine.commands.conditions import Douse
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics.fighters import dexterity
from fightlog.engine.rules.basics.traits import tolerances
from fightlog.engine.rules.conditions.afflicting import afflict, borne, relieve
from fightlog.engine.rules.conditions.built_in import BLEEDING, DOUSING
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.conditions import Doused
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, State

CATCHING = rule(
    "condition.catching-fire",
    "With catching-fire, one hit of {clothes} burn, before DR, leaves one on-fire, and {ablaze} ablaze. "
    "A `tight-beam` counts 1/{beam} of its damage.",
    "B434",
    clothes=Number(3, 1),
    ablaze=Number(10, 1),
    beam=Number(10, 1),
)
_CATCHES = option("catching-fire", CATCHING, "Burning damage sets clothes alight", "off")
_BLEEDS = option("bleeding", BLEEDING, "Cutting, impaling and piercing wounds bleed", "off")


@hooks.after(Injured, place=1)
def catch_fire(r: Referee, blow: Injured) -> None:
    if blow.type != "burn" or not _CATCHES.on(r.state) or not r.applies(CATCHING):
        return
    numbers, fighter = CATCHING[r.state], r[blow.who]
    heat = blow.basic // numbers.beam if blow.tight_beam else blow.basic
    name = "ablaze" if heat >= numbers.ablaze else "on-fire"
    if heat >= numbers.clothes and not borne(fighter, name):
        afflict(r, blow.who, name)


@hooks.after(Injured, place=1)
def start_to_bleed(r: Referee, blow: Injured) -> None:
    if not (blow.hp and _BLEEDS.on(r.state) and (blow.type or "").startswith(("cut", "imp", "pi"))):
        return
    fighter = r[blow.who]
    bloodless = "diffuse" in tolerances(fighter) or any("no-blood" in trait for trait in fighter.traits)
    if not (bloodless or borne(fighter, "bleeding")):
        afflict(r, blow.who, "bleeding")


@handles(Douse)
def douse(r: Referee, command: Douse) -> None:
    who = command.who
    fire = next((each for each in r[who].afflictions if each.condition.douse and not each.innate), None)
    if fire is None:
        r.stop(DOUSING, f"{who} has no fire to put out.")
    walk = walking.step_for(r, command)
    take_maneuver(r, who, "ready")
    readies = (fire.readies + 1) % fire.condition.douse if r.applies(DOUSING) else 0
    r.emit(Doused(who, fire.name, readies))
    if not readies and (
        not r.applies(DOUSING)
        or r.roll(who, "douse", dexterity(r.state, r[who], acting=True), DOUSING).succeeded
    ):
        relieve(r, who, fire)
    perform(r, who, *walk)


@offers.ON_TURN.attach()
def offer_to_douse(state: State, fighter: Fighter) -> Iterator[Douse]:
    if any(each.condition.douse for each in fighter.afflictions):
        yield Douse(fighter.name)
