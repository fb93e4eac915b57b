"""Grapples, grabs, takedowns, pins, shoves, slams and disarms."""

from fightlog.engine.commands.combat import Attack, BreakFree, Release
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_VERB, Number, Rule, option, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.attack import attack_roll, attack_scores, landing_hits
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.attack.attack_roll import SLAM
from fightlog.engine.rules.attack.attack_scores import DISARM, GRAPPLE
from fightlog.engine.rules.basics import armory, burden, hexes, wielding
from fightlog.engine.rules.basics.battlefield import fall_down, head_of, set_posture, take_posture
from fightlog.engine.rules.basics.fighters import (
    LYING,
    dexterity,
    hindrances,
    hold_between,
    strength,
)
from fightlog.engine.rules.basics.letting_go import flight, lose
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.basics.wrestling import Use, wrestling_strength
from fightlog.engine.rules.injury.knockback import knock_back
from fightlog.engine.rules.injury.wounds import roll_damage, wound
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import pick_up
from fightlog.engine.rules.turns.taking_turns import PINNED, take_free_action, take_maneuver
from fightlog.events.combat import Grasp, HoldEnded, HoldTaken, HoldTightened
from fightlog.events.copying import but
from fightlog.events.frames import Hit, Strike
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import WeaponTaken, WeaponUnreadied
from fightlog.events.words import Hands
from fightlog.events.wounds import ConditionEnded
from fightlog.projections.state import Fighter, Item

BREAK_FREE = rule(
    "grapple.break-free",
    "Breaking free is a contest of ST, with +{two_hands} to a holder using two hands.",
    "B371",
    two_hands=Number(5),
)
TAKEDOWN = rule(
    "grapple.takedown", "A takedown is a contest of ST, DX or grappling skill. The loser falls.", "B370"
)
SPRAWL = rule(
    "grapple.sprawling",
    "Sprawling: fall by choice, at +{bonus}, and bring down a foe who does not win.",
    "MA119",
    bonus=Number(3),
)
PIN = rule("grapple.pin", "Pinning a fallen foe is a contest of ST.", "B370")
GRAB = rule(
    "weapon.grab",
    "A grabbed weapon cannot be used. On a later turn a contest of ST wrests it away.",
    "B370",
    fixed="It only says what its verbs do. Waiving ready.required frees a grabbed weapon for use.",
)
SHOVE = rule(
    "attack.shove",
    "A shove rolls thrust x{times}, for knockback only.",
    "B372",
    fixed=THE_VERB,
    times=Number(2),
)

# What the victim and the holder roll to settle an escape, where that is not ST.
ESCAPING: Hook[[Referee, Grasp], tuple[Score, Score] | None] = Hook()

SPRAWLING = option("sprawling", SPRAWL, "Sprawling")
_SPRAWL = AttackOption(Attack, "sprawl", place=40)


def _muscle(r: Referee, fighter: Fighter, use: Use = "grapple") -> Score:
    return wrestling_strength(r.state, fighter, use, r.waived)


def _take_hold(r: Referee, hit: Hit) -> None:
    who, strike = hit.attacker, hit.strike
    weapon, earlier = wielding.item_of(r.state, strike.item), hold_between(r.state, who, strike.target)
    grabbed = r.item(strike.at_item) if strike.at_item else None
    if grabbed and grabbed.id not in r[strike.target].held:
        return
    if earlier:
        r.emit(HoldEnded(who, strike.target, rule=GRAPPLE.id))
    hands = _hands_for(r, who, strike) if weapon.gear.natural else weapon.hands
    if hands is None:
        return
    hold = Grasp(who, strike.target, hands, hit.location, weapon.id if weapon.hands else "", strike.at_item)
    r.emit(HoldTaken(who, hold, rule=(GRAB if grabbed else GRAPPLE).id))


def _hands_for(r: Referee, who: str, strike: Strike) -> Hands | None:
    """Unless `hands=` says otherwise, a grab takes one empty hand and a grapple all of them."""
    free = wielding.free_hands(r.state, r[who])
    asked = [hand for hand in free if f"{hand}-hand" in strike.options]
    if asked:
        return asked[0]
    if len(free) == 2 and (strike.kind != "grab" or "both-hand" in strike.options):
        return "both"
    return free[0] if free else None


def wrestler(r: Referee, fighter: Fighter, *, acting: bool) -> Score:
    skill = burden.best_under_load(r.state, fighter, *attack_scores.GRAPPLING)
    skill = skill.plus(
        [*burden.on_skill(r.state, fighter, skill, r.waived), *hindrances(r.state, fighter, acting=acting)]
    )
    return max(_muscle(r, fighter), skill, key=r.target)


