"""Rolling one attack, and what follows at once from the roll."""

from collections.abc import Callable, Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import SUCCESS, Referee, Score
from fightlog.engine.kernel.rulebook import THE_ROLL, Number, option, rule
from fightlog.engine.kernel.stack import Happening, action_of, interrupted, next_up, replan, runs, waivers_in
from fightlog.engine.rules.attack import attack_scores, carried, ranged, skill_damage, techniques
from fightlog.engine.rules.attack.attack_maneuvers import DEFENSIVE, ON_THE_MOVE
from fightlog.engine.rules.attack.attack_options import RANGED, marked
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import dexterity
from fightlog.engine.rules.basics.letting_go import CONTROL
from fightlog.engine.rules.injury import criticals, fatigue, locations
from fightlog.engine.rules.readiness import loading
from fightlog.engine.rules.readiness.skill_in_use import SWITCH
from fightlog.events.combat import AttackMade
from fightlog.events.copying import but
from fightlog.events.frames import Blow, Hit, Strike
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.weapons import SkillSwitched, WeaponUnreadied
from fightlog.projections.state import State

ATTACK = rule(
    "attack.roll",
    "An attack rolls against weapon skill. A hit can be defended, unless it is critical.",
    "B369",
    fixed=THE_ROLL,
)
FEINT = rule(
    "attack.feint",
    "A feint's margin, less the foe's, comes off their defenses against your next turn.",
    "B365",
)
STOP_THRUST = rule(
    "wait.stop-thrust",
    "A waiting thrust does +1 damage per {yards} full yards that the foe advanced.",
    "B366",
    yards=Number(2, 1),
)
SLAM = rule(
    "attack.slam",
    "Each side of a slam deals HP x yards / {per_die} dice. "
    "{overwhelming} times the other's damage knocks them down.",
    "B371",
    per_die=Number(100, 1, 1000),
    overwhelming=Number(2, 1),
)
RUNNING = option("running-defenses", ON_THE_MOVE, "Move and Attack as on MA107", "off")

# Attacks that are settled by a contest, with no roll to hit.
CONTESTS: dict[str, Callable[[Referee, Attempt], None]] = {}
# Whether another rule has rolled the attack and lined up what comes of it.
SETTLING: Hook[[Referee, Attempt], bool] = Hook()


@runs(Strike)
def run_strike(r: Referee, who: str, strike: Strike) -> None:
    attempt = prepare(r, who, strike)
    if not r.accepted:
        # A fault in a later attack is a refusal too, unless its weapon is yet to be drawn.
        for later in _strikes_left(r, who):
            if later != strike and wielding.item_of(r.state, later.item).state == "ready":
                with r.under(waivers_in(action_of(r, who), later)):
                    prepare(r, who, later)
    if interrupted(r, Happening("attacks", who, strike), strike):
        return
    with r.owing(strike.modifiers):
        if strike.kind in CONTESTS:
            announce(r, attempt)
            CONTESTS[strike.kind](r, attempt)
        elif any(settle(r, attempt) for settle in SETTLING.each(r.state)):
            return
        elif hit := roll_attack(r, attempt):
            next_up(r, who, Blow(hit))


def _strikes_left(r: Referee, who: str) -> list[Strike]:
    return [step for step in action_of(r, who).steps if isinstance(step, Strike)]


def call_off(r: Referee, who: str) -> None:
    """Give up the attacks that are left, but not a step that follows them."""
    replan(r, who, [step for step in action_of(r, who).steps if not isinstance(step, Strike)])


def prepare(r: Referee, who: str, strike: Strike) -> Attempt:
    attempt = attack_scores.attempt_of(r, who, strike)
    if attempt.mode.ranged:
        ranged.check(r, attempt)
    return attempt


def announce(r: Referee, attempt: Attempt, location: str = "torso") -> None:
    fighter, strike, item, mode = attempt.attacker, attempt.strike, attempt.item, attempt.mode
    if item.hands and mode.skill != item.skill and not mode.ranged:
        r.emit(SkillSwitched(fighter.name, item.id, mode.skill, rule=SWITCH.id))
    weak = bool(r.counted([wielding.too_weak(r, fighter, mode)]))
    name = "" if item.gear.natural else next(iter(marked(strike.options, "swing")), mode.name)
    r.emit(
        AttackMade(fighter.name, item.id, strike.target, strike.kind, name, location, strike.technique, weak)
    )


