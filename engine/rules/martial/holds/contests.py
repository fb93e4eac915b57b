"""What a hold or throw does: when its hit lands, and in the contest against a foe who is held."""

from collections.abc import Callable

from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_roll, close_combat, landing_hits, techniques
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import fall_down, is_wall, set_posture, shift
from fightlog.engine.rules.basics.burden import on_skill
from fightlog.engine.rules.basics.fighters import (
    dexterity,
    each_hand,
    hindrances,
    hold_between,
    strength,
)
from fightlog.engine.rules.basics.letting_go import let_go
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.basics.wrestling import wrestling_strength
from fightlog.engine.rules.injury import locations, wounds
from fightlog.engine.rules.martial.holds import levels
from fightlog.engine.rules.martial.holds.levels import INJURING, terms_of
from fightlog.engine.rules.martial.holds.table import HOOK, rule_of
from fightlog.events.combat import Grasp, HoldEnded, HoldTaken, HoldTightened, HoldWorked
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage
from fightlog.events.setup import Technique
from fightlog.events.words import Hands
from fightlog.projections.state import Fighter, State

THROWN = rule(
    "hold.thrown", "Someone thrown falls, where `toward=` says, and rolls HT or is stunned.", "MA75"
)
NIMBLE = rule(
    "hold.swept", "Someone swept stays up on a roll of Acrobatics-{penalty}.", "MA81", penalty=Number(5)
)
BREAKFALL = rule(
    "hold.breakfall",
    "Breakfall (Acrobatics, Judo or Wrestling, up to +{cap}) is rolled against a damaging throw. A success "
    "takes off {damage} and its margin. Against a fall from a height, it takes off {yards} yards.",
    "MA68",
    "reading",
    cap=Number(5),
    damage=Number(1),
    yards=Number(5),
)
_BREAKFALL = learnable("Breakfall", BREAKFALL, "Acrobatics", "Judo", "Wrestling")

_CRUSHING = Damage(type="cr")


def hands_for(state: State, fighter: Fighter, foe: str) -> list[Hands]:
    """The empty hands, and those that already hold that foe."""
    others = tuple(hold for hold in state.holds if (hold.holder, hold.victim) != (fighter.name, foe))
    return wielding.free_hands(but(state, holds=others), fighter)


def land(r: Referee, hit: Hit) -> None:
    form = techniques.technique_for(r.state, hit.strike.technique, r[hit.attacker].turn.maneuver)
    if form and form.hold and form.hold.lands:
        _LANDINGS[form.hold.lands](r, hit, form)


def _take_hold(r: Referee, hit: Hit, form: Technique) -> None:
    who, foe, terms = hit.attacker, hit.strike.target, terms_of(form)
    item, free = wielding.item_of(r.state, hit.strike.item), hands_for(r.state, r[who], foe)
    bound = hit.strike.at_item if terms.lands == "bind" else ""
    if hit.location == "weapon" and not bound:
        close_combat.disarm(r, hit, HOOK(HOOK[r.state].disarm, form.name))
        return
    hands = list(each_hand(item.hands)) if item.hands else free
    if terms.both_hands:
        hands = list(dict.fromkeys([*hands, *free]))
    elif not item.hands and terms.free_hands < 2:
        hands = [hand for hand in free if f"{hand}-hand" in hit.strike.options] or free
    if not hands or (bound and bound not in r[foe].held):
        return
    hold = Grasp(
        who,
        foe,
        "both" if hands[1:] else hands[0],
        locations.with_side(r[foe], hit.location),
        item.id if item.hands else "",
        bound,
        technique=form.name,
        terms=terms,
        choking=terms.chokes,
    )
    r.emit(HoldTaken(who, hold))


def _throw(r: Referee, hit: Hit, form: Technique) -> None:
    who, foe, options = hit.attacker, hit.strike.target, hit.strike.options
    if hold_between(r.state, who, foe):
        r.emit(HoldEnded(who, foe))
    if r.applies(THROWN):
        let_go(r, foe, THROWN)
        here = r[who].at
        for way in hexes.CLOCKWISE:
            if here and f"lands={way}" in options and not is_wall(r.state, hexes.neighbor(here, way)):
                shift(r, foe, hexes.neighbor(here, way), THROWN.id)
        fall_down(r, foe, THROWN.id)
    if INJURING in options:
        basic = _roll_damage(r, hit, "thr")
        if basic and (margin := _breakfall(r, r[foe])) is not None:
            basic = max(0, basic - BREAKFALL[r.state].damage - margin)
        wounds.wound(r, foe, basic, _CRUSHING, _part_hit(r, hit))
    thrown = r[foe]
    if thrown.status != "fighting" or "stunned" in thrown.conditions or not r.applies(THROWN):
        return
    if wounds.spared(r, foe, "stun"):
        return
    if not r.roll(foe, "knockdown", Score("HT against being stunned", thrown.sheet.ht), THROWN).succeeded:
        wounds.afflict(r, foe, "stunned", THROWN)


def _part_hit(r: Referee, hit: Hit) -> str:
    return (
        locations.random_location(r, hit.attacker, hit.strike.target)
        if hit.location == "random"
        else hit.location
    )


def _roll_damage(r: Referee, hit: Hit, base: str) -> int:
    """The maneuver adds to it, but no skill does."""
    damage = but(wielding.thrust_or_swing(r[hit.attacker], base), type="cr")
    modifiers = [each for each in hit.damage_modifiers if not each.rule.startswith("damage.")]
    return wounds.roll_damage(r, hit.attacker, damage, modifiers)