def _takedown(r: Referee, attempt: Attempt) -> None:
    who, foe = attempt.attacker.name, attempt.target
    hold = hold_between(r.state, who, foe.name)
    by_habit = "sprawl" in foe.standing_defense and SPRAWLING.on(r.state)
    sprawls = bool(by_habit or _SPRAWL.on(attempt.strike)) and r.applies(SPRAWL)
    if hold is None or hold.item or foe.posture in LYING:
        r.refuse(
            TAKEDOWN,
            f"A takedown needs a grapple on a foe who is still up, and {who} has none on {foe.name}.",
        )
    if sprawls:
        check_option(r, SPRAWLING, foe)
    theirs = wrestler(r, foe, acting=False).plus(
        [SPRAWL(SPRAWL[r.state].bonus if sprawls else 0, "Sprawling")]
    )
    won = r.contest(who, wrestler(r, attempt.attacker, acting=True), foe.name, theirs, TAKEDOWN)
    if (won > 0 or sprawls) and r[foe.name].posture not in LYING:
        take_posture(r, foe.name, "prone", (SPRAWL if sprawls else TAKEDOWN).id)
    if won < 0 or (sprawls and not won):
        set_posture(r, who, "face-up" if sprawls else "prone", (SPRAWL if sprawls else TAKEDOWN).id)
        r.impose(HoldEnded(who, foe.name, rule=TAKEDOWN.id))


def _pin(r: Referee, attempt: Attempt) -> None:
    fighter, foe = attempt.attacker, attempt.target
    hold, free = hold_between(r.state, fighter.name, foe.name), wielding.free_hands(r.state, fighter)
    if foe.posture not in LYING:
        r.refuse(PIN, f"{foe.name} is {foe.posture}. Only a fallen foe can be pinned.")
    if hold is None or hold.item:
        if not free:
            r.stop(PIN, f"{fighter.name} needs a hold on {foe.name}, or an empty hand.")
        hold = Grasp(fighter.name, foe.name, "both" if len(free) == 2 else free[0])
    if r.contest(fighter.name, _muscle(r, fighter, "pin"), foe.name, _muscle(r, foe, "pin"), PIN) > 0:
        r.emit(HoldTaken(fighter.name, but(hold, pinned=True), rule=PINNED.id))


def _wrest(r: Referee, attempt: Attempt) -> None:
    fighter, foe = attempt.attacker, attempt.target
    hold = hold_between(r.state, fighter.name, foe.name)
    if hold is None or not hold.item or hold.technique or len(fighter.turn.attacked_with) > 1:
        r.stop(
            GRAB, f"{fighter.name} must grab {foe.name}'s weapon on one turn, and wrest it on a later one."
        )
    won, item = (
        r.contest(fighter.name, _muscle(r, fighter), foe.name, _muscle(r, foe), GRAB),
        r.item(hold.item),
    )
    if won > 0:
        lose(r, foe.name, item, "wrested")
        if r.item(item.id).hands is None:
            r.emit(
                WeaponTaken(
                    fighter.name, item.id, pick_up.name_for(r, fighter.name, item), hold.hands, rule=GRAB.id
                )
            )
    elif won < 0:
        r.emit(HoldEnded(fighter.name, foe.name, rule=GRAB.id))


@handles(BreakFree)
def break_free(r: Referee, command: BreakFree) -> None:
    who, fighter = command.who, r[command.who]
    hold = next((h for h in r.state.holds if h.victim == who and command.target in ("", h.holder)), None)
    if walking.goes(command):
        walking.check_free_to_move(r, fighter)
    if hold is None and "grappled" not in fighter.conditions:
        nobody = f"{command.target} has no" if command.target else "Nobody has a"
        r.stop(BREAK_FREE, f"{nobody} hold on {who}.")
    walk = walking.step_for(r, command)
    take_maneuver(r, who, "attack", "break-free")
    if hold is None:
        # The GM's own grapple has no holder to contest.
        if r.roll(who, "contest", _muscle(r, fighter), BREAK_FREE).succeeded:
            r.emit(ConditionEnded(who, "grappled", rule=BREAK_FREE.id))
        return
    struggle, grip = _escape(r, hold)
    if r.contest(who, struggle, hold.holder, grip, BREAK_FREE) > 0:
        r.emit(HoldEnded(hold.holder, who, rule=BREAK_FREE.id))
    elif hold.terms and hold.terms.wears_down:
        r.impose(HoldTightened(hold.holder, but(hold, escapes=hold.escapes + 1), rule=hold.terms.rule))
    perform(r, who, *walk)


def _escape(r: Referee, hold: Grasp) -> tuple[Score, Score]:
    """A technique's own bonus takes the place of that for two hands."""
    others = (sides for escape in ESCAPING.each(r.state) if (sides := escape(r, hold)))
    struggle, grip = next(others, None) or (_muscle(r, r[hold.victim]), _muscle(r, r[hold.holder]))
    terms = hold.terms
    if terms:
        struggle = struggle.plus([Modifier(terms.wears_down * hold.escapes, "failed escapes", terms.rule)])
    if terms and (terms.secure is not None or hold.item):
        return struggle, grip.plus([Modifier(terms.secure or 0, hold.technique, terms.rule)])
    bonus = BREAK_FREE[r.state].two_hands if hold.hands == "both" else 0
    return struggle, grip.plus([BREAK_FREE(bonus, "two hands")])


