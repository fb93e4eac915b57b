"""Shield Rush: a slam from behind a shield."""

from collections.abc import Iterator

from attrs import asdict

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import Attack, Slam
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import landing_hits
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling, flagged
from fightlog.events.copying import but
from fightlog.events.frames import Hit, Strike
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, Item, State

RUSH = rule(
    "technique.shield-rush",
    "Shield Rush: a slam at Shield skill. The shield's DB adds to your damage and comes off the foe's, "
    "which the shield takes.",
    "B372",
    "reading",
)
_FLAG = AttackOption(Attack, "shield-rush", release=2, place=64, marks=("melee", "steady"))
SPELLINGS["shield-rush"] = Spelling(RUSH, Slam, _FLAG)


def _shields(state: State, fighter: Fighter) -> list[Item]:
    return [item for item in state.held_by(fighter) if item.gear.db and item.gear.modes]


@hooks.REWORDING.attach()
def behind_the_shield(r: Referee, command: Attack) -> Attack:
    """A slam with a shield is a Shield Rush, and the other way round."""
    asked = _FLAG.of(command)
    if not asked and not (command.kind == "slam" and command.with_):
        return command
    shields = [item for item in _shields(r.state, r[command.who]) if command.with_ in ("", item.name)]
    if asked and type(command) not in (Attack, Slam):
        r.stop(RUSH, f"A Shield Rush is a slam, not a {command.kind}.")
    if asked and not shields:
        but_for = f"the {command.with_} is not one" if command.with_ else f"{command.who} holds none"
        r.stop(RUSH, f"A Shield Rush needs a shield in hand, and {but_for}.")
    if not shields:
        return command
    return flagged(but(Slam(**asdict(command, recurse=False)), with_=shields[0].name), _FLAG)


def _bonus(state: State, strike: Strike) -> int:
    return wielding.item_of(state, strike.item).gear.db if _FLAG.on(strike) else 0


@hooks.TO_DAMAGE.attach()
def behind_its_weight(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    yield RUSH(_bonus(state, attempt.strike), "Shield Rush")


@hooks.TO_REBOUND.attach()
def cushioned(state: State, hit: Hit) -> Iterator[Modifier]:
    yield RUSH(-_bonus(state, hit.strike), "Shield Rush")


@hooks.ABSORBING.attach()
def taken_on_the_shield(r: Referee, hit: Hit, basic: int) -> bool:
    if not (_FLAG.on(hit.strike) and hit.strike.item in r[hit.attacker].held and r.applies(RUSH)):
        return False
    if r.applies(landing_hits.WEAPON_HP):
        landing_hits.harm_item(r, hit.attacker, r.item(hit.strike.item), basic, Damage("", type="cr"))
    return True


@offers.ON_TURN.attach(place=2)
def offer_a_rush(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if _shields(state, fighter):
        for foe in offers.near_foes(state, fighter):
            yield Attack(fighter.name, foe, technique="shield-rush")