def score_for(r: Referee, attempt: Attempt, location: str) -> Score:
    if attempt.mode.ranged and not r.applies(ranged.VOLLEY):
        attempt = but(attempt, strike=but(attempt.strike, rapid=0))
    score = attack_scores.aimed(r, attempt, location)
    return score.plus(ranged.to_hit(r, attempt)) if attempt.mode.ranged else score


def roll_attack(r: Referee, attempt: Attempt) -> Hit | None:
    who, strike = attempt.attacker.name, attempt.strike
    sweeping = bool(attempt.technique and attempt.technique.sweep)
    if "doomed" in strike.options:
        announce(r, attempt)
        follow_through(r, attempt, missed=True, fumbled=True)
        return None
    if ranged.is_quick(r.state, attempt):
        strike = _mark_quick(r, who, strike)
        attempt = but(attempt, strike=strike)
        shot = r.target(score_for(r, attempt, strike.location))
        r.check_can_try(who, shot, "shoot")
        if not ranged.draw_quickly(r, attempt):
            call_off(r, who)
            return None
    for seek in hooks.SEEKING.each(r.state):
        if (found := seek(r, attempt)) is None:
            announce(r, attempt)
            follow_through(r, attempt, missed=True)
            return None
        attempt, strike = found, found.strike
    location = strike.location
    if sweeping:
        with r.incidentally():
            location = locations.random_location(r, who, strike.target) if r.dice else "torso"
    for before in hooks.STRIKING.each(r.state):
        before(r, attempt)
    score = attack_scores.capped(r, attempt, score_for(r, attempt, location))
    announce(r, attempt, location)
    opening = [each for lead in hooks.LEADING_IN.each(r.state) for each in lead(r, attempt, score)]
    if any(sure(r, attempt) for sure in hooks.SURE_HIT.each(r.state)):
        r.confirm_legal()
        blow = blow_of(r, attempt, location)
        follow_through(r, attempt)
        return but(blow, nature=(*blow.nature, "unrolled"))
    rolled = r.roll(who, "hit", score, ATTACK, optional=not sweeping)
    hit = None
    if rolled.succeeded:
        hit = _hit(r, attempt, rolled, location)
    elif _is_near_miss(r, strike, rolled, location):
        hit = _hit(r, attempt, rolled, "torso")
        hit = but(hit, nature=(*hit.nature, "near-miss"))
    if hit and opening:
        hit = but(hit, defense_modifiers=(*hit.defense_modifiers, *r.counted(opening)))
    for thrown in hooks.THROWN.each(r.state):
        hit = thrown(r, attempt, rolled, hit)
    for rolled_to_hit in hooks.ROLLED_TO_HIT.each(r.state):
        rolled_to_hit(r, attempt, rolled.succeeded)
    follow_through(r, attempt, missed=hit is None, fumbled=rolled.outcome == "critical failure")
    return hit


def _is_near_miss(r: Referee, strike: Strike, rolled: SuccessRolled, location: str) -> bool:
    near = -locations.NEAR_MISS[r.state].by <= rolled.margin < 0 and rolled.total < SUCCESS[r.state].fails
    wounds = strike.kind in ("melee", *RANGED)
    return (
        near
        and wounds
        and locations.part_of(location) in locations.NEAR_MISSES
        and r.applies(locations.NEAR_MISS)
    )


def _mark_quick(r: Referee, who: str, strike: Strike) -> Strike:
    """Both of two arrows share one hasty draw."""
    quick = [
        but(s, options=(*s.options, "quick")) if isinstance(s, Strike) else s for s in action_of(r, who).steps
    ]
    if "two-arrows" in strike.options:
        replan(r, who, quick)
    return but(strike, options=(*strike.options, "quick"))


