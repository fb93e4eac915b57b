"""The attacking maneuvers and the options that go on an attack: what each forbids, gives and costs."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import option, rule
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury import fatigue
from fightlog.engine.rules.readiness import grips
from fightlog.events.frames import Strike
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, Item, State

ALL_OUT = rule(
    "attack.all-out", "All-Out Attack: +4 (ranged +1), two attacks, a feint first or more damage.", "B365"
)
LONG = rule(
    "attack.long", "All-Out Attack (Long): a yard more reach, weaker swings, perhaps a crouch.", "MA97"
)
COMMITTED = rule(
    "attack.committed", "Committed Attack: +2 to hit or +1 damage, and a second step at -2.", "MA99"
)
DEFENSIVE = rule(
    "attack.defensive", "Defensive Attack: -2 damage or -1 per die, for +1 to one defense.", "MA100"
)
ON_THE_MOVE = rule(
    "attack.move-and-attack", "Move and Attack: melee at -4 and at most 9; ranged at -2 or Bulk.", "B365"
)
DECEPTIVE = rule(
    "option.deceptive", "Deceptive Attack: -2 to hit per -1 to the defense, down to skill 10.", "B369"
)
TELEGRAPHIC = rule(
    "option.telegraphic", "Telegraphic Attack: +4 to hit, +2 to the defense, and not Deceptive.", "MA113"
)
RAPID = rule(
    "option.rapid-strike", "Rapid Strike: -6 on each attack per one added, halved for a master.", "B370"
)
TIP_SLASH = rule(
    "option.tip-slash", "Tip Slash: an impaling thrust's damage -2, cutting, at full reach.", "MA113"
)
CHINKS = rule("option.chinks", "Chinks in armor are -8 on the torso and -10 elsewhere, and halve DR.", "B400")
BUTT = rule(
    "option.butt-strike", "From a Reversed Grip, the butt strikes at reach 1 for crushing damage.", "MA112"
)
SCOPE = rule(
    "option.scope",
    "A melee option goes with any attacking maneuver or feint, but not a ranged attack.",
    "MA109",
)

_MANEUVERS = {
    "committed": option("committed-attack", COMMITTED, "Committed Attack"),
    "defensive": option("defensive-attack", DEFENSIVE, "Defensive Attack"),
}
_LONG = option("all-out-long", LONG, "All-Out Attack (Long)")
_RAPID = option("rapid-strike", RAPID, "Rapid Strike")
_DECEPTIVE = option("deceptive-attack", DECEPTIVE, "Deceptive Attack")
_STRONGER = option(
    "committed-per-dice", COMMITTED, "Committed Attack (Strong) gives +1 per two full dice", "off"
)
_FLAGS = {
    "telegraphic": option("telegraphic-attack", TELEGRAPHIC, "Telegraphic Attack"),
    "tip-slash": option("tip-slash", TIP_SLASH, "Tip Slash"),
    "chinks": option("chinks", CHINKS, "Aiming at chinks in armor"),
}
FLAGS = (
    *_FLAGS,
    "wild-swing",
    "butt",
    "mighty",
    "flurry",
    "great-lunge",
    "heroic-charge",
    "sprawl",
    "stop-hit",
)
_MELEE_ONLY = {"telegraphic", "tip-slash", "butt", "mighty", "great-lunge", "heroic-charge"}
RANGED = ("throw", "shoot")
RULE_OF = {"all-out": ALL_OUT, "committed": COMMITTED, "defensive": DEFENSIVE, "move-and-attack": ON_THE_MOVE}


def flags_of(command: Attack) -> tuple[str, ...]:
    return tuple([flag for flag in FLAGS if getattr(command, flag.replace("-", "_"))])


def maneuver_of(r: Referee, command: Attack) -> tuple[str, str]:
    """The maneuver, and its option, which is empty where the flag was bare."""
    given = {
        "all-out": command.all_out,
        "committed": command.committed,
        "defensive": command.defensive,
        "move-and-attack": "yes" if command.move_and_attack else None,
    }
    chosen = [(name, "" if value == "yes" else value) for name, value in given.items() if value]
    if len(chosen) > 1:
        r.stop(SCOPE, f"One maneuver at a time, not {' and '.join(name for name, _ in chosen)}.")
    maneuver, choice = chosen[0] if chosen else ("feint" if command.kind == "feint" else "attack", "")
    fighter = r[command.who]
    if maneuver in _MANEUVERS:
        check_option(r, _MANEUVERS[maneuver], fighter)
    if choice == "long":
        check_option(r, _LONG, fighter)
    if command.kind in RANGED and (
        maneuver in _MANEUVERS or (maneuver == "all-out" and choice not in ("", "determined"))
    ):
        r.refuse(SCOPE, "A ranged attack is an Attack, a Move and Attack or all-out=determined.")
    if command.crouch and choice != "long":
        r.refuse(LONG, "The ending crouch belongs to all-out=long.")
    return maneuver, choice


def check(r: Referee, fighter: Fighter, strike: Strike, item: Item, mode: Mode) -> None:
    flags, turn = strike.options, fighter.turn
    for flag in flags:
        if flag in _FLAGS:
            check_option(r, _FLAGS[flag], fighter)
        elif flag in fatigue.OFFENSIVE:
            fatigue.check_effort(r, fighter.name, flag, flags)
    melee_only = _MELEE_ONLY.intersection(flags)
    if strike.kind in RANGED and (melee_only or strike.deceptive):
        r.refuse(SCOPE, f"{min(melee_only, default='deceptive')} is for melee attacks.")
    if strike.deceptive:
        check_option(r, _DECEPTIVE, fighter)
        if "telegraphic" in flags:
            r.refuse(TELEGRAPHIC, "An attack cannot be both Telegraphic and Deceptive.")
    if strike.rapid and strike.kind not in RANGED:
        check_option(r, _RAPID, fighter)
    if "tip-slash" in flags and (
        mode.damage.base != "thr" or mode.damage.type != "imp" or item.blunted or item.half_sword
    ):
        r.refuse(TIP_SLASH, f"A Tip Slash needs an impaling thrust, and room to swing the {item.title}.")
    if "butt" in flags and item.grip != "reversed":
        r.refuse(BUTT, "A butt strike is made from a Reversed Grip.")
    if "chinks" in flags and (mode.damage.type in ("cr", "cut") or {"tip-slash", "butt"} & set(flags)):
        r.refuse(CHINKS, "Only a point or a beam finds chinks in armor.")
    if "mighty" in flags and turn.maneuver != "attack":
        r.refuse(fatigue.MIGHTY, "Mighty Blows goes only with a plain Attack.")
    if "flurry" in flags and (not strike.rapid or turn.maneuver == "move-and-attack"):
        r.refuse(fatigue.FLURRY, "Flurry of Blows goes with a Rapid Strike, and not on the move.")
    if "heroic-charge" in flags and turn.maneuver != "move-and-attack":
        r.refuse(fatigue.CHARGE, "Heroic Charge goes with a Move and Attack.")
    if "great-lunge" in flags and turn.maneuver not in ("attack", "committed", "move-and-attack"):
        r.refuse(fatigue.GREAT_LUNGE, "Great Lunge goes with an Attack, Committed Attack or Move and Attack.")
    if is_long(fighter, strike) and item.grip == "defensive":
        r.refuse(LONG, "A Defensive Grip cannot stretch to a Long attack.")


def is_long(fighter: Fighter, strike: Strike) -> bool:
    return fighter.turn.option == "long" or "great-lunge" in strike.options


def is_charging(fighter: Fighter, strike: Strike) -> bool:
    """Whether the melee penalty and cap of Move and Attack apply."""
    moving = fighter.turn.maneuver == "move-and-attack"
    return moving and strike.kind not in RANGED and "heroic-charge" not in strike.options


def to_hit(state: State, fighter: Fighter, strike: Strike, item: Item, mode: Mode) -> Iterator[Modifier]:
    turn = fighter.turn
    if (turn.maneuver, turn.option) == ("all-out", "determined"):
        yield ALL_OUT(1 if strike.kind in RANGED else 4, "All-Out Attack (Determined)")
    if (turn.maneuver, turn.option) == ("committed", "determined"):
        yield COMMITTED(2, "Committed Attack (Determined)")
    if "two-steps" in strike.options:
        yield COMMITTED(-2, "two steps")
    if is_charging(fighter, strike):
        yield ON_THE_MOVE(-4, "Move and Attack")
    if "telegraphic" in strike.options:
        yield TELEGRAPHIC(4, "Telegraphic Attack")
    if strike.deceptive:
        yield DECEPTIVE(-2 * strike.deceptive, "Deceptive Attack")
    if strike.rapid:
        full = 6 * (strike.rapid - 1)
        left = full // 2 if wielding.is_master(state, fighter, item, mode) else full
        yield RAPID(-left, f"Rapid Strike of {strike.rapid}" + (", as a master" if left < full else ""))
        if "flurry" in strike.options:
            yield fatigue.FLURRY(left - left // 2, "Flurry of Blows")


def to_damage(
    state: State, fighter: Fighter, strike: Strike, swung: bool, dice: int, by_st: bool
) -> Iterator[Modifier]:
    turn = fighter.turn
    if by_st and (turn.maneuver, turn.option) == ("all-out", "strong"):
        yield ALL_OUT(max(2, dice), "All-Out Attack (Strong)")
    if by_st and (turn.maneuver, turn.option) == ("committed", "strong"):
        yield COMMITTED(max(1, dice // 2) if _STRONGER.on(state) else 1, "Committed Attack (Strong)")
    form = techniques.technique_for(state, strike.technique, turn.maneuver)
    if turn.maneuver == "committed" and form and form.exclusive and form.adds > 0 and _STRONGER.on(state):
        yield COMMITTED(max(0, dice // 2 - form.adds), f"{form.name}, per two dice")
    if by_st and "mighty" in strike.options:
        yield fatigue.MIGHTY(max(2, dice), "Mighty Blows")
    if turn.maneuver == "defensive":
        yield grips.weakened(DEFENSIVE, dice, "Defensive Attack")
    if swung and is_long(fighter, strike):
        yield grips.weakened(LONG, dice, "a swing at full stretch")
    if "tip-slash" in strike.options:
        yield TIP_SLASH(-2, "Tip Slash")


def to_defense(fighter: Fighter, strike: Strike) -> Iterator[Modifier]:
    yield DECEPTIVE(-strike.deceptive, "Deceptive Attack")
    if "telegraphic" in strike.options:
        yield TELEGRAPHIC(2, "Telegraphic Attack")
    if fighter.turn.maneuver == "defensive" and strike.kind in ("grab", "grapple"):
        yield DEFENSIVE(1, "a cautious grab")
