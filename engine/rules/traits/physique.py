"""Striking ST, Slippery, Double-Jointed, Perfect Balance and Constriction Attack."""

from fightlog.engine.commands import BreakFree
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.attack.close_combat import BREAK_FREE
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.martial.holds.table import CONSTRICTION
from fightlog.engine.rules.traits import particulars
from fightlog.events.copying import but
from fightlog.events.gear import Damage
from fightlog.projections.state import State

STRIKING = rule(
    "trait.striking-st",
    "Each level of Striking ST is {st} more ST for the damage of a blow, throw or shove.",
    "B88",
    fixed="It is part of the fighter's figures. Giving the trait the level 0 takes it away.",
    st=Number(1),
)
SLIPPERY = rule("trait.slippery", "Slippery adds {bonus} a level to break free.", "B85", bonus=Number(1))
JOINTED = rule(
    "trait.double-jointed", "Double-Jointed adds {bonus} to break free.", "B56", "reading", bonus=Number(5)
)
BALANCE = rule(
    "trait.perfect-balance",
    "Perfect Balance adds {bonus} to stay on one's feet. For slick ground the GM gives `modifier=`.",
    "B74",
    bonus=Number(4),
)

# Balance rolls that are feats, and contests that are about staying up.
_FEATS = ("hold.breakfall", "posture.acrobatic-stand")
_FELLING = ("grapple.takedown", "hold.sweep")

particulars.reads("striking-st", "slippery", "double-jointed", "perfect-balance", "constriction-attack")


def _stronger(state: State, attempt: Attempt, damage: Damage, base: str, most_st: int = 0) -> Damage:
    """A sheet's own Striking ST is in its figures, and never comes as a trait."""
    if not base or not (level := particulars.level(attempt.attacker, "striking-st")):
        return damage
    st = attempt.attacker.sheet.st
    (dice, adds), (more_dice, more_adds) = (
        armory.st_damage(min(each, most_st or each), base) for each in (st, st + level * STRIKING[state].st)
    )
    return but(damage, dice=damage.dice + more_dice - dice, adds=damage.adds + more_adds - adds)


@hooks.DEALING.attach(place=-101)
def strike_harder(state: State, attempt: Attempt, damage: Damage) -> Damage:
    if not attempt.attacker.traits or attempt.strike.kind == "shoot":
        return damage
    mode = attempt.mode
    return _stronger(state, attempt, damage, mode.damage.base, wielding.WEAK[state].times * mode.st)


@hooks.SHOVING.attach()
def shove_harder(state: State, attempt: Attempt, damage: Damage) -> Damage:
    return _stronger(state, attempt, damage, "thr")


@hooks.ROLLING.attach()
def wriggle(r: Referee, who: str, purpose: str, score: Score, cited: Rule) -> Score:
    if cited is not BREAK_FREE or not isinstance(r.command, BreakFree) or r.command.who != who:
        return score
    if level := particulars.level(r[who], "slippery"):
        score = score.plus([SLIPPERY(level * SLIPPERY[r.state].bonus, "Slippery")])
    if particulars.level(r[who], "double-jointed"):
        score = score.plus([JOINTED(JOINTED[r.state].bonus, "Double-Jointed")])
    return score


@hooks.ROLLING.attach()
def stay_up(r: Referee, who: str, purpose: str, score: Score, cited: Rule) -> Score:
    resists = cited.id in _FELLING and r.state.turn != who and not score.label.startswith("ST")
    totters = purpose == "balance" and cited.id not in _FEATS
    if (resists or totters) and particulars.level(r[who], "perfect-balance"):
        return score.plus([BALANCE(BALANCE[r.state].bonus, "Perfect Balance")])
    return score


@hooks.CHECKING.attach()
def check_can_constrict(r: Referee, attempt: Attempt) -> None:
    form, fighter, foe = attempt.technique, attempt.attacker, attempt.target
    if not (form and form.hold and form.hold.rule == CONSTRICTION.id):
        return
    if not particulars.level(fighter, "constriction-attack"):
        r.refuse(CONSTRICTION, f"{fighter.name} lacks the trait Constriction Attack.")
    elif foe.sheet.sm > fighter.sheet.sm:
        r.refuse(CONSTRICTION, f"{foe.name} has a greater SM than {fighter.name}, and cannot be constricted.")
