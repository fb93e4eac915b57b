"""Answering a hit."""

from collections.abc import Callable, Iterator

from fightlog.engine.commands.combat import ActiveDefense, AnswerToHit, Block, Dodge, Parry, Take
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Rule, rule
from fightlog.engine.kernel.stack import REACTIONS, handles, runs, settles
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import attack_roll, declaring, landing_hits, ranged
from fightlog.engine.rules.basics import natural_weapons, wielding
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.defense import defense_modifiers, defense_scores, heavy_weapons, retreats
from fightlog.engine.rules.defense.all_out_defense import ALL_OUT_DEFENSE
from fightlog.engine.rules.defense.bare_hands import PARRYING_HAND
from fightlog.engine.rules.injury import consciousness, criticals, fatigue
from fightlog.engine.rules.turns.taking_turns import PENDING
from fightlog.events.combat import DefenseMade, HitAvoided
from fightlog.events.copying import but
from fightlog.events.frames import Blow, Defending, Hit, Reacting
from fightlog.events.rolls import SuccessRolled
from fightlog.events.weapons import WeaponUnreadied
from fightlog.events.words import Defense, Hands
from fightlog.projections.state import Fighter, Item, State

CRITICAL = rule(
    "critical.defense",
    "A critical defense sends a melee attacker to the miss table; a failed one has its price.",
    "B381",
)

_RULE_OF = {"dodge": defense_scores.DODGE, "parry": defense_scores.PARRY, "block": defense_scores.BLOCK}

VerbOption(ActiveDefense, "feverish", picker="Effort", place=10)


@runs(Blow)
def run_blow(r: Referee, who: str, blow: Blow) -> None:
    if blow.hit.critical:
        landing_hits.land(r, blow.hit)
    else:
        r.stack.append(Defending(blow.hit))


@settles(Defending)
def settle_defending(r: Referee, frame: Defending) -> bool:
    if next(open_defenses(r, frame), None):
        return any(answer(r, frame) for answer in hooks.ASKING.each(r.state))
    landing_hits.land(r, frame.hit)
    return True


def open_defenses(r: Referee, frame: Defending) -> Iterator[ActiveDefense]:
    """The plain defenses that the rules allow against it."""
    return (command for command in _candidates(r.state, r[frame.asks]) if is_open(r, frame, command))


def _candidates(state: State, fighter: Fighter) -> Iterator[ActiveDefense]:
    """The plain defenses that the fighter has the means for, whether or not the rules allow them now."""
    who = fighter.name
    yield Dodge(who)
    for name, item in {item.name: item for item in state.held_by(fighter)}.items():
        if not item.gear.db or defense_scores.parry_mode(item):
            yield Parry(who, with_=name)
        if item.gear.db:
            yield Block(who, with_=name)
    yield Parry(who, with_="hand")


@offers.ANSWERS.attach()
def offer_defenses(state: State, fighter: Fighter) -> Iterator[AnswerToHit]:
    if isinstance(state.stack[-1], Defending):
        for defense in _candidates(state, fighter):
            yield defense
            yield but(defense, retreat="any")
        yield Take(fighter.name)


def is_open(r: Referee, frame: Defending, command: ActiveDefense) -> bool:
    return r.allows(lambda scratch: _size_up(scratch, frame, command))


def _question(r: Referee, command: AnswerToHit) -> Defending:
    frame = r.stack.pop()
    if not isinstance(frame, Defending):
        kind = frame.queue[0].kind if isinstance(frame, Reacting) else "wait"
        r.stop(PENDING, f"{command.who} is not being hit. The answer is {REACTIONS[kind].answers}.")
    if command.then:
        declaring.redirect_next(r, frame.hit.attacker, command.then, frame.hit.strike)
    return frame


@handles(Take)
def take(r: Referee, command: Take) -> None:
    landing_hits.land(r, _question(r, command).hit)


def _kind(command: ActiveDefense) -> Defense:
    return "parry" if isinstance(command, Parry) else "block" if isinstance(command, Block) else "dodge"