@handles(Release)
def release(r: Referee, command: Release) -> None:
    holds = [
        hold for hold in r.state.holds if hold.holder == command.who and command.target in ("", hold.victim)
    ]
    if not holds:
        r.stop(GRAPPLE, f"{command.who} has no hold on {command.target or 'anyone'}.")
    take_free_action(r, command.who, "release")
    r.emit(*(HoldEnded(hold.holder, hold.victim, rule=GRAPPLE.id) for hold in holds))


def _shove(r: Referee, hit: Hit) -> None:
    basic = roll_damage(r, hit.attacker, but(hit.damage, type="cr"), hit.damage_modifiers, SHOVE)
    knock_back(r, hit.strike.target, hit.attacker, SHOVE[r.state].times * basic)


def _slam(r: Referee, hit: Hit) -> None:
    who, foe = hit.attacker, hit.strike.target
    mine, theirs = hit.damage, attack_roll.slam_damage(r.state, r[foe].sheet.hp, r[who].turn.moved)
    dealt = roll_damage(r, who, mine, hit.damage_modifiers, SLAM)
    eased = [each for more in hooks.TO_REBOUND.each(r.state) for each in more(r.state, hit)]
    taken = roll_damage(r, foe, theirs, eased, SLAM)
    wound(r, foe, dealt, mine, "torso")
    if not any(absorbs(r, hit, taken) for absorbs in hooks.ABSORBING.each(r.state)):
        wound(r, who, taken, theirs, "torso")
    if dealt and dealt >= SLAM[r.state].overwhelming * taken:
        fall_down(r, foe, SLAM.id)
    elif dealt >= taken:
        _stay_up(r, foe, SLAM)
    elif taken >= SLAM[r.state].overwhelming * dealt:
        fall_down(r, who, SLAM.id)


def _stay_up(r: Referee, who: str, rule: Rule) -> None:
    up = r[who].status == "fighting" and r[who].posture not in LYING
    if up and r.applies(rule) and not r.roll(who, "balance", dexterity(r.state, r[who]), rule).succeeded:
        fall_down(r, who, rule.id)


def _grip_on(r: Referee, fighter: Fighter, item: Item, *, acting: bool) -> Score:
    """The better of DX-based and ST-based skill with the weapon. Shock and grapples touch only DX."""
    modes = wielding.current_modes(item) or item.gear.modes
    skill = wielding.handling(r, fighter, item, modes[0]) if modes else Score("DX", fighter.sheet.dx)
    for technique in hooks.GRIPPING.each(r.state):
        skill = technique(r, fighter, item, skill, acting)
    by_dx = skill.plus(hindrances(r.state, fighter, acting=acting))
    by_st = skill.plus([DISARM(strength(r.state, fighter, r.waived) - fighter.sheet.dx, "based on ST")])
    return max(by_dx, by_st, key=r.target)


def disarm(r: Referee, hit: Hit, *modifiers: Modifier) -> None:
    who, foe = hit.attacker, hit.strike.target
    weapon, theirs = wielding.item_of(r.state, hit.strike.item), r.item(hit.strike.at_item)
    if theirs.id not in r[foe].held:
        return
    made_for_it = any(armory.family(mode.skill) in ("jitte/sai", "whip") for mode in weapon.gear.modes)
    numbers = DISARM[r.state]
    twist = _grip_on(r, r[who], weapon, acting=True)
    twist = twist.plus([DISARM(numbers.made_for_it if made_for_it else 0, "made for it"), *modifiers])
    grip = _grip_on(r, r[foe], theirs, acting=False)
    grip = grip.plus([DISARM(numbers.two_hands if theirs.hands == "both" else 0, "two hands")])
    mine = r.roll(who, "contest", twist, DISARM)
    won = mine.margin - r.roll(foe, "contest", grip, DISARM).margin
    if mine.outcome == "critical failure":
        if weapon.hands and r.applies(DISARM):
            _send_flying(r, who, weapon)
    elif won > 0:
        _send_flying(r, foe, theirs)
    elif won > -numbers.margin and theirs.state == "ready":
        r.impose(WeaponUnreadied(foe, theirs.id, rule=DISARM.id))


def _send_flying(r: Referee, who: str, item: Item) -> None:
    at = head_of(r[who])
    if at:
        at = flight(r.state, at, hexes.CLOCKWISE[r.amount(who, "direction", "direction", DISARM, 1) - 1], 1)
    lose(r, who, item, "disarmed", DISARM, at)


landing_hits.LANDINGS.update(grapple=_take_hold, grab=_take_hold, shove=_shove, slam=_slam, disarm=disarm)
attack_roll.CONTESTS.update(takedown=_takedown, pin=_pin, wrest=_wrest)
