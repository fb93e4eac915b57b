"""Which weapon and mode a declaration means, where it leaves them unsaid."""

from collections.abc import Sequence

from fightlog.engine.commands.combat import Attack
from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics import armory, natural_weapons, wielding
from fightlog.engine.rules.readiness import loading, skill_in_use
from fightlog.engine.rules.readiness.grips import HALF_SWORD, REACH
from fightlog.events.gear import Mode
from fightlog.events.words import slug
from fightlog.projections.state import Item

MODE = rule(
    "attack.mode",
    "An attack uses one of the weapon's own modes.",
    "B271",
    fixed="An attack needs a mode's figures. A `weapon` line adds one.",
)

BY_HAND = ("grab", "wrest", "shove", "slam", "takedown", "pin", "kiai")


def _in_the_hand_named(r: Referee, command: Attack, name: str) -> Item | None:
    """What `hands=` picks out. In a grapple and the like, it only says which hands take hold."""
    fighter, hand = r[command.who], command.hands
    if hand is None or hand == "both" or command.kind in (*BY_HAND, "grapple"):
        return None
    if name and not any(item.hands for item in wielding.named(r.state, fighter, name)):
        return None
    if not name and command.kind not in ("throw", "shoot") and hand in wielding.free_hands(r.state, fighter):
        return wielding.limb(r.state, fighter, "kick" if command.mode == "kick" else "punch")
    items = wielding.in_these_hands(r, command.who, name, hand)
    armed = [item for item in items if item.gear.modes]
    return wielding.only_one(armed or items, f"Which weapon does {command.who} use?")


def weapon_for(r: Referee, command: Attack, default: str = "") -> Item:
    who, name = command.who, command.with_ or default
    if item := _in_the_hand_named(r, command, name):
        return item
    if name:
        return wielding.find(r, who, name)
    held = r.state.held_by(r[who])
    if command.kind == "shoot":
        shooters = [item for item in held if loading.magazine(item.gear)]
        shooters = shooters or [
            item for item in r.state.owned_by(r[who]) if item.gear.natural and loading.magazine(item.gear)
        ]
        if not shooters:
            r.stop(wielding.REQUIRED, f"{who} holds nothing that shoots.")
        return wielding.only_one(shooters, f"Which weapon does {who} shoot?")
    weapons = [item for item in held if item.gear.modes]
    weapons = [item for item in weapons if not item.gear.db] or weapons
    if not weapons and command.kind in ("melee", "feint") and command.mode not in wielding.LIMB_ITEMS:
        return natural_weapons.usual(
            r, r[who], lambda mode: not command.mode or bool(matching([mode], command.mode))
        )
    if (
        command.kind in BY_HAND
        or not weapons
        or (command.kind == "grapple" and wielding.free_hands(r.state, r[who]))
    ):
        return wielding.limb(r.state, r[who], "kick" if command.mode == "kick" else "punch")
    if command.mode:
        weapons = [item for item in weapons if matching(wielding.modes_of(item), command.mode)] or weapons
    return wielding.only_one(weapons, f"Which weapon does {who} use?")


def matching(modes: Sequence[Mode], word: str) -> list[Mode]:
    """By whole name, then a word of it, then the damage base, then the damage type."""
    if named := [mode for mode in modes if word == slug(mode.name)]:
        return named
    word = {"swung": "swing", "sw": "swing", "thr": "thrust", "throw": "thrown"}.get(word, word)
    base = {"swing": "sw", "thrust": "thr"}.get(word)
    return (
        [mode for mode in modes if word in (slug(mode.name), label_of(mode))]
        or [mode for mode in modes if word in slug(mode.name).split("-")]
        or [mode for mode in modes if mode.damage.base == base]
        or [mode for mode in modes if word == mode.damage.type]
    )


def label_of(mode: Mode) -> str:
    return slug(f"{mode.name}-{mode.damage.type}")


def modes_in_hand(item: Item) -> list[str]:
    modes = wielding.current_modes(item)
    names = [slug(mode.name) for mode in modes]
    return names if len(set(names)) == len(names) else [label_of(mode) for mode in modes]


