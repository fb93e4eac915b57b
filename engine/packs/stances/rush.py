"""Rush and Ram: a run up to a foe, and a blow that needs no roll."""

from attrs import asdict, fields

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.stances import FollowUp, Ram, Rush
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.kernel.stack import Happening, action_of, interrupted, next_up, replan
from fightlog.engine.packs.stances import approach, checks, costs, mobility
from fightlog.engine.packs.stances.layer import (
    PASSIVE,
    STANCES,
    has_trait,
    is_in,
    number,
    reading,
    stamina,
    stance_of,
)
from fightlog.engine.packs.stances.ledger import spend
from fightlog.engine.rules.attack import attack_options, attack_roll, attack_scores, declaring, techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import distances, fall_down, in_yards, sees, target_of
from fightlog.engine.rules.basics.fighters import LYING
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.movement.distance import GIVEN
from fightlog.engine.rules.readiness import grips
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import HitAvoided
from fightlog.events.copying import but
from fightlog.events.frames import Blow, Hit, Strike, Walk
from fightlog.events.gear import Damage
from fightlog.events.setup import Technique
from fightlog.events.stances import Charge, FollowUpEarned, FollowUpTaken, Impact, Rushed, RushFellShort
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

RUSH = STANCES.rule(
    "mobility.rush",
    "From Passive, for 3 SC and the weapon's, "
    "run by the shortest way to a foe within Move + LvL + 1 and strike.",
    standing="reading",
)
RUSH_HIT = STANCES.rule(
    "mobility.rush-hit",
    "A Rush needs no roll and adds half DB. Only Dodge skill or a Defensive Technique defends. "
    "Losing a contest of FOR then fells the target.",
    standing="house",
)
WARRIOR_RUSH = STANCES.rule(
    "warrior.rush",
    "A warrior Rushes for 1 SC less, and farther from Medium, or from Passive if no Striker.",
    standing="reading",
)
RAM = STANCES.rule(
    "warrior.ram",
    "From Medium, a bodily Rush for 3 SC does DB crushing. A target who fails REF - DB is off balance, "
    "and open to a follow-up for 2 SC.",
    standing="house",
)

_MOVE_INCLUDED = reading("rush-includes-move", "a Rush's cost covers its movement.", RUSH)
_ANYWHERE = reading("rush-locations", "a Rush can be aimed at any hit location.", RUSH_HIT)
_FELLS = reading("rush-knockdown", "a Rush's damage is followed by the contest of FOR.", RUSH_HIT)
_RAM_COST = reading(
    "ram-sc", "a Ram's 3 SC are all it costs, or come on top of a Rush's.", RAM, ("all", "added")
)
_STAGGER = number("ram-stagger", 1, "the penalty to the REF check against a Ram, for each point of DB.", RAM)

BODILY = ("tackle", "ram")
_RUSH_SC, _RAM_SC, _FOLLOW_UP_SC = 3, 3, 2
# A Rush ends beside its target and strikes from there, whatever is in the hands and however long it is.
_OUT_OF_REACH = (attack_scores.REACH.id, attack_scores.CLOSE.id, grips.REACH.id)
_STAGGERING = STANCES.purpose("stagger")


@STANCES.at(hooks.TECHNIQUES)
def bodily_techniques() -> dict[str, tuple[Technique, ...]]:
    return {name: (Technique(name),) for name in BODILY}


@STANCES.handles(Rush)
def declare_rush(r: Referee, command: Rush) -> None:
    who, fighter = command.who, r[command.who]
    if stance_of(fighter) not in PASSIVE or not mobility.is_mobile(fighter):
        r.refuse(RUSH, f"A Rush is made from Passive or Medium, with Athletics. {is_in(fighter)}.")
    if command.location not in ("", "torso", "random") and not _ANYWHERE.on(r.state):
        r.refuse(RUSH_HIT, "In this fight a Rush strikes the torso, or location=random.")
    run = _run_up(r, command, RUSH)
    if technique := _bodily_technique(r, command):
        strike = but(_body_blow(command), location=command.location or "torso", technique=technique)
        sc = costs.technique_sc(r.state, fighter, technique)
    else:
        strike = _armed_blow(r, command)
        sc = costs.weapon_sc(r.state, strike)
    take_maneuver(r, who, "attack", "rush", RUSH)
    cheaper = _has_warriors_edge(r, fighter)
    spend(r, who, _rush_sc(r, fighter) + sc, "a warrior's Rush" if cheaper else "a Rush", RUSH)
    _set_off(r, who, run, Charge(strike))


@STANCES.handles(Ram)
def declare_ram(r: Referee, command: Ram) -> None:
    who, fighter = command.who, r[command.who]
    if stance_of(fighter) != "medium":
        r.refuse(RAM, f"A Ram is made from Medium. {is_in(fighter)}.")
    run = _run_up(r, command, RAM)
    take_maneuver(r, who, "attack", "ram", RAM)
    spend(r, who, _RAM_SC + (_rush_sc(r, fighter) if _RAM_COST.of(r.state) == "added" else 0), "a Ram", RAM)
    _set_off(r, who, run, Charge(_body_blow(command), ram=True))