def _tool_in(r: Referee, command: Block | Parry, hands: Hands, hit: Hit) -> Item:
    """One of twin weapons, or one of two empty hands."""
    fighter = r[command.who]
    wanted: tuple[Hands, ...] = ("main", "off") if hands == "both" else (hands,)
    is_empty = set(wanted) <= set(wielding.free_hands(r.state, fighter))
    if command.with_ not in ("hand", "punch") and (command.with_ or not is_empty):
        return wielding.in_these_hands(r, fighter.name, command.with_, hands)[0]
    if not is_empty or not defense_modifiers.on_side(fighter, wanted, hit):
        r.stop(wielding.REQUIRED, f"hands={hands} is not empty, or is on the wrong side for this blow.")
    return wielding.limb(r.state, fighter, "punch")


def _tool(r: Referee, command: Block | Parry, hit: Hit) -> Item:
    who, held = command.who, r.state.held_by(r[command.who])
    if hands := PARRYING_HAND.of(command):
        return _tool_in(r, command, hands, hit)
    if command.with_:
        return wielding.find(r, who, command.with_)
    if not isinstance(command, Parry):
        shields = [item for item in held if item.gear.db]
        if not shields:
            r.stop(defense_scores.BLOCK, f"{who} holds no shield.")
        return shields[0]
    if not held:
        return natural_weapons.usual(r, r[who], lambda mode: mode.parry is not None)
    weapons = [item for item in held if item.id == hit.strike.at_item] or [
        item for item in held if defense_scores.parry_mode(item)
    ]
    return wielding.only_one(weapons or held[:1], f"Which weapon does {who} parry with?")


def _size_up(r: Referee, frame: Defending, command: ActiveDefense) -> tuple[Item | None, Score]:
    fighter, hit = r[command.who], frame.hit
    defense_scores.check_can_defend(r, fighter, hit)
    if _kind(command) in frame.tried:
        r.refuse(
            ALL_OUT_DEFENSE, f"{fighter.name} has tried a {_kind(command)}. The second defense must differ."
        )
    for technique in hooks.GUARDING.each(r.state):
        if guard := technique(r, command, hit):
            return guard
    if not isinstance(command, Block | Parry):
        return None, defense_scores.dodge(r, fighter, hit)
    if isinstance(command, Parry):
        return plain_parry(r, command, hit)
    item = _tool(r, command, hit)
    return item, defense_scores.block(r, fighter, item, hit)


def plain_parry(r: Referee, command: Parry, hit: Hit) -> tuple[Item, Score]:
    fighter, item = r[command.who], _tool(r, command, hit)
    giving_ground = bool(retreats.asked_for(command)) or retreats.counts_against(fighter, hit)
    return item, defense_scores.parry(
        r,
        fighter,
        item,
        hit,
        forearm=command.forearm,
        recovered=command.rapid_recovery,
        giving_ground=giving_ground,
    )


def defend(r: Referee, command: ActiveDefense) -> None:
    who, frame = command.who, _question(r, command)
    hit, kind = frame.hit, _kind(command)
    item, score = _size_up(r, frame, command)
    efforts = _efforts(r, r[who], command)
    if not consciousness.stays_conscious(r, who):
        landing_hits.land(r, hit)
        return
    giving_ground = bool(retreats.asked_for(command)) or retreats.counts_against(r[who], hit)
    tally = defense_scores.tally_name(r, r[who], item, hit, giving_ground) if item else ""
    mobile = item is None or (
        isinstance(command, Parry)
        and defense_scores.is_mobile_parry(r, r[who], item, hit, forearm=command.forearm)
    )
    r.emit(DefenseMade(who, kind, hit.attacker, tally))
    retreats.give_ground(r, command, hit)
    score = score.plus(retreats.bonus(r, r[who], hit, mobile=mobile))
    if command.feverish:
        score = score.plus([fatigue.FEVERISH(fatigue.FEVERISH[r.state].bonus, "Feverish Defense")])
    for adjust in hooks.COMMITTING.each(r.state):
        score = adjust(r, command, hit, score)
    rolled = r.roll(who, "defense", score, _RULE_OF[kind])
    for effort in efforts:
        fatigue.exert(r, who, effort)
    if item and item.hands and kind == "parry":
        for parried in hooks.PARRIED.each(r.state):
            parried(r, who, item.id)
    ranged.spoil_aim(r, who)
    if rolled.outcome == "critical failure":
        if efforts:
            limb = criticals.limb_using(r.state, r[who], item or wielding.LIMB_ITEMS["kick"])
            fatigue.strain(r, who, limb)
        _fumble(r, who, kind, item)
    stopped = rolled.succeeded
    if stopped and item and kind == "parry":
        stopped = heavy_weapons.parry_holds(r, who, item, hit)
    if stopped:
        _avoid(r, hit, rolled, kind)
        for after in hooks.AVOIDED.each(r.state):
            after(r, command, hit)
    else:
        _let_through(r, frame, kind)