def _breakfall(r: Referee, fighter: Fighter) -> int | None:
    """The margin of a success."""
    score = _BREAKFALL.best(r.state, fighter)
    if score is None or fighter.status != "fighting" or not r.applies(BREAKFALL):
        return None
    score = score.plus(on_skill(r.state, fighter, score, r.waived))
    score = but(score, label=f"{score.label} to break the fall")
    rolled = r.roll(
        fighter.name, "balance", score.plus(hindrances(r.state, fighter, acting=False)), BREAKFALL
    )
    return max(0, rolled.margin) if rolled.succeeded else None


def yards_fallen(r: Referee, who: str, height: int) -> int:
    """As many as are left to hurt, after any Breakfall."""
    with r.incidentally():
        broken = _breakfall(r, r[who]) is not None
    return max(0, height - BREAKFALL[r.state].yards) if broken else height


def _sweep(r: Referee, hit: Hit, form: Technique) -> None:
    fighter, foe, cited = r[hit.attacker], r[hit.strike.target], rule_of(terms_of(form))
    mine = max(_skill(r, hit, form), _plain_strength(r, fighter), key=r.target)
    theirs = max(_plain_strength(r, foe), dexterity(r.state, foe), key=r.target)
    if r.contest(fighter.name, mine, foe.name, theirs, cited) <= 0:
        return
    if "acrobatics" in foe.skills and r.applies(NIMBLE):
        modifiers = (NIMBLE(-NIMBLE[r.state].penalty, "swept"), *hindrances(r.state, foe, acting=False))
        if r.roll(
            foe.name, "balance", Score("Acrobatics", foe.skills["acrobatics"], modifiers), NIMBLE
        ).succeeded:
            return
    fall_down(r, foe.name, cited.id)


def _plain_strength(r: Referee, fighter: Fighter) -> Score:
    return Score("ST", strength(r.state, fighter, r.waived))


def _skill(r: Referee, hit: Hit, form: Technique) -> Score:
    fighter = r[hit.attacker]
    score = levels.level(r, fighter, form, wielding.item_of(r.state, hit.strike.item))
    if score.label == "ST":
        return wrestling_strength(r.state, fighter, "neck-snap", r.waived).plus(score.modifiers)
    return score.plus(hindrances(r.state, fighter))


def work(r: Referee, attempt: Attempt) -> None:
    """The one contest against a held foe. Its kind says who rolls what, and what a win does."""
    who, foe, form = attempt.attacker.name, attempt.target.name, attempt.technique
    hold = hold_between(r.state, who, foe)
    assert form and hold
    terms = terms_of(form)
    hit, cited = attack_roll.blow_of(r, attempt, attempt.strike.location), rule_of(terms)
    mine, theirs = _sides(r, hit, form)
    lock = hold.terms if hold.terms and hold.terms.contest == terms.contest else terms
    mine = mine.plus(
        [
            rule_of(lock)(lock.muscle, hold.technique or form.name),
            cited(0 if hold.hands == "both" else terms.one_handed, "one hand"),
            cited(terms.on_torso if hold.location == "torso" else 0, "by the torso"),
        ]
    )
    if terms.lands == "hold" and foe not in r[who].turn.worked:
        r.emit(HoldWorked(who, foe))
    won = r.contest(who, mine, foe, theirs, cited)
    if won <= 0:
        return
    if terms.contest == "throw":
        _throw(r, hit, form)
    elif terms.contest == "pull":
        set_posture(r, foe, "kneeling" if r[foe].posture in ("standing", "crouching") else "prone", cited.id)
    else:
        basic = won if terms.contest == "crush" else _roll_damage(r, hit, "sw")
        injury = wounds.wound(
            r, foe, basic, _CRUSHING, hold.location, wounds.Severity(rigid_only=not terms.chokes)
        )
        if injury and terms.chokes and not hold.choking and hold in r.state.holds:
            r.emit(HoldTightened(who, but(hold, choking=True)))


def _sides(r: Referee, hit: Hit, form: Technique) -> tuple[Score, Score]:
    fighter, foe, terms = r[hit.attacker], r[hit.strike.target], terms_of(form)
    if terms.contest == "throw":
        mine = _skill(r, hit, form).plus(levels.aim(r.state, terms, hit.strike))
        return mine, close_combat.wrestler(r, foe, acting=False)
    if terms.contest == "pull":
        return _plain_strength(r, fighter), _plain_strength(r, foe)
    theirs = max(_plain_strength(r, foe), Score("HT", foe.sheet.ht), key=r.target)
    if terms.contest == "wrench":
        return _skill(r, hit, form), theirs
    muscle = wrestling_strength(r.state, fighter, "choke" if terms.chokes else "lock", r.waived)
    # A lock can be worked by skill. A choke is all strength.
    return (muscle if terms.chokes else max(_skill(r, hit, form), muscle, key=r.target)), theirs


_LANDINGS: dict[str, Callable[[Referee, Hit, Technique], None]] = {
    "hold": _take_hold,
    "bind": _take_hold,
    "throw": _throw,
    "sweep": _sweep,
}
landing_hits.LANDINGS["hold"] = land
attack_roll.CONTESTS["hold-contest"] = work