def follow_through(r: Referee, attempt: Attempt, *, missed: bool = False, fumbled: bool = False) -> None:
    fighter, strike, item = attempt.attacker, attempt.strike, attempt.item
    who = fighter.name
    efforts = fatigue.pay_for(r, who, strike.options)
    for after in hooks.FOLLOWING_THROUGH.each(r.state):
        after(r, attempt)
    later = _strikes_left(r, who)
    if attempt.mode.ranged:
        ranged.let_fly(r, attempt, more_to_come=bool(later))
    whirls_on = attempt.technique and attempt.technique.sweep and later
    in_use = whirls_on or (
        attempt.technique and attempt.technique.hold and attempt.technique.hold.lands == "hold"
    )
    if item.id in r[who].held and not in_use and not wielding.stays_ready(r, fighter, item, attempt.mode):
        r.impose(WeaponUnreadied(who, item.id, rule=CONTROL.id))
    if fumbled:
        if efforts:
            fatigue.strain(r, who, criticals.limb_using(r.state, fighter, item))
        swung = attempt.swung and not attempt.mode.ranged
        criticals.critical_miss(r, who, item, attempt.mode, swung=swung)
        spoil_sweep(r, who)
    if missed:
        keep_footing(r, who, strike, missed=True)


def spoil_sweep(r: Referee, who: str) -> None:
    """One critical mishap in a Whirlwind Attack makes critical misses of the rest."""
    steps = action_of(r, who).steps
    forms = [
        techniques.technique_for(r.state, s.technique, "all-out") for s in steps if isinstance(s, Strike)
    ]
    if any(form and form.sweep for form in forms):
        replan(r, who, [but(s, options=("doomed",)) if isinstance(s, Strike) else s for s in steps])


def keep_footing(r: Referee, who: str, strike: Strike, *, missed: bool) -> None:
    fighter = r[who]
    form = techniques.technique_for(r.state, strike.technique, fighter.turn.maneuver)
    item = wielding.item_of(r.state, strike.item)
    if form and form.stumble:
        return
    if form and form.balance is not None:
        balance, at_risk = form.balance, missed or form.overreach
    else:
        balance, at_risk = 0, missed and item.name == "kick" and r.applies(attack_scores.UNARMED)
    if not at_risk or not r.applies(techniques.BALANCE):
        return
    if fighter.posture not in ("standing", "crouching") or fighter.status != "fighting":
        return
    score = dexterity(r.state, fighter, acting=True)
    kicking = techniques.kicking(fighter, attack_scores.UNARMED[r.state].kick) or 0
    plain = item.name == "kick" and not (form and form.balance is not None)
    if plain and kicking > score.base and r.applies(techniques.KICKS):
        score = but(score, label="Kicking", base=kicking)
    easier = techniques.BALANCE[r.state].acrobatics
    if balance and fighter.skills.get("acrobatics", -100) + easier > fighter.sheet.dx:
        score, balance = but(score, label="Acrobatics", base=fighter.skills["acrobatics"]), balance + easier
    careful = DEFENSIVE(
        DEFENSIVE[r.state].footing * (fighter.turn.maneuver == "defensive"), "Defensive Attack"
    )
    score = score.plus([techniques.BALANCE(balance, strike.technique), careful])
    if not r.roll(who, "balance", score, techniques.BALANCE).succeeded:
        fall_down(r, who, techniques.BALANCE.id)


def _hit(r: Referee, attempt: Attempt, rolled: SuccessRolled, location: str) -> Hit:
    hit = blow_of(r, attempt, location)
    hits = ranged.hits_by(r, attempt, rolled.margin) if attempt.mode.ranged else 1
    critical = rolled.succeeded and rolled.critical and r.applies(criticals.HIT)
    return but(hit, margin=rolled.margin, critical=critical, hits=hits)


def blow_of(r: Referee, attempt: Attempt, location: str) -> Hit:
    """The hit that the attempt would be."""
    fighter, item, strike = attempt.attacker, attempt.item, attempt.strike
    damage, clump = _damage(r, attempt), ranged.clump(r, attempt)
    weight = item.gear.weight
    if strike.kind == "slam":
        weight = fighter.sheet.st
    elif item.gear.natural:
        weight = fighter.sheet.st / 10
    if attempt.at_item:
        strike = but(strike, at_item=attempt.at_item.id, location="weapon")
    return Hit(
        fighter.name,
        strike,
        but(damage, times=damage.times * clump),
        strike.location if attempt.at_item else location,
        attempt.arc,
        weight=float(weight),
        nature=tuple(_nature(r.state, attempt)),
        damage_modifiers=r.counted(_to_damage(r, attempt, damage.dice)),
        defense_modifiers=r.counted(_to_defense(r.state, attempt)),
        effects=carried.effects_of(attempt, damage),
        dr_times=clump,
    )


