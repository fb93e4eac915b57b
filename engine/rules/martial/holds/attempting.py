"""Trying a hold or throw: what the line means just now, and whether its conditions are met."""

from collections.abc import Iterator

from attrs import fields

from fightlog.engine.commands.base import OnTurn
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import attack_roll, declaring, techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import LYING, each_hand, hold_between
from fightlog.engine.rules.basics.openings import parries_against
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.martial.holds import contests, levels
from fightlog.engine.rules.martial.holds.levels import INJURING, terms_of
from fightlog.engine.rules.martial.holds.table import rule_of
from fightlog.engine.rules.readiness import choosing
from fightlog.events.combat import Grasp, HoldWorked
from fightlog.events.copying import but
from fightlog.events.frames import Strike
from fightlog.events.holds import HoldTerms
from fightlog.events.setup import Technique
from fightlog.projections.state import Fighter, Item, State

TIED_UP = rule("hold.tied-up", "A weapon that holds someone makes no other attack until it lets go.", "MA67")

# What a free action can be told. The rest of an attack's line belongs to a maneuver.
_FOR_FREE = {"target", "technique", "with_", "location", *(each.name for each in fields(OnTurn))} - {"extras"}


def _hold_to_work(state: State, who: str, foe: str, form: Technique) -> Grasp | None:
    """The hold that makes this a contest: the technique's own if it takes one, and otherwise any."""
    terms, hold = terms_of(form), hold_between(state, who, foe)
    if hold is None or hold.item or not terms.contest:
        return None
    if terms.lands == "hold":
        return hold if hold.technique == form.name else None
    return None if terms.lands and hold.using else hold


def _parried_with(state: State, fighter: Fighter, foe: str) -> list[Item]:
    bare = wielding.limb(state, fighter, "punch")
    return [state.items.get(id, bare) for id in parries_against(fighter, foe)]


def _has_opening(state: State, fighter: Fighter, foe: str, terms: HoldTerms, item: Item) -> bool:
    hold = hold_between(state, fighter.name, foe)
    grapples = hold is not None and not hold.item and hold.using == ("" if item.gear.natural else item.id)
    parried = item in _parried_with(state, fighter, foe)
    return (
        not terms.follows
        or ("parry" in terms.follows and parried)
        or ("grapple" in terms.follows and grapples)
    )


def _tools(state: State, fighter: Fighter, foe: str, form: Technique) -> list[Item]:
    """What it could be made with, where the line does not say. The likeliest, if only one is."""
    terms, hold = terms_of(form), _hold_to_work(state, fighter.name, foe, form)
    bare = wielding.limb(
        state, fighter, "kick" if terms.lands == "sweep" or form.weapon == "kick" else "punch"
    )
    if not terms.lands or hold:
        return [state.items[hold.using] if hold and hold.using and terms.lands else bare]
    weapons = [item for item in state.held_by(fighter) if levels.suits(form, item)]
    weapons = [item for item in weapons if not item.gear.db] or weapons
    unarmed = [bare] if levels.bare_skills(fighter, form) and not form.weapon else []
    by_hand_first = unarmed and 0 < terms.free_hands <= len(contests.hands_for(state, fighter, foe))
    choices = (unarmed, weapons) if by_hand_first else (weapons, unarmed)
    opened = [[item for item in each if _has_opening(state, fighter, foe, terms, item)] for each in choices]
    return next((each for each in (*opened, *choices) if each), [bare])