def _has_warriors_edge(r: Referee, fighter: Fighter) -> bool:
    return mobility.is_warrior(r.state, fighter) and r.applies(WARRIOR_RUSH)


def _rush_sc(r: Referee, fighter: Fighter) -> int:
    moving = 0 if _MOVE_INCLUDED.on(r.state) else costs.MOVE_SC.of(r.state)
    return _RUSH_SC + moving - _has_warriors_edge(r, fighter)


def _extra_range(r: Referee, fighter: Fighter) -> int:
    if not _has_warriors_edge(r, fighter) or (
        stance_of(fighter) != "medium" and stamina(fighter).sheet.striker
    ):
        return 0
    return mobility.extra_movement(fighter)


def _run_up(r: Referee, command: Ram, rule: Rule) -> Walk:
    """Check every condition on the target, and find the way there."""
    fighter = r[command.who]

    def refuse(reason: str) -> None:
        r.refuse(RUSH, reason)
        if rule is not RUSH and r.applies(RUSH):
            r.refuse(rule, "A Ram must meet a Rush's conditions.")

    if not sees(r.state, fighter, r[command.target]):
        refuse(f"{command.target} must be in line of sight.")
    target = target_of(r, command.who, command.target)
    mobility.check_can_run(r, fighter, rule)
    in_motion = any(isinstance(step, Walk) for step in action_of(r, target.name).steps)
    if in_motion or mobility.is_leaping(r.state, target):
        refuse(f"{target.name} is in the middle of a {'move' if in_motion else 'Leap'}.")
    most = mobility.stride(r.state, fighter, r.waived) + 1 + _extra_range(r, fighter)
    given = command.range if command.yards is None else command.yards + 1
    apart = (distances(fighter, target) or [2 if given is None else given])[0]
    if target.name in fighter.apart and given not in (None, apart):
        r.stop(GIVEN, f"{target.name} is {in_yards(apart)} away, so leave out range= and yards=.")
    if apart > most:
        refuse(f"{target.name} is {apart} hexes away, and {fighter.name} can reach {most}.")
        if _has_warriors_edge(r, fighter) and r.applies(RUSH):
            r.refuse(WARRIOR_RUSH, f"That counts {_extra_range(r, fighter)} for a warrior's extra movement.")
    if fighter.at is None:
        closer = (target.name,) if target.name in fighter.apart else ()
        return Walk(yards=max(0, apart - 1), length=max(0, apart - 1), closer=closer)
    r.settle()
    way = approach.way_to(r.state, fighter, target)
    if way is None:
        r.stop(RUSH, f"There is no way to a free hex beside {target.name}.")
    if len(way) >= most >= apart:
        refuse(
            f"The way round to {target.name} is {len(way) + 1} hexes, and {fighter.name} can reach {most}."
        )
    return approach.run_along(fighter, way, target)


def _knows(state: State, fighter: Fighter, technique: str) -> bool:
    learned = any(skill.partition("-(")[0] == technique for skill in fighter.skills)
    return learned or has_trait(state, fighter, technique)


def _bodily_technique(r: Referee, command: Rush) -> str:
    """The technique that stands in for a weapon: the one named, or else one known, if no weapon will do."""
    fighter, name = r[command.who], slug(command.technique)
    if name:
        if name not in BODILY:
            r.stop(RUSH, f"A Rush takes a weapon, or the technique Tackle or Ram, not {command.technique}.")
        if name not in r.state.techniques and not _knows(r.state, fighter, name):
            r.refuse(RUSH, f"{fighter.name} does not know the technique {name.title()}.")
        return name
    if command.with_ or has_ready_weapon(r.state, fighter):
        return ""
    return next((name for name in BODILY if _knows(r.state, fighter, name)), "")


def has_ready_weapon(state: State, fighter: Fighter) -> bool:
    return any(
        item.state == "ready" and wielding.melee_modes(item, item.hands) for item in state.held_by(fighter)
    )


def _body_blow(command: Ram) -> Strike:
    return Strike("slam", command.target, "punch", arc=command.arc)


def _armed_blow(r: Referee, command: Rush) -> Strike:
    who = command.who
    lacks = f"A Rush needs a ready melee weapon, or the technique Tackle or Ram, and {who} has"
    if command.with_:
        item = wielding.find(r, who, command.with_)
        if item.state != "ready" or item.id in wielding.LIMB_ITEMS:
            r.refuse(RUSH, f"{lacks} no ready {item.title} in hand.")
    elif not has_ready_weapon(r.state, r[who]):
        r.refuse(RUSH, f"{lacks} neither.")
    blow = Attack(
        who,
        command.target,
        with_=command.with_,
        mode=command.mode,
        location=command.location,
        arc=command.arc,
    )
    return declaring.strike_from(r, blow)


def _set_off(r: Referee, who: str, run: Walk, charge: Charge) -> None:
    _line_up(r, who, charge.strike)
    rule = RAM if charge.ram else WARRIOR_RUSH if _has_warriors_edge(r, r[who]) else RUSH
    r.emit(Rushed(who, charge.strike.target, charge.ram, rule=rule.id))
    costs.perform_paid(r, who, run, charge)