def mode_for(r: Referee, command: Attack, item: Item, *, swings: bool = False) -> int:
    """The mode's place among the item's."""
    if item.hands is None and not item.gear.natural and command.kind != "throw":
        wielding.check_ready(r, command.who, item)
    modes = (
        _ranged_modes(r, command, item)
        if command.kind in ("throw", "shoot")
        else _melee_modes(r, command, item)
    )
    if command.mode:
        names = ", ".join(dict.fromkeys(mode.name for mode in modes))
        modes = matching(modes, command.mode)
        if not modes:
            r.stop(MODE, f"The {item.title} has no {command.mode} for that. It has: {names}.")
    elif command.tip_slash or command.butt or item.half_sword:
        modes = [mode for mode in modes if mode.damage.base == "thr"][:1] or modes
    elif swings:
        modes = [mode for mode in modes if mode.damage.base == "sw"] or modes
    elif command.kind not in ("melee", "throw", "shoot") or command.location == "weapon":
        modes = [max(modes, key=lambda mode: len(wielding.reach_of(item, mode)))]
    labels = list(dict.fromkeys(map(label_of, modes)))
    if len(labels) > 1:
        plain = list(dict.fromkeys(slug(mode.name) for mode in modes))
        choices = plain if len(plain) == len(labels) else labels
        wielding.check_ready(r, command.who, item)
        raise Ambiguous(
            f"How does {command.who} strike with the {item.title}?", [f"mode={name}" for name in choices]
        )
    return wielding.modes_of(item).index(modes[0])


def _melee_modes(r: Referee, command: Attack, item: Item) -> list[Mode]:
    who, modes = command.who, wielding.current_modes(item)
    if modes and (not command.mode or matching(modes, command.mode)):
        return modes
    in_these_hands = wielding.melee_modes(item, item.hands)
    others = matching(in_these_hands, command.mode) if command.mode else in_these_hands
    if others:
        if item.id not in r[who].turn.readied or skill_in_use.has_been_used(r, who, item):
            r.refuse(
                skill_in_use.SWITCH,
                f"{who} is using {item.skill}. That needs `use {item.name} skill={others[0].skill}` first.",
            )
        return others
    melee = [mode for mode in wielding.modes_of(item) if not mode.ranged]
    if melee and (matching(melee, command.mode) if command.mode else armory.is_bow(item.gear)):
        r.stop(
            skill_in_use.SKILL_HANDS,
            f"That needs another number of hands on the {item.title}, which takes a Ready.",
        )
    if not modes:
        r.stop(MODE, f"The {item.title} is not a melee weapon.")
    return modes


def _ranged_modes(r: Referee, command: Attack, item: Item) -> list[Mode]:
    who, thrown = command.who, command.kind == "throw"
    modes = [mode for mode in wielding.modes_of(item) if mode.ranged and mode.ranged.thrown == thrown]
    if not modes:
        r.stop(MODE, f"The {item.title} cannot be {'thrown' if thrown else 'shot'}.")
    if thrown and item.hands == "both" and not any(mode.mark for mode in modes):
        r.refuse(
            skill_in_use.SKILL_HANDS, f"Throwing takes one hand, and {who} has both on the {item.title}."
        )
    if skill_in_use.has_been_used(r, who, item) and all(mode.skill != item.skill for mode in modes):
        r.refuse(skill_in_use.SWITCH, f"{who} is using the {item.title} with {item.skill} until next turn.")
    return modes


def check_held_for(r: Referee, who: str, item: Item, mode: Mode) -> None:
    """The mode suits the way the weapon is held."""
    if item.half_sword and mode.damage.base == "sw":
        r.refuse(HALF_SWORD, f"{who} cannot swing while half-swording.")
    elif not wielding.reach_of(item, mode):
        r.refuse(
            REACH, f"The {item.title} is held at reach {item.reach or 'C'}, where it has no {mode.name}."
        )
    check_alone_in_hand(r, who, item)


def check_alone_in_hand(r: Referee, who: str, item: Item) -> None:
    if (
        item.hands
        and sum(other.name == item.name for other in wielding.contents(r.state, r[who], item.hands)) > 1
    ):
        r.refuse(
            wielding.REQUIRED, f"With several in one hand, {who}'s {item.title} is ready only for throwing."
        )
