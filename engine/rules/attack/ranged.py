"""Throwing and shooting: range, Aim, quick-shooting and many missiles at once."""

from collections.abc import Iterator

from fightlog.engine.commands.base import MAX_COUNT
from fightlog.engine.commands.combat import Aim, Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.attack import attack_options, shotguns
from fightlog.engine.rules.attack.attack_maneuvers import ALL_OUT, ON_THE_MOVE
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.battlefield import is_close, target_of
from fightlog.engine.rules.basics.fighters import hindrances
from fightlog.engine.rules.basics.letting_go import lose
from fightlog.engine.rules.basics.traits import check_option, level_of
from fightlog.engine.rules.movement import postures, walking
from fightlog.engine.rules.readiness import fast_draw, loading
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import Aimed, AimLost
from fightlog.events.copying import but
from fightlog.events.frames import Draw, Step, Strike
from fightlog.events.gear import Ranged
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import ItemVanished, ShotsFired, WeaponLoaded
from fightlog.projections.state import Fighter, Item, State

RANGE = rule(
    "ranged.range",
    "Range, plus the target's speed if over {slow}, sets the penalty, and its size adds. Half damage "
    "from 1/2D.",
    "B550",
    slow=Number(10),
)
FRONT = rule("ranged.front", "A ranged attack goes into the front arc.", "B389")
BULK = rule(
    "ranged.bulk", "In close combat a ranged attack takes the weapon's Bulk, and no range penalty.", "B391"
)
AIM = rule(
    "aim.one-foe",
    "Aim gives Accuracy against one foe, and +1 for each further turn, up to +{most}.",
    "B364",
    most=Number(2),
)
AIM_LOST = rule("aim.lost", "Defending spoils an Aim.", "B364")
HEROIC = rule(
    "aim.heroic",
    "A Heroic Archer has Accuracy without aiming, +1 a turn of Aim up to +{most}, and no Bulk on the move.",
    "MA45",
    most=Number(2),
)
QUICK = rule(
    "ranged.quick-shooting",
    "With an arrow in hand, two rolls at -{penalty} draw and shoot in one turn: -{talented} for a master or "
    "Heroic Archer, -{both} for both. The realistic option is a further -{in_combat}.",
    "MA119",
    penalty=Number(6),
    talented=Number(3),
    both=Number(1),
    in_combat=Number(4),
)
TWO_ARROWS = rule(
    "ranged.two-arrows",
    "Two arrows at once are two shots, each at -{penalty}.",
    "MA83",
    "reading",
    penalty=Number(4),
)
BOTH_HANDS = rule(
    "ranged.both-hands",
    "Throwing from both hands in one turn is a further -{penalty} on each.",
    "MA120",
    penalty=Number(4),
)
VOLLEY = rule("ranged.rapid-strike", "A thrown Rapid Strike takes the usual penalty on every throw.", "MA120")
RAPID_FIRE = rule(
    "ranged.rapid-fire", "Many shots are one roll, with a bonus, and a hit per full Recoil of margin.", "B373"
)
HANDFUL = rule(
    "ranged.handful",
    "A thrown handful has no Accuracy, Recoil {recoil}, Bulk -{bulk}, and less range and damage: "
    "less again with more than {few}.",
    "MA120",
    recoil=Number(2, 1),
    bulk=Number(2),
    few=Number(4),
)
RATED = rule("ranged.rated-st", "A bow with a rated ST has that ST's damage and range in any hands.", "B270")
MINIMUM = rule("ranged.minimum", "A weapon with a minimum range cannot attack anything nearer.", "B281")

_QUICK = option("quick-shooting", QUICK, "Quick-shooting bows", ranged=True)
_REALISTIC = option("realistic-quick-shooting", QUICK, "Quick-shooting is harder in combat", "off")
_TWO_ARROWS = option("two-arrows", TWO_ARROWS, "Two arrows at once", ranged=True)
_VOLLEY = option("thrown-rapid-strike", VOLLEY, "Rapid Strike with thrown weapons", ranged=True)
_HANDFUL = option("rapid-fire", HANDFUL, "Rapid Fire with thrown weapons", ranged=True)

MAPLESS_YARDS = 2
_STEPS = (3, 5, 7, 10, 15, 20)
_BURSTS = (5, 9, 13, 17, 25, 50, 100)


