"""The named points at which rules attach. Those beneath never ask what is attached."""

from collections.abc import Callable, Container, Iterable
from typing import TypeVar

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import ActiveDefense, Attack
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import ROLLING as ROLLING
from fightlog.engine.kernel.referee import TO_OTHER_ROLLS as TO_OTHER_ROLLS
from fightlog.engine.kernel.referee import WATCHERS, Referee, Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.kernel.wound import Harm, Wound
from fightlog.events.frames import Defending, Hit, Step, Strike
from fightlog.events.gear import Damage, Mode
from fightlog.events.registry import CORE
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.setup import Technique
from fightlog.events.shapes import Event
from fightlog.events.sheet import Row
from fightlog.events.words import Defense
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, Item, State

E = TypeVar("E", bound=Event)

# Before anything else, whether it is this fighter's moment; and after everything, whose moment comes next.
OPENING: Hook[[Referee, Declaration], None] = Hook()
CLOSING: Hook[[Referee], None] = Hook()
# Whose turn it is and, once the maneuver is taken, who is next.
MAY_DECLARE: Hook[[State, Declaration | None], list[str]] = Hook()
# Why a fighter cannot go on with an action, under those waivers. Empty if they can.
HINDERED: Hook[[Fighter, Container[str]], str] = Hook()
# A round's order of turns, in place of the usual one.
TURN_ORDER: Hook[[State], tuple[str, ...]] = Hook()
# Whether something that belongs to a turn may, this once, be declared without having the turn.
OUT_OF_TURN: Hook[[State, Declaration], bool] = Hook()
# What a fighter's line means just now, given that so far. It is stored as that.
MEANING: Hook[[State, Declaration], Declaration] = Hook()
# A declaration is about to go to its handler, and may be refused; and that handler has returned.
DECLARING: Hook[[Referee, Declaration], None] = Hook()
DECLARED: Hook[[Referee, Declaration], None] = Hook()
# Traits that a pack reads.
TRAITS: Hook[[], Iterable[str]] = Hook()
# The lines that a row of a joining fighter's sheet stands for. A string says what of it is left out.
FROM_SHEET: Hook[[str, Row], Iterable[Declaration | str]] = Hook()
# The rows that a fighter takes into a later fight.
TO_SHEET: Hook[[State, Fighter], Iterable[Row]] = Hook()
# Techniques that a pack builds in.
TECHNIQUES: Hook[[], dict[str, tuple[Technique, ...]]] = Hook()
# An attack as declared, in the words of the verb and options that it stands for.
REWORDING: Hook[[Referee, Attack], Attack] = Hook()
# A maneuver's strikes, given those so far: before `then=` directs the later ones, and after.
LINING_UP: Hook[[Referee, Attack, list[Strike]], list[Strike]] = Hook()
LINED_UP: Hook[[Referee, Attack, list[Strike]], list[Strike]] = Hook()
# An action is about to start, and all its steps are known.
PERFORMING: Hook[[Referee, str, tuple[Step, ...]], None] = Hook()
# A fighter on a map is about to be in another hex, willingly or not.
LEAVING: Hook[[Referee, str], None] = Hook()
# A move of that many hexes is over.
WALKED: Hook[[Referee, str, int], None] = Hook()
# An attack may be refused: before its technique, location and reach are checked, and after.
CHECKING: Hook[[Referee, Attempt], None] = Hook()
CHECKED: Hook[[Referee, Attempt], None] = Hook()
# The yards that an attack reaches, given those so far.
REACHING: Hook[[State, Attempt, tuple[int, ...]], tuple[int, ...]] = Hook()
# Modifiers on a melee attack or feint, which follow those of TO_HIT.
TO_STRIKE: Hook[[State, Attempt], Iterable[Modifier]] = Hook()
# Modifiers for aiming at that part of the body, in place of its usual penalty.
AIMING: Hook[[State, Attempt, str], Iterable[Modifier]] = Hook()
# An attack's score is complete, and may be capped or refused.
CAPPING: Hook[[Referee, Attempt, Score], Iterable[Modifier]] = Hook()
# An attack's damage, given that so far; modifiers on that many dice of it; and on the defense against it.
DEALING: Hook[[State, Attempt, Damage], Damage] = Hook()
TO_DAMAGE: Hook[[State, Attempt, int], Iterable[Modifier]] = Hook()
TO_FOES_DEFENSE: Hook[[State, Attempt], Iterable[Modifier]] = Hook()
# A hit's damage as it meets the armor, given that so far.
PENETRATING: Hook[[State, Hit, Damage], Damage] = Hook()
# A hit has done all that it does to a body, beginning with that injury.
DAMAGED: Hook[[Referee, Hit, Injured], None] = Hook()
# A hit has landed on a body and done all that it does, if anything.
LANDED: Hook[[Referee, Hit], None] = Hook()
# Modifiers on an attack or feint, on any defense, and on a parry with that item.
TO_HIT: Hook[[State, Attempt], Iterable[Modifier]] = Hook()
TO_DEFEND: Hook[[State, Fighter], Iterable[Modifier]] = Hook()
TO_PARRY: Hook[[State, Fighter, Item, Hit | None], Iterable[Modifier]] = Hook()
# Rolls just before an attack at that score, which bear on the defense; and whether the attack's was made.
LEADING_IN: Hook[[Referee, Attempt, Score], Iterable[Modifier]] = Hook()
ROLLED_TO_HIT: Hook[[Referee, Attempt, bool], None] = Hook()
# Modifiers on a defense that depend on its kind, or on the hit.
TO_MEET: Hook[[State, Fighter, Defense, Hit | None], Iterable[Modifier]] = Hook()
# What training gives back of the off hand's penalty with that weapon.
TO_OFF_HAND: Hook[[State, Fighter, Item, Mode], Iterable[Modifier]] = Hook()
# Skill with an item in the contest of a disarm, given that so far. True is for the attacker.
GRIPPING: Hook[[Referee, Fighter, Item, Score, bool], Score] = Hook()
# Modifiers on the damage that a slammer takes; and whether something else has taken that much of it.
TO_REBOUND: Hook[[State, Hit], Iterable[Modifier]] = Hook()
ABSORBING: Hook[[Referee, Hit, int], bool] = Hook()
# The skill that an attack is made with, in place of its weapon's. None leaves it be.
ATTACKING_AT: Hook[[Referee, Attempt], Score | None] = Hook()
# An attack is about to be announced and rolled; and it has been made, whether or not it hit.
STRIKING: Hook[[Referee, Attempt], None] = Hook()
FOLLOWING_THROUGH: Hook[[Referee, Attempt], None] = Hook()
# A shove's dice, given those so far; and whether a fighter withstands that many yards of knockback.
SHOVING: Hook[[State, Attempt, Damage], Damage] = Hook()
BRACING: Hook[[Referee, str, int], bool] = Hook()
# The attack as it is made once its target is found, or None if they are not.
SEEKING: Hook[[Referee, Attempt], Attempt | None] = Hook()
# The hit that a roll to hit comes to, if any, given that so far.
THROWN: Hook[[Referee, Attempt, SuccessRolled, Hit | None], Hit | None] = Hook()
# How much of a hit's basic damage gets past whatever stands before the target.
SCREENING: Hook[[Referee, Hit, int], int] = Hook()
# The rule, if any, by which a fighter attacks to the sides and defends the back.
WIDE_SIGHT: Hook[[State, Fighter], Rule | None] = Hook()
# Whether someone stunned has no roll to recover yet.
FROZEN: Hook[[Referee, Fighter], bool] = Hook()
# Whether the attack hits with no roll.
SURE_HIT: Hook[[Referee, Attempt], bool] = Hook()
# A defense is being sized up, and may be refused.
DEFENDING: Hook[[Referee, Fighter, Hit | None], None] = Hook()
# What a technique defends with and at what score, in place of the plain defense. None if it is not in use.
GUARDING: Hook[[Referee, ActiveDefense, Hit], tuple[Item | None, Score] | None] = Hook()
# A parry with that item is being sized up, and may be refused.
PARRYING: Hook[[Referee, Fighter, Item], None] = Hook()
# A defense's score, given that so far, with the dice about to fall; and that defense has stopped the hit.
COMMITTING: Hook[[Referee, ActiveDefense, Hit, Score], Score] = Hook()
AVOIDED: Hook[[Referee, ActiveDefense, Hit], None] = Hook()
# A hit is about to be put to its target. True if it has been answered for them.
ASKING: Hook[[Referee, Defending], bool] = Hook()