@declaring.IN_A_HOLD.attach()
def strike_for(r: Referee, command: Attack, form: Technique) -> Strike:
    who, foe, terms = command.who, command.target, terms_of(form)
    if command.kind not in ("melee", "grapple"):
        r.stop(rule_of(terms), f"Write it as `{quote(who)} attack {quote(foe)} technique={form.name}`.")
    if command.with_:
        item = wielding.find(r, who, command.with_)
    else:
        item = wielding.only_one(_tools(r.state, r[who], foe, form), f"Which weapon does {who} use?")
    hold = _hold_to_work(r.state, who, foe, form)
    in_contest = bool(hold or not terms.lands)
    # The mode only gives the reach, so the longest serves.
    modes = sorted(wielding.current_modes(item), key=lambda mode: -len(wielding.reach_of(item, mode)))
    mode = command.mode or (choosing.label_of(modes[0]) if modes else "")
    strike = declaring.strike_from(r, but(command, with_=item.name, mode=mode))
    marks = []
    if command.toward and r[who].at is None:
        r.stop(rule_of(terms), "toward= needs a map.")
    if "throw" in (terms.lands, terms.contest):
        marks = [INJURING] * bool(command.location) + [f"lands={command.toward}"] * bool(command.toward)
    strike = but(strike, kind="hold-contest" if in_contest else "hold", options=(*strike.options, *marks))
    if terms.lands == "bind":
        return _at_a_weapon(r, command, terms, strike)
    if command.location or command.item:
        return strike
    if in_contest and terms.contest != "throw":
        return but(strike, location=hold.location) if hold else strike
    earlier, parts = hold_between(r.state, who, foe), terms.held_parts
    keeps = earlier is not None and locations.part_of(earlier.location) in parts
    return but(strike, location=earlier.location if earlier and keeps else next(iter(parts), "torso"))


def _at_a_weapon(r: Referee, command: Attack, terms: HoldTerms, strike: Strike) -> Strike:
    """After a parry the blades are in touch, and the foe's defenses are those of an attack on a weapon."""
    foe = r[command.target]
    held = [item for item in r.state.held_by(foe) if command.item in ("", item.name) and not item.gear.db]
    if not held or command.location not in ("", "weapon"):
        r.stop(rule_of(terms), f"{strike.technique} is made on a weapon in {foe.name}'s hand.")
    theirs = min(held, key=lambda item: (item.id not in foe.turn.attacked_with, item.hands == "off"))
    if strike.item in parries_against(r[command.who], foe.name):
        return but(strike, location="weapon", at_item=theirs.name)
    return but(strike, location="torso", at_item=theirs.id)


@declaring.FOR_FREE.attach()
def work_for_free(r: Referee, command: Attack, form: Technique) -> bool:
    who, foe, terms = command.who, command.target, terms_of(form)
    if not (terms.free_contest and _hold_to_work(r.state, who, foe, form)):
        return False
    plain = Attack(who, foe)
    for each in fields(Attack):
        if each.name not in _FOR_FREE and getattr(command, each.name) != getattr(plain, each.name):
            r.stop(rule_of(terms), f"{form.name} is now a free action. Declare the maneuver on its own line.")
    attempt = attack_roll.prepare(r, who, strike_for(r, command, form))
    r.emit(HoldWorked(who, foe, form.name))
    contests.work(r, attempt)
    return True