def _nature(state: State, attempt: Attempt) -> Iterator[str]:
    """What the defense and the wound need to know of it."""
    skill = armory.family(attempt.mode.skill)
    if attempt.swung and not attempt.item.gear.natural and not attempt.mode.ranged:
        yield "swung"
    if attempt.item.gear.conjured:
        yield "conjured"
    if skill in armory.FLAILS:
        yield "flail"
    if attempt.strike.kind == "shoot" and skill not in loading.MUSCLE_POWERED:
        yield "too-fast-to-block"
    if attempt.mode.ranged and 0 < ranged.figures(state, attempt).half <= ranged.yards_of(attempt):
        yield "half-damage"
    item, mode = attempt.item, attempt.mode
    swung_point = mode.sticks or (mode.damage.base == "sw" and mode.damage.type == "imp")
    if swung_point and attempt.strike.kind == "melee" and not item.gear.natural and not item.blunted:
        yield "sticks"


def _damage(r: Referee, attempt: Attempt) -> Damage:
    fighter, options = attempt.attacker, attempt.strike.options
    if attempt.strike.kind == "shove":
        force = wielding.thrust_or_swing(fighter, "thr")
        for adjust in hooks.SHOVING.each(r.state):
            force = adjust(r.state, attempt, force)
        return force
    if attempt.strike.kind == "slam":
        return slam_damage(r.state, fighter.sheet.hp, fighter.turn.moved)
    mode = attempt.mode if r.applies(wielding.WEAK) else but(attempt.mode, st=0)
    if mode.ranged and mode.ranged.rated_st and not r.applies(ranged.RATED):
        mode = but(mode, ranged=but(mode.ranged, rated_st=0))
    damage = wielding.damage_of(r.state, fighter, attempt.item, mode)
    for adjust in hooks.DEALING.each(r.state):
        damage = adjust(r.state, attempt, damage)
    thrust = attempt.mode.damage.base == "thr" and not (attempt.mode.ranged or marked(options, "off-point"))
    if thrust and fighter.turn.maneuver == "move-and-attack" and RUNNING.on(r.state):
        charge = slam_damage(r.state, fighter.sheet.hp, fighter.turn.moved)
        charge = but(damage, dice=charge.dice, adds=charge.adds + attempt.mode.damage.adds)
        return max(damage, charge, key=lambda each: 3.5 * each.dice + each.adds)
    return damage


def slam_damage(state: State, hp: int, yards: int) -> Damage:
    dice = hp * max(1, yards) / SLAM[state].per_die
    if dice < 1:
        return Damage("", 1, -3 if dice <= 0.25 else -2 if dice <= 0.5 else -1)
    return Damage("", min(200, int(dice + 0.5)))


def _to_damage(r: Referee, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    fighter, item, mode, strike = attempt.attacker, attempt.item, attempt.mode, attempt.strike
    for more in hooks.TO_DAMAGE.each(r.state):
        yield from more(r.state, attempt, dice)
    if form := attempt.technique:
        bonus = max(form.adds, form.per_die * dice) if form.per_die else form.adds
        yield techniques.LEVEL(bonus, strike.technique)
    advancing = action_of(r, fighter.name).answers == strike.target and r.state.turn == strike.target
    if advancing and mode.damage.base == "thr" and not (attempt.swung or mode.ranged or item.gear.natural):
        yield STOP_THRUST(attempt.target.turn.moved // STOP_THRUST[r.state].yards, "stop thrust")
    yield from skill_damage.for_skill(r.state, fighter, item, mode, strike.kind, dice)


def _to_defense(state: State, attempt: Attempt) -> Iterator[Modifier]:
    fighter = attempt.attacker
    for more in hooks.TO_FOES_DEFENSE.each(state):
        yield from more(state, attempt)
    # A feint serves the attacks that follow it in its own turn, or if there were none, those of the next.
    carried_over = fighter.last.feint if len(fighter.last.attacked_with) == 1 else None
    for feint in (fighter.turn.feint, carried_over):
        if (
            feint
            and not (feint.beaten or feint.defensive)
            and feint.target == attempt.target.name
            and not attempt.mode.ranged
        ):
            yield FEINT(-feint.penalty, "feint")
            return