def _line_up(r: Referee, who: str, strike: Strike) -> Attempt:
    attempt = attack_scores.attempt_of(r, who, strike)
    r.breaches = [breach for breach in r.breaches if breach.rule not in _OUT_OF_REACH]
    return attempt


@STANCES.runs(Charge)
def run_charge(r: Referee, who: str, charge: Charge) -> None:
    target = charge.strike.target
    missed = charge.escaped or distances(r[who], r[target])[:1] > [1]
    attempt = _line_up(r, who, charge.strike)
    if interrupted(r, Happening("attacks", who, charge.strike), charge):
        return
    r.confirm_legal()
    attack_roll.announce(r, attempt, charge.strike.location)
    if missed:
        r.emit(RushFellShort(who, target, rule=RUSH_HIT.id))
    else:
        next_up(r, who, Blow(_hit(r, attempt, ram=charge.ram)), Impact(target, charge.ram))
    attack_roll.follow_through(r, attempt)


def _hit(r: Referee, attempt: Attempt, *, ram: bool) -> Hit:
    db, target = stamina(attempt.attacker).sheet.db, attempt.target
    # A bodily blow weighs what a slam does, and wounds as a punch does.
    weight = attack_roll.blow_of(r, attempt, attempt.strike.location).weight
    attempt = but(attempt, strike=but(attempt.strike, kind="melee"))
    hit = attack_roll.blow_of(r, attempt, attempt.strike.location)
    can_defend = "dodge" in target.skills or has_trait(r.state, target, "defensive-technique")
    sudden = () if can_defend or not r.applies(RUSH_HIT) else ("rushed",)
    hit = but(hit, weight=weight, nature=(*hit.nature, "unrolled", *sudden))
    if ram:
        return but(hit, damage=Damage(adds=db), damage_modifiers=())
    bonus = r.counted([RUSH_HIT(max(1, db // 2), "half of DB, for the Rush")])
    least = 1 + sum(modifier.value for modifier in bonus)
    return but(hit, damage_modifiers=(*hit.damage_modifiers, *bonus), least=least)


@STANCES.at(hooks.DEFENDING)
def refuse_untrained_defense(r: Referee, fighter: Fighter, hit: Hit | None) -> None:
    if hit and "rushed" in hit.nature:
        r.refuse(RUSH_HIT, f"Against a Rush, {fighter.name} needs the skill Dodge or a Defensive Technique.")


@STANCES.after(HitAvoided)
def cancel_impact(r: Referee, event: HitAvoided) -> None:
    steps = action_of(r, event.attacker).steps
    replan(r, event.attacker, [step for step in steps if not isinstance(step, Impact)])


@STANCES.runs(Impact)
def run_impact(r: Referee, who: str, impact: Impact) -> None:
    fighter, target = r[who], r[impact.target]
    if target.status != "fighting":
        return
    if impact.ram:
        _stagger(r, fighter, target)
    elif target.posture not in LYING and _FELLS.on(r.state) and r.applies(RUSH_HIT):
        stands, shoves = checks.attribute(target, "for"), checks.attribute(fighter, "for")
        if not checks.contest(r, target.name, stands, who, shoves, RUSH_HIT):
            fall_down(r, target.name, RUSH_HIT.id)


def _stagger(r: Referee, warrior: Fighter, target: Fighter) -> None:
    if not r.applies(RAM):
        return
    rating = RAM(-_STAGGER.of(r.state) * stamina(warrior).sheet.db, "the Ram's stagger rating")
    if r.roll(target.name, _STAGGERING, checks.attribute(target, "ref", rating), RAM).succeeded:
        return
    wounds.afflict(r, target.name, "off-balance", RAM)
    if has_ready_weapon(r.state, r[warrior.name]):
        r.emit(FollowUpEarned(warrior.name, target.name, rule=RAM.id))


@STANCES.handles(FollowUp)
def declare_follow_up(r: Referee, command: FollowUp) -> None:
    who, target = command.who, r[command.who].turn.stances.follow_up
    if not target:
        r.stop(RAM, f"{who} can follow up once, with a ready weapon, when a Ram has put a foe off balance.")
    if command.target not in ("", target):
        r.refuse(RAM, f"The follow-up goes at {target}, whom the Ram put off balance.")
    common = {field.name for field in fields(Declaration)}
    said = {name: value for name, value in asdict(command, recurse=False).items() if name not in common}
    blow = attack_options.reworded(r, but(Attack(**said), target=command.target or target))
    strike = declaring.strike_from(r, blow, techniques.choose(r, blow.technique, "attack", ""))
    if strike.item in wielding.LIMB_ITEMS:
        r.refuse(RAM, "The follow-up is made with a ready weapon.")
    r.emit(FollowUpTaken(who, rule=RAM.id))
    spend(r, who, _FOLLOW_UP_SC + costs.technique_sc(r.state, r[who], strike.technique), "a follow-up", RAM)
    costs.perform_paid(r, who, strike)
