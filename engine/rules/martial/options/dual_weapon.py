"""Dual-Weapon Attack: a strike with each hand, in place of one attack."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import RANGED, AttackOption
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import distances
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.engine.rules.readiness import choosing
from fightlog.events.copying import but
from fightlog.events.frames import Strike
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Item, State

DUAL = rule(
    "technique.dual-weapon-attack",
    "Dual-Weapon Attack: each hand at skill -{penalty}, in place of one attack. A single target defends at "
    "-{to_defend}. Two in melee, the second named by `then=`, must be adjacent.",
    "B417",
    penalty=Number(4),
    to_defend=Number(1),
)
_DUAL = learnable("Dual-Weapon Attack", DUAL)
_FLAG = AttackOption(
    Attack,
    "dual-weapon",
    release=2,
    picker="Style",
    place=62,
    setting=option("dual-weapon-attack", DUAL, "Dual-Weapon Attack"),
    marks=("paired", "lasting"),
)
SPELLINGS["dual-weapon-attack"] = Spelling(DUAL, flag=_FLAG, offered_with=("dual-weapon-attack",))

# One of these goes on both strikes of the pair.
_ONE_TARGET, _TWO_TARGETS = "one-target", "two-targets"


@hooks.REWORDING.attach()
def lead_with_the_main_hand(r: Referee, command: Attack) -> Attack:
    if not _FLAG.of(command) or command.with_ or command.hands in ("main", "off"):
        return command
    held = sorted(r.state.held_by(r[command.who]), key=lambda item: item.hands == "off")
    return but(command, with_=held[0].name) if held else command


def _other_hand(r: Referee, who: str, first: Item) -> Item:
    fighter, free = r[who], wielding.free_hands(r.state, r[who])
    if first.hands == "both" or (first.gear.natural and first.name != "punch"):
        r.stop(DUAL, f"A Dual-Weapon Attack is one attack with each hand, which the {first.title} is not.")
    others = [item for item in r.state.held_by(fighter) if item.hands not in (first.hands, "both")]
    if others:
        return others[0]
    if len(free) <= first.gear.natural:
        r.stop(DUAL, f"A Dual-Weapon Attack needs both hands, and {who} has only one to strike with.")
    return wielding.limb(r.state, fighter, "punch")


def _mode_of(r: Referee, command: Attack, first: Strike, item: Item) -> int:
    """As `then=` says, or else like the first hand's where the weapon has such a mode."""
    lead = wielding.modes_of(wielding.item_of(r.state, first.item))[first.mode]
    asked = [then.mode for then in command.then[:1] if isinstance(then, Attack)]
    words = [word for word in (*asked, choosing.label_of(lead), lead.damage.base) if word]
    modes = wielding.modes_of(item) if first.kind in RANGED else wielding.current_modes(item)
    word = next((word for word in words if choosing.matching(modes, word)), "")
    try:
        return choosing.mode_for(r, but(command, mode=word), item)
    except Ambiguous:
        choices = [f'then="mode={name}"' for name in choosing.modes_in_hand(item)]
        raise Ambiguous(f"How does {command.who} strike with the {item.title}?", choices) from None


@hooks.LINING_UP.attach()
def pair_up(r: Referee, command: Attack, strikes: list[Strike]) -> list[Strike]:
    if not _FLAG.of(command):
        return strikes
    first, *later = strikes
    if first.rapid:
        r.stop(DUAL, "A Dual-Weapon Attack cannot also be a Rapid Strike.")
    if first.kind not in ("melee", "disarm", *RANGED):
        r.stop(DUAL, f"A Dual-Weapon Attack strikes, throws or shoots. It cannot {first.kind}.")
    item = _other_hand(r, command.who, wielding.item_of(r.state, first.item))
    second = but(first, item=item.id, mode=_mode_of(r, command, first, item))
    plain = tuple(flag for flag in first.options if flag != _FLAG.key)
    return [first, second, *(but(strike, options=plain) for strike in later)]


@hooks.LINED_UP.attach()
def check_the_pair(r: Referee, command: Attack, strikes: list[Strike]) -> list[Strike]:
    if not _FLAG.of(command):
        return strikes
    first, second, *later = strikes
    if _other_hand(r, command.who, wielding.item_of(r.state, first.item)).id != second.item:
        r.stop(DUAL, "The second strike of a Dual-Weapon Attack is made with the other hand.")
    aim = _ONE_TARGET if first.target == second.target else _TWO_TARGETS
    in_melee = aim == _TWO_TARGETS and first.kind not in RANGED and second.kind not in RANGED
    if in_melee and distances(r[first.target], r[second.target])[:1] > [1]:
        r.refuse(DUAL, f"Two targets must be adjacent, and {first.target} and {second.target} are not.")
    return [*(but(each, options=(*each.options, aim)) for each in (first, second)), *later]


@hooks.CHECKING.attach()
def check_it_has_a_partner(r: Referee, attempt: Attempt) -> None:
    if _FLAG.on(attempt.strike) and {_ONE_TARGET, _TWO_TARGETS}.isdisjoint(attempt.strike.options):
        r.stop(DUAL, "This is a single blow, and cannot be a Dual-Weapon Attack.")


@hooks.CAPPING.attach(place=-50)
def at_its_level(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike):
        yield _DUAL.modifier(r.state, attempt.attacker, score)


@hooks.TO_FOES_DEFENSE.attach()
def divided_attention(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if _ONE_TARGET in attempt.strike.options:
        yield DUAL(-DUAL[state].to_defend, "Dual-Weapon Attack")