# A blow reaches a body. In order: what part it counts as hitting, each source of the DR that it meets,
# its multiplier and cap, and what follows once it has injured. Each rule passes the wound on to the next.
STRUCK: Hook[[Referee, Wound], Wound] = Hook()
DR_MET: Hook[[Referee, Wound], int] = Hook()
WOUNDING: Hook[[Referee, Wound], Wound] = Hook()
WOUNDED: Hook[[Referee, Wound], Wound] = Hook()
# Whether a fighter is spared that harm, from that wound if there is one; and is not slowed by lost HP.
SPARING: Hook[[Referee, str, Harm, Wound | None], bool] = Hook()
UNSLOWED: Hook[[State, Fighter], bool] = Hook()
# The FP that a fighter loses under that rule, given those so far.
TIRING: Hook[[Referee, str, int, Rule], int] = Hook()

# A parry with the held item of that id has been rolled.
PARRIED: Hook[[Referee, str, str], None] = Hook()


def after(
    kind: type[E], *, place: int = 0, pack: str = CORE
) -> Callable[[Callable[[Referee, E], None]], Callable[[Referee, E], None]]:
    """Attach to an event: the function runs as soon as a rule has recorded one."""
    return WATCHERS.setdefault(kind, Hook()).attach(place=place, pack=pack)
