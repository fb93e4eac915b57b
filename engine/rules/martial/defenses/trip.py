"""Trip: meeting a slam with a leg."""

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import anatomy, wielding
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import LYING, basic_lift, best_of, hindrances
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.defenses import shared
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.stunts import ParryPressed
from fightlog.projections.state import Item

TRIP = rule(
    "parry.trip",
    "Trip: a Judo, Sumo Wrestling or Wrestling parry at -{penalty}, whatever is in hand, with no retreat "
    "or DB. It meets a slam by a two-legged foe of ST up to one's Basic Lift, who rolls DX or "
    "Acrobatics at -{balance}, or falls.",
    "MA81",
    penalty=Number(1),
    balance=Number(5),
)
_LEVEL = learnable("Trip", TRIP, "Judo", "Sumo Wrestling", "Wrestling")
_TECHNIQUE = shared.DefenseTechnique(
    "Trip",
    TRIP,
    VerbOption(Parry, "trip", 2, picker="Technique", place=33),
    lambda state, fighter: _LEVEL.learned(fighter) is not None,
    retreats=False,
)


@hooks.GUARDING.attach()
def trip(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item, Score] | None:
    if not isinstance(command, Parry) or not _TECHNIQUE.used_in(command):
        return None
    fighter, foe = r[command.who], r[hit.attacker]
    if hit.strike.kind != "slam":
        r.refuse(TRIP, "A Trip works only against a slam.")
    elif (legs := anatomy.legs_of(foe)) != 2:
        r.refuse(TRIP, f"A Trip needs a foe on two legs, and {foe.name} has {legs or 'none'}.")
    elif foe.sheet.st > basic_lift(fighter):
        r.refuse(TRIP, f"{foe.name}'s ST is more than {fighter.name}'s Basic Lift.")
    # It is made with a leg, so what is in hand neither hinders nor shields.
    score = shared.bare_parry(r, but(fighter, held=()), command, hit, _LEVEL)
    return wielding.limb(r.state, fighter, "punch"), score


@hooks.AVOIDED.attach()
def send_sprawling(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    foe = r[hit.attacker]
    if not _TECHNIQUE.used_in(command) or not r.applies(TRIP) or foe.posture in LYING:
        return
    r.emit(ParryPressed(command.who, foe.name, "leg", rule=TRIP.id))
    tripped = TRIP(-TRIP[r.state].balance, "tripped")
    score = best_of(foe, "DX", "Acrobatics").plus([tripped, *hindrances(r.state, foe)])
    if foe.status == "fighting" and not r.roll(foe.name, "balance", score, TRIP).succeeded:
        fall_down(r, foe.name, TRIP.id)