def range_penalty(yards: int) -> int:
    penalty = 0
    limit = 2
    while yards > limit:
        limit = _STEPS[penalty % 6] * 10 ** (penalty // 6)
        penalty += 1
    return -penalty


@handles(Aim)
def aim(r: Referee, command: Aim) -> None:
    who, target = command.who, target_of(r, command.who, command.target)
    held = [wielding.find(r, who, command.with_)] if command.with_ else r.state.held_by(r[who])
    held = [item for item in held if any(mode.ranged for mode in item.gear.modes)]
    if not held:
        r.stop(AIM, f"{who} holds nothing to aim.")
    # One Aim serves all that is thrown, so only a weapon that shoots need be named.
    shooters = [item for item in held if loading.magazine(item.gear)]
    item = wielding.only_one(held if shooters else held[:1], f"Which weapon does {who} aim?")
    wielding.check_ready(r, who, item)
    if loading.magazine(item.gear) and not item.loaded:
        r.refuse(loading.LOADING, f"{who}'s {item.title} must be loaded before it is aimed.")
    walk, before = walking.step_for(r, command), r[who].last.aim
    take_maneuver(r, who, "aim")
    steady = before is not None and (before.target, before.item) == (target.name, item.id)
    r.impose(Aimed(who, item.id, target.name, before.seconds + 1 if before and steady else 1, rule=AIM.id))
    perform(r, who, *walk)


def spoil_aim(r: Referee, who: str) -> None:
    """Last turn's Aim is still live during the fighter's own turn, and through a Wait."""
    fighter = r[who]
    yet_to_shoot = r.state.turn == who or fighter.turn.wait
    if fighter.turn.aim or (fighter.last.aim and yet_to_shoot):
        r.impose(AimLost(who, rule=AIM_LOST.id))


def two_arrows(r: Referee, command: Attack, strikes: list[Strike]) -> list[Strike]:
    first = strikes[0]
    if (
        command.kind != "shoot"
        or first.shots == 1
        or not armory.is_bow(wielding.item_of(r.state, first.item).gear)
    ):
        return strikes
    check_option(r, _TWO_ARROWS, r[command.who], r.item(first.item))
    arrows = len(loading.arrows_in_hand(r.state, r[command.who]))
    if first.shots != 2 or arrows < 2:
        r.refuse(TWO_ARROWS, f"A bow shoots at most two arrows, both in hand. {command.who} holds {arrows}.")
    return [but(first, shots=1, options=(*first.options, "two-arrows"))] * 2


def one_each(r: Referee, who: str, strikes: list[Strike]) -> list[Step]:
    """Give each throw a weapon of its own, Fast-Drawn on the way if too few are in hand."""
    steps: list[Step] = []
    used: list[Item] = []
    for strike in strikes:
        if strike.kind != "throw" or r.item(strike.item).gear.natural:
            if strike.kind == "throw" and r.item(strike.item).gear.conjured and strikes.count(strike) > 1:
                r.stop(VOLLEY, f"{who} has only one {r.item(strike.item).title} to throw.")
            steps.append(strike)
            continue
        first = r.item(strike.item)
        left = [
            i
            for i in wielding.named(r.state, r[who], first.name)
            if i not in used and (i.hands or i.state == "stowed")
        ]
        left.sort(key=lambda item: f"{item.hands}-hand" not in strike.options)
        if not used or not left:
            wielding.check_ready(r, who, first)
        if not left:
            r.stop(VOLLEY, f"{who} has only {len(used)} of the {first.title} to throw.")
        if not left[0].hands:
            fast_draw.skill_for(r, r[who], left[0], used[-1].hands or "main")
            steps.append(Draw((left[0].id,), used[-1].hands or "main"))
        used.append(left[0])
        steps.append(but(strike, item=left[0].id))
    if {"main", "off"} <= {item.hands for item in used}:
        return [but(s, options=(*s.options, "both-hands")) if isinstance(s, Strike) else s for s in steps]
    return steps


def figures(state: State, attempt: Attempt) -> Ranged:
    """The mode's figures, as changed by throwing a handful, with ranges in yards."""
    ranged, shots = attempt.mode.ranged or Ranged(), attempt.strike.shots
    scale = attempt.attacker.sheet.st if ranged.by_st else 1.0
    if ranged.by_st and attempt.mode.st:
        scale = min(scale, 3 * attempt.mode.st)
    if ranged.by_st and ranged.rated_st:
        scale = ranged.rated_st
    if ranged.thrown and shots > 1:
        handful = HANDFUL[state]
        scale *= 2 / 3 if shots <= handful.few else 1 / 3
        ranged = but(ranged, acc=0, rcl=handful.recoil, bulk=-handful.bulk, rof=shots)
    return but(ranged, half=round(ranged.half * scale, 3), far=round(ranged.far * scale, 3))


def yards_of(attempt: Attempt) -> int:
    return MAPLESS_YARDS if attempt.yards is None else attempt.yards


def _missiles(r: Referee, attempt: Attempt) -> list[Item]:
    alike = [
        i
        for i in r.state.held_by(attempt.attacker)
        if i.name == attempt.item.name and i.hands == attempt.item.hands
    ]
    return [attempt.item, *(item for item in alike if item.id != attempt.item.id)][: attempt.strike.shots]


def is_quick(state: State, attempt: Attempt) -> bool:
    """Whether the shot starts from a missile in hand and an undrawn weapon."""
    item = attempt.item
    if (
        attempt.strike.kind != "shoot"
        or item.loaded
        or armory.family(attempt.mode.skill) not in loading.HAND_DRAWN
    ):
        return False
    return bool(loading.arrows_in_hand(state, attempt.attacker) if armory.is_bow(item.gear) else item.loading)


def _is_heroic(r: Referee, attempt: Attempt) -> bool:
    is_archer = level_of(r.state, attempt.attacker, "heroic-archer") > 0
    return is_archer and armory.is_bow(attempt.item.gear) and r.applies(HEROIC)


def check(r: Referee, attempt: Attempt) -> None:
    fighter, item, strike = attempt.attacker, attempt.item, attempt.strike
    ranged = figures(r.state, attempt)
    who, yards = fighter.name, yards_of(attempt)
    if ranged.far and yards > ranged.far:
        r.refuse(
            RANGE, f"{strike.target} is {yards} yards away, and the {item.title} carries {ranged.far:g}."
        )
    if attempt.yards is not None and yards < ranged.min_range:
        r.refuse(
            MINIMUM, f"{strike.target} is {yards} yards away, and the {item.title} needs {ranged.min_range}."
        )
    elif attempt.yards is None and yards < ranged.min_range:
        r.refuse(MINIMUM, f"The {item.title} needs {ranged.min_range} yards. Say how far with range=.")
    if attempt.wild:
        r.refuse(FRONT, f"{strike.target} is not in front of {who}. Turn with facing=.")
    if ranged.thrown:
        if strike.rapid:
            check_option(r, _VOLLEY, fighter, item)
        if strike.shots > 1:
            check_option(r, _HANDFUL, fighter, item)
            most = wielding.handful_weight(r.state, fighter, item)
            if len(_missiles(r, attempt)) < strike.shots or round(item.gear.weight * strike.shots, 3) > most:
                r.refuse(
                    HANDFUL, f"A handful must all be in one hand, and weigh at most {most:g} lb for {who}."
                )
        return
    if strike.rapid:
        r.refuse(attack_options.SCOPE, "A Rapid Strike is made in melee or with thrown weapons.")
    if armory.is_bow(item.gear) and item.hands != "both":
        r.refuse(wielding.ONE_HAND, f"Shooting the {item.title} takes both hands.")
    if strike.shots > max(1, ranged.rof):
        r.refuse(RAPID_FIRE, f"The {item.title} fires at most {ranged.rof} a turn.")
    if is_quick(r.state, attempt):
        check_option(r, _QUICK, fighter, item)
        if fighter.turn.maneuver == "move-and-attack" and not _is_heroic(r, attempt):
            r.refuse(QUICK, "Only a Heroic Archer can quick-shoot on the move.")
    elif ranged.shots and item.loaded < strike.shots and not item.gear.natural:
        held = f"holds {item.loaded}" if item.loaded else "is not loaded"
        r.refuse(loading.LOADING, f"{who}'s {item.title} {held}. `ready {item.name}` loads it.")


def _haste(r: Referee, attempt: Attempt) -> list[Modifier]:
    master = wielding.is_master(r.state, attempt.attacker, attempt.item, attempt.mode)
    talents = _is_heroic(r, attempt) + master
    return [
        QUICK(-QUICK[r.state][("penalty", "talented", "both")[talents]], "quick-shooting"),
        QUICK(-QUICK[r.state].in_combat if _REALISTIC.on(r.state) else 0, "in combat"),
    ]


def draw_quickly(r: Referee, attempt: Attempt) -> bool:
    """The first roll of quick-shooting. Whether the shot follows."""
    fighter, item = attempt.attacker, attempt.item
    all_out = ALL_OUT(
        ALL_OUT[r.state].ranged * (fighter.turn.maneuver == "all-out"), "All-Out Attack (Determined)"
    )
    score = wielding.handling(r, fighter, item, attempt.mode)
    score = score.plus([*_haste(r, attempt), all_out, *hindrances(r.state, fighter)])
    rolled = r.roll(fighter.name, "draw-bow", score, QUICK, optional=True)
    if rolled.outcome == "critical failure":
        for dropped in (item, *loading.arrows_in_hand(r.state, fighter)):
            lose(r, fighter.name, dropped, "fumbled", QUICK)
    else:
        r.emit(WeaponLoaded(fighter.name, item.id, 1, rule=QUICK.id))
    return rolled.succeeded


def to_hit(r: Referee, attempt: Attempt) -> Iterator[Modifier]:
    fighter, target, strike = attempt.attacker, attempt.target, attempt.strike
    ranged = figures(r.state, attempt)
    heroic, moving = _is_heroic(r, attempt), fighter.turn.maneuver == "move-and-attack"
    close = is_close(r.state, fighter)
    if close:
        yield BULK(0 if heroic else ranged.bulk, "Bulk, in close combat")
    if not close or attempt.yards:
        speed = _speed_of(target) if strike.speed is None else strike.speed
        ignored = strike.speed and speed <= RANGE[r.state].slow
        speed = speed if speed > RANGE[r.state].slow else 0
        label = f"{yards_of(attempt)} yards" + (f", speed {speed}" if speed else "")
        label += f", speed {strike.speed} is too slow to count" if ignored else ""
        yield RANGE(range_penalty(yards_of(attempt) + speed), label)
    yield RANGE(target.sheet.sm, "size")
    yield postures.to_be_shot(r.state, target.posture)
    if moving and not heroic:
        yield ON_THE_MOVE(min(-ON_THE_MOVE[r.state].ranged, 0 if close else ranged.bulk), "Move and Attack")
    elif not moving:
        yield from _accuracy(r.state, attempt, ranged.acc, heroic and not close)
    if "quick" in strike.options:
        yield from _haste(r, attempt)
    yield TWO_ARROWS(-TWO_ARROWS[r.state].penalty * ("two-arrows" in strike.options), "two arrows at once")
    yield BOTH_HANDS(
        -BOTH_HANDS[r.state].penalty * ("both-hands" in strike.options), "throwing with both hands"
    )
    shots = strike.shots * shotguns.spread(r, ranged, yards_of(attempt))
    yield RAPID_FIRE(sum(shots >= least for least in _BURSTS), f"{shots} shots")


def hits_by(r: Referee, attempt: Attempt, margin: int) -> int:
    ranged = figures(r.state, attempt)
    pellets = shotguns.spread(r, ranged, yards_of(attempt))
    recoil = 1 if pellets > 1 else max(1, ranged.rcl)
    return min(attempt.strike.shots * pellets, 1 + max(0, margin) // recoil, MAX_COUNT)


def clump(r: Referee, attempt: Attempt) -> int:
    return shotguns.clump(r, figures(r.state, attempt), yards_of(attempt)) if attempt.mode.ranged else 1


def _speed_of(target: Fighter) -> int:
    """The yards covered in the target's last turn, if that was more than a step."""
    runs = target.turn.maneuver in ("move", "move-and-attack", "all-out", "all-out-defense")
    return target.turn.moved if runs and target.turn.moved > 1 else 0


def _seconds_aimed(state: State, attempt: Attempt) -> int:
    aim = attempt.attacker.last.aim
    if aim is None or aim.target != attempt.target.name:
        return 0
    any_throw = attempt.strike.kind == "throw" and not loading.magazine(state.items[aim.item].gear)
    return aim.seconds if any_throw or aim.item == attempt.item.id else 0


def _accuracy(state: State, attempt: Attempt, acc: int, heroic: bool) -> Iterator[Modifier]:
    seconds = _seconds_aimed(state, attempt)
    if heroic:
        yield HEROIC(acc, "Accuracy")
        yield HEROIC(min(HEROIC[state].most, seconds), "aiming")
    elif seconds:
        yield AIM(acc, "Accuracy")
        yield AIM(min(AIM[state].most, seconds - 1), f"{seconds} turns of Aim")


@hooks.TO_DAMAGE.attach(place=-10)
def weaker_handful(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    if attempt.strike.kind == "throw" and attempt.mode.ranged and attempt.strike.shots > 1:
        yield HANDFUL(-dice * (1 if attempt.strike.shots <= HANDFUL[state].few else 2), "a handful")


def let_fly(r: Referee, attempt: Attempt, *, more_to_come: bool) -> None:
    """What leaves the hand lands by the target."""
    who, item, at = attempt.attacker.name, r.item(attempt.item.id), attempt.target.at
    if item.gear.conjured:
        r.emit(ItemVanished(who, item.id))
    elif attempt.strike.kind == "throw" and not item.gear.natural:
        for missile in _missiles(r, attempt):
            lose(r, who, missile, "thrown", at=at)
    elif not item.gear.natural and figures(r.state, attempt).shots:
        arrows = loading.arrows_in_hand(r.state, r[who]) if armory.is_bow(item.gear) else []
        # The first of two arrows leaves the bow drawn for the second.
        twin = more_to_come and "two-arrows" in attempt.strike.options
        r.emit(ShotsFired(who, item.id, item.loaded if twin else max(0, item.loaded - attempt.strike.shots)))
        for arrow in arrows[:1]:
            lose(r, who, arrow, "shot", at=at)