handles(Dodge, Parry, Block)(defend)


def defend_by(r: Referee, command: AnswerToHit, rule: Rule, stops: Callable[[Hit], bool]) -> None:
    """Answer the pending hit with a pack's own defense, which counts as a block in an All-Out Defense."""
    who, frame = command.who, _question(r, command)
    hit = frame.hit
    defense_scores.check_can_defend(r, r[who], hit)
    stopped = stops(hit)
    ranged.spoil_aim(r, who)
    if stopped:
        r.emit(HitAvoided(who, hit.attacker, rule=rule.id))
        if hit.hits > 1:
            landing_hits.land(r, but(hit, hits=hit.hits - 1))
        attack_roll.keep_footing(r, hit.attacker, hit.strike, missed=False)
    else:
        _let_through(r, frame, "block")


def _let_through(r: Referee, frame: Defending, kind: Defense) -> None:
    turn = r[frame.asks].turn
    if (turn.maneuver, turn.option) == ("all-out-defense", "double") and not frame.tried:
        r.stack.append(Defending(frame.hit, (kind,)))
    else:
        landing_hits.land(r, frame.hit)


def _efforts(r: Referee, fighter: Fighter, command: ActiveDefense) -> tuple[str, ...]:
    asked = {
        "feverish": command.feverish,
        "rapid-recovery": isinstance(command, Parry) and command.rapid_recovery,
    }
    efforts = tuple(effort for effort, wanted in asked.items() if wanted)
    for effort in efforts:
        fatigue.check_effort(r, fighter.name, effort, efforts)
    if command.feverish and fighter.turn.maneuver == "committed":
        r.refuse(fatigue.FEVERISH, "There is no Feverish Defense after a Committed Attack.")
    return efforts


def _fumble(r: Referee, who: str, kind: Defense, item: Item | None) -> None:
    if not r.applies(CRITICAL):
        return
    if item is None:
        fall_down(r, who, CRITICAL.id)
    elif kind == "block":
        if r.item(item.id).hands:
            r.emit(WeaponUnreadied(who, item.id, rule=CRITICAL.id))
    elif mode := defense_scores.parry_mode(item):
        criticals.critical_miss(r, who, item, mode, swung=False)


def _avoid(r: Referee, hit: Hit, rolled: SuccessRolled, kind: Defense) -> None:
    """Of several hits, a defense stops one, a dodge another per point of its margin, and a critical all."""
    who, strike = hit.strike.target, hit.strike
    stopped = 1 + max(0, rolled.margin) if kind == "dodge" else 1
    critical = rolled.critical and r.applies(CRITICAL)
    r.emit(HitAvoided(who, hit.attacker, rule=CRITICAL.id if critical else ""))
    if not critical and hit.hits > stopped:
        landing_hits.land(r, but(hit, hits=hit.hits - stopped))
    if critical and strike.kind not in ("throw", "shoot"):
        weapon = wielding.item_of(r.state, strike.item)
        if weapon.gear.natural or weapon.id in r[hit.attacker].held:
            mode = wielding.modes_of(weapon)[strike.mode]
            criticals.critical_miss(r, hit.attacker, weapon, mode, swung="swung" in hit.nature)
        attack_roll.spoil_sweep(r, hit.attacker)
    attack_roll.keep_footing(r, hit.attacker, strike, missed=False)
