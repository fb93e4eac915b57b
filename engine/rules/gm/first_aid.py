"""Bandaging and First Aid, by tech level."""

from fightlog.engine.commands.recovery import FIRST_AID, HEALING, Bandage, FirstAid
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.conditions.afflicting import borne, relieve
from fightlog.engine.rules.gm.resting import is_fought
from fightlog.engine.rules.injury.healing import mend
from fightlog.engine.rules.injury.wounds import injure
from fightlog.engine.rules.turns.taking_turns import PENDING, UNABLE
from fightlog.events.recovery import Tended, WoundsReopened
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, State

TENDING = rule(
    "recovery.tending",
    "Wounds are tended outside a fight, and each way once until the patient is hurt again.",
    "B424",
    "reading",
)
BANDAGE = rule("recovery.bandage", "Bandaging takes a minute, and gives back {hp} HP.", "B424", hp=Number(1))
AID = rule(
    "recovery.first-aid",
    "First Aid (or IQ-{unskilled}) gives 1d-4 HP at TL0-1, 1d-3 at TL2-3, 1d-2 at TL4-5, 1d-1 at TL6-7, "
    "1d at TL8 and then 1d+1, bandaging included, and at least {least}. A critical success gives the most, a "
    "failure only bandages, and a critical one costs {botched} HP. A success stops bleeding. "
    "TL is {tl} unless `tl=` gives it.",
    "B424",
    "reading",
    unskilled=Number(4),
    least=Number(1),
    botched=Number(2),
    tl=Number(3, 0, 12),
)

# From each tech level up: what is added to the die, and the minutes that it takes.
_BY_TECH_LEVEL = {0: (-4, 30), 2: (-3, 30), 4: (-2, 30), 5: (-2, 20), 6: (-1, 20), 8: (0, 10), 9: (1, 10)}


def _check(r: Referee, who: str, patient: Fighter, rule: Rule, already: tuple[str, ...]) -> None:
    if r.stack:
        r.stop(PENDING, "A decision must be answered first.")
    if r[who].status in ("unconscious", "dead"):
        r.refuse(UNABLE, f"{who} is {r[who].status}.")
    if patient.status == "dead":
        r.stop(TENDING, f"{patient.name} is dead.")
    if not r.applies(rule):
        r.stop(rule, "With that rule set aside there is nothing to do.")
    if is_fought(r.state):
        r.refuse(TENDING, "That takes minutes, and the fight is still on.")
    if patient.tended in already:
        r.refuse(TENDING, f"{patient.name}'s wounds have been tended already.")


@handles(Bandage)
def bandage(r: Referee, command: Bandage) -> None:
    _check(r, command.who, r[command.patient], BANDAGE, ("bandage", "first-aid"))
    r.emit(Tended(command.who, command.patient, "bandage", 1, rule=BANDAGE.id))
    mend(r, command.patient, BANDAGE[r.state].hp, BANDAGE)


def _skill(state: State, medic: Fighter) -> Score:
    """A sheet may give it a tech level or a specialty."""
    if levels := [level for skill, level in medic.skills.items() if skill.startswith("first-aid")]:
        return Score("First Aid", max(levels))
    return Score("First Aid", medic.sheet.iq, (AID(-AID[state].unskilled, "by default from IQ"),))


@handles(FirstAid)
def first_aid(r: Referee, command: FirstAid) -> None:
    who, patient, numbers = command.who, r[command.patient], AID[r.state]
    _check(r, who, patient, AID, ("first-aid",))
    level = numbers.tl if command.tl is None else command.tl
    adds, minutes = _BY_TECH_LEVEL[max(least for least in _BY_TECH_LEVEL if least <= level)]
    r.emit(Tended(who, patient.name, "first-aid", minutes, rule=AID.id))
    rolled = r.roll(who, FIRST_AID, _skill(r.state, r[who]), AID, optional=True)
    bandaging = BANDAGE[r.state].hp
    if rolled.succeeded:
        for bleeding in borne(patient, "bleeding"):
            relieve(r, patient.name, bleeding)
        modifiers = (AID(adds, f"TL{level}"),)
        hp = 6 + adds if rolled.critical else r.amount(who, HEALING, "First Aid", AID, 1, modifiers)
        mend(r, patient.name, max(numbers.least, hp) - (bandaging if patient.tended else 0), AID)
    elif rolled.critical:
        injure(r, patient.name, numbers.botched, AID)
    elif not patient.tended:
        mend(r, patient.name, bandaging, BANDAGE)


@hooks.after(Injured)
def _reopen(r: Referee, injured: Injured) -> None:
    if r[injured.who].tended and injured.hp and injured.rule != AID.id:
        r.emit(WoundsReopened(injured.who))