@hooks.REACHING.attach(place=100)
def reach_of_a_hold(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    terms = attempt.technique.hold if attempt.technique else None
    if terms is None:
        return yards
    if attempt.strike.kind == "hold-contest":
        return ()
    if terms.follows:
        return (0, 1)
    return (0, *yards[:1]) if terms.chokes and 0 not in yards else yards


@hooks.CHECKING.attach()
def check_conditions(r: Referee, attempt: Attempt) -> None:
    who, form, kind = attempt.attacker.name, attempt.technique, attempt.strike.kind
    for hold in r.state.holds:
        goes_on = hold.victim == attempt.target.name and kind in ("hold", "hold-contest", "grapple")
        if hold.using == attempt.item.id and not goes_on:
            r.refuse(TIED_UP, f"{who}'s {attempt.item.title} is holding {hold.victim}. Release them first.")
    if form is None or form.hold is None or kind == "feint":
        return
    techniques.check_master(r, attempt.attacker, form, attempt.item)
    does = form.hold.lands if kind == "hold" else form.hold.contest
    if does in ("sweep", "throw", "pull") and attempt.target.posture in LYING:
        r.refuse(rule_of(form.hold), f"{attempt.target.name} is already down.")
    if kind == "hold":
        _check_attack(r, attempt, form)
    else:
        _check_contest(r, attempt, form)


def _check_attack(r: Referee, attempt: Attempt, form: Technique) -> None:
    fighter, foe, item, terms = attempt.attacker, attempt.target.name, attempt.item, terms_of(form)
    cited, who, part = rule_of(terms), fighter.name, locations.part_of(attempt.strike.location)
    if not _has_opening(r.state, fighter, foe, terms, item):
        tool = "bare-handed" if item.gear.natural else f"with the {item.title}"
        said = {"parry": f"parried {foe} {tool} since last turn", "grapple": f"grappled {foe} {tool}"}
        ways = [said[each] for each in terms.follows] + [f"a hold on {foe}"] * (terms.contest == "throw")
        r.refuse(cited, f"For {form.name}, {who} must have {', or '.join(ways)}.")
    free = contests.hands_for(r.state, fighter, foe)
    if item.gear.natural:
        if item.name != (form.weapon or "punch") and terms.lands != "sweep":
            r.refuse(cited, f"{form.name} is not made with a {item.name}.")
        needed = max(terms.free_hands, terms.lands == "hold")
        if len(free) < needed:
            r.refuse(cited, f"{form.name} needs {'two empty hands' if needed > 1 else 'an empty hand'}.")
    elif terms.both_hands and len({*free, *each_hand(item.hands)}) < 2:
        r.refuse(cited, f"{form.name} needs both hands for the {item.title}.")
    allowed = terms.held_parts or (locations.PARTS if terms.aiming else ("torso",))
    if part not in allowed and terms.lands != "bind":
        r.refuse(cited, f"{form.name} cannot be aimed at the {part}.")


def _check_contest(r: Referee, attempt: Attempt, form: Technique) -> None:
    fighter, foe, strike, terms = attempt.attacker, attempt.target, attempt.strike, terms_of(form)
    cited, hold = rule_of(terms), _hold_to_work(r.state, fighter.name, foe.name, form)
    parts = [part for part in terms.held_parts if part != "torso" or not terms.on_torso]
    needed = f"{form.name} needs a hold on {foe.name}" + (f"'s {' or '.join(parts)}" if parts else "")
    if hold is None:
        r.stop(cited, f"{needed}. Grapple first.")
    part = locations.part_of(hold.location)
    if terms.held_parts and part not in terms.held_parts:
        r.refuse(cited, f"{needed}, not the {part}.")
    elif part == "torso" and terms.on_torso and fighter.sheet.sm <= foe.sheet.sm:
        r.refuse(cited, f"{needed}. The torso serves only someone of a larger SM.")
    if terms.contest != "throw" and strike.location not in (hold.location, part):
        r.stop(cited, f"{fighter.name} holds {foe.name}'s {hold.location}, not the {strike.location}.")
    if attempt.item not in _tools(r.state, fighter, foe.name, form) and attempt.item.id != hold.using:
        r.refuse(cited, f"{fighter.name} does not hold {foe.name} with the {attempt.item.title}.")
    if terms.lands == "hold" and foe.name in fighter.turn.worked:
        r.refuse(cited, f"{fighter.name} took or used that hold this turn, and must wait for the next.")
    options = [each for each in strike.options if each != INJURING and not each.startswith("lands=")]
    determined = fighter.turn.option == "determined" and not terms.free_contest
    if options or strike.deceptive or strike.rapid or determined:
        r.refuse(cited, f"{form.name} is now a contest, with no roll to hit for an option to change.")


@offers.ON_TURN.attach(place=2)
def offer_holds(state: State, fighter: Fighter) -> Iterator[Attack]:
    forms = [forms[0] for forms in techniques.known(state).values() if forms[0].hold]
    for foe in offers.near_foes(state, fighter):
        for form in forms:
            terms, held = terms_of(form), _hold_to_work(state, fighter.name, foe, form)
            tools = _tools(state, fighter, foe, form)
            for item in tools:
                skilled = not item.gear.natural or levels.bare_skills(fighter, form)
                if held or (terms.lands and skilled and _has_opening(state, fighter, foe, terms, item)):
                    yield Attack(fighter.name, foe, with_=item.name if tools[1:] else "", technique=form.name)
