"""Darkness, the eyes that pierce it, and foes who cannot be seen at all."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import ActiveDefense, Block, Parry
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule, setting
from fightlog.engine.rules.attack.attack_options import RANGED
from fightlog.engine.rules.basics.fighters import hold_between
from fightlog.engine.rules.basics.traits import level_of
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.sight import FoeNotFound
from fightlog.events.words import Defense
from fightlog.projections.state import Fighter, State

DARKNESS = rule(
    "sight.darkness",
    "`set darkness` takes 1 to 9 off attacks, or {torch} by torch. Night Vision cancels {night} a level, "
    "short of total darkness. Dark Vision cancels all, and so does Infravision unless the foe is `cold` or "
    "has No Body Heat.",
    "B394",
    torch=Number(3, 0, 9),
    night=Number(1),
)
UNSEEN = rule(
    "sight.unseen",
    "An attack on an unseen foe needs Hearing-{hearing}, and hits at random: -{blind} if `blind` or in total "
    "darkness, -{used_to_it} with Blindness, -{invisible} if the foe is `invisible`. If the foe is "
    "`located` or in a hold with you, it is -{located} with no Hearing roll.",
    "B394",
    hearing=Number(2),
    blind=Number(10),
    used_to_it=Number(6),
    invisible=Number(6),
    located=Number(4),
)
UNSEEN_ATTACKER = rule(
    "sight.unseen-attacker",
    "Against an unseen foe defenses are -{penalty}, and a parry or block needs Hearing-{hearing}. Someone "
    "`unaware` has none.",
    "B394",
    penalty=Number(4),
    hearing=Number(2),
)

_TOTAL = 10
_LEVEL = setting(
    "darkness",
    "off",
    "How dark it is: the penalty, where 10 is total.",
    ("off", "torch", "total", *map(str, range(_TOTAL + 1))),
    of=DARKNESS,
)


@hooks.TRAITS.attach()
def senses() -> tuple[str, ...]:
    eyes = ("night-vision", "dark-vision", "infravision", "blindness", "see-invisible")
    return (*eyes, "invisibility", "no-body-heat", "acute-hearing")


def _darkness(state: State) -> int:
    level = _LEVEL.of(state)
    if level == "off" or DARKNESS.id in state.rules_off:
        return 0
    return DARKNESS[state].torch if level == "torch" else _TOTAL if level == "total" else int(level)


def _pierced_by(state: State, fighter: Fighter, other: Fighter) -> str:
    if level_of(state, fighter, "dark-vision"):
        return "Dark Vision"
    cold = "cold" in other.conditions or level_of(state, other, "no-body-heat")
    return "Infravision" if level_of(state, fighter, "infravision") and not cold else ""


def why_unseen(state: State, fighter: Fighter, other: Fighter) -> tuple[str, str] | None:
    """The name of the penalty, and its label."""
    if level_of(state, fighter, "blindness"):
        return "used_to_it", "Blindness"
    if "blind" in fighter.conditions:
        return "blind", "blind"
    if _darkness(state) == _TOTAL and not _pierced_by(state, fighter, other):
        return "blind", "total darkness"
    invisible = "invisible" in other.conditions or level_of(state, other, "invisibility")
    return (
        ("invisible", "invisible foe")
        if invisible and not level_of(state, fighter, "see-invisible")
        else None
    )


def _is_located(state: State, fighter: Fighter, other: Fighter) -> bool:
    holds = hold_between(state, fighter.name, other.name) or hold_between(state, other.name, fighter.name)
    return "located" in other.conditions or holds is not None


def _hears(r: Referee, fighter: Fighter, penalty: Modifier) -> bool:
    acute = Modifier(level_of(r.state, fighter, "acute-hearing"), "Acute Hearing", penalty.rule)
    rule = UNSEEN if penalty.rule == UNSEEN.id else UNSEEN_ATTACKER
    with r.incidentally():
        return r.roll(
            fighter.name, "hearing", Score("Hearing", fighter.sheet.per, (penalty, acute)), rule
        ).succeeded


@hooks.TO_HIT.attach(place=52)
def hard_to_see(state: State, attempt: Attempt) -> Iterator[Modifier]:
    fighter, target = attempt.attacker, attempt.target
    if sum(part.endswith("eye") for part in fighter.crippled) > 1:
        return  # That already costs all that blindness does.
    if unseen := why_unseen(state, fighter, target):
        name, label = ("located", "unseen, but located") if _is_located(state, fighter, target) else unseen
        yield UNSEEN(-UNSEEN[state][name], label)
    elif dark := _darkness(state):
        night = level_of(state, fighter, "night-vision") * DARKNESS[state].night
        sense = _pierced_by(state, fighter, target)
        yield DARKNESS(-dark, "darkness")
        yield DARKNESS(dark if sense else min(dark, night), sense or "Night Vision")


@hooks.CHECKED.attach(place=49)
def check_no_aim(r: Referee, attempt: Attempt) -> None:
    fighter, target = attempt.attacker, attempt.target
    if attempt.strike.location not in ("torso", "random") and why_unseen(r.state, fighter, target):
        r.refuse(UNSEEN, f"{fighter.name} cannot see {target.name}, and so cannot choose where to hit.")


@hooks.SEEKING.attach()
def find_by_ear(r: Referee, attempt: Attempt) -> Attempt | None:
    fighter, target, strike = attempt.attacker, attempt.target, attempt.strike
    if not why_unseen(r.state, fighter, target) or not r.applies(UNSEEN):
        return attempt
    penalty = Modifier(-UNSEEN[r.state].hearing, "to find a foe", UNSEEN.id)
    if not _is_located(r.state, fighter, target) and not _hears(r, fighter, penalty):
        r.emit(FoeNotFound(fighter.name, target.name, rule=UNSEEN.id))
        return None
    return (
        but(attempt, strike=but(strike, location="random")) if strike.kind in ("melee", *RANGED) else attempt
    )


@hooks.THROWN.attach(place=1)
def listen_for_the_blow(r: Referee, attempt: Attempt, rolled: SuccessRolled, hit: Hit | None) -> Hit | None:
    target = attempt.target
    if hit is None or hit.critical or not why_unseen(r.state, target, attempt.attacker):
        return hit
    if target.status != "fighting" or "unaware" in target.conditions or not r.applies(UNSEEN_ATTACKER):
        return hit
    penalty = Modifier(-UNSEEN_ATTACKER[r.state].hearing, "to place a blow", UNSEEN_ATTACKER.id)
    return hit if _hears(r, target, penalty) else but(hit, nature=(*hit.nature, "unheard"))


@hooks.DEFENDING.attach()
def check_is_aware(r: Referee, fighter: Fighter, hit: Hit | None) -> None:
    if "unaware" in fighter.conditions:
        r.refuse(UNSEEN_ATTACKER, f"{fighter.name} is unaware of the attack.")


@hooks.GUARDING.attach(place=-100)
def check_was_heard(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    if "unheard" in hit.nature and isinstance(command, Parry | Block):
        r.refuse(UNSEEN_ATTACKER, f"{command.who} neither saw nor heard it coming, and can only dodge.")


@hooks.TO_MEET.attach(place=50)
def against_the_unseen(
    state: State, fighter: Fighter, defense: Defense, hit: Hit | None
) -> Iterator[Modifier]:
    if hit and why_unseen(state, fighter, state.fighters[hit.attacker]):
        yield UNSEEN_ATTACKER(-UNSEEN_ATTACKER[state].penalty, "unseen attacker")
