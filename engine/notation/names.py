"""From a name as it was typed to the fighter, item or path that it means."""

import re
from collections.abc import Iterable

from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.rules.basics import armory, groups
from fightlog.engine.rules.gm import value_paths
from fightlog.engine.rules.setup.equipment import catalog
from fightlog.events.words import slug
from fightlog.projections.state import Item, State, in_play

LIMBS = ("punch", "kick", "hand")


def known_fighter(state: State, word: str) -> str | None:
    if word in state.fighters:
        return word
    wanted = slug(word)
    return next((name for name in state.fighters if slug(name) == wanted), None)


def fighter(state: State, word: str) -> str:
    name = known_fighter(state, word)
    if name is None:
        raise Invalid.unknown("fighter", word, state.fighters)
    return name


def fighters(state: State, words: Iterable[str]) -> list[str]:
    """`Orc*` is everyone whose name starts so."""
    found: list[str] = []
    for word in words:
        if word.endswith("*") and not known_fighter(state, word):
            group = groups.members(state, word)
            if not group:
                raise Invalid(f'No fighter\'s name starts with "{word[:-1]}".')
            found += group
        else:
            found.append(fighter(state, word))
    return list(dict.fromkeys(found))


def targets(state: State, words: Iterable[str]) -> list[str]:
    """As `fighters`, where `all` or a side will also do. A fighter's name wins."""
    found: list[str] = []
    for word in words:
        if known_fighter(state, word) or word.endswith("*"):
            found += fighters(state, [word])
        elif group := groups.members(state, word):
            found += group
        else:
            sides = groups.words(state) if state.fighters else []
            raise Invalid.unknown("fighter", word, [*state.fighters, *sides])
    return list(dict.fromkeys(found))


def _has_word(name: str, wanted: str) -> bool:
    return f"-{wanted}-" in f"-{slug(re.sub(r'[(),;/]', ' ', name))}-"


def _the_one(word: str, names: Iterable[str]) -> str | None:
    choices = list(dict.fromkeys(names))
    if len(choices) > 1:
        raise Ambiguous(f'Which "{word}"?', choices)
    return choices[0] if choices else None


def _among(items: list[Item], word: str) -> str | None:
    """By its own name, then its kind's, then a word of either."""
    wanted = slug(word)
    if any(item.name == wanted for item in items):
        return wanted
    alike = [item for item in items if slug(item.gear.name) == wanted]
    if alike and armory.is_arrow(alike[0].gear):
        return wanted  # mixed arrows are drawn at random
    alike = alike or [item for item in items if _has_word(f"{item.name} {item.gear.name}", wanted)]
    return _the_one(word, (item.name for item in alike))


def owned(state: State, who: str) -> list[Item]:
    return state.owned_by(state.fighters[who]) if who in state.fighters else []


def loose(state: State) -> list[Item]:
    return [item for item in state.items.values() if item.state == "dropped"]


def item(state: State, items: list[Item], word: str) -> str:
    """A real weapon that is not among the items is left for the rules to refuse."""
    name = _among(items, word)
    if name is None and (slug(word) in catalog(state) or slug(word) in LIMBS):
        return slug(word)
    name = name or _among(list(state.items.values()), word)
    if name is None:
        raise Invalid.unknown("item", word, [item.name for item in items] or catalog(state))
    return name


def gear(state: State, who: str, word: str) -> str:
    """On the fighter's sheet first, then in the libraries, then among the starter weapons."""
    wanted, stock = slug(word), catalog(state)
    own = owned(state, who)
    if any(item.name == wanted for item in own):
        return wanted
    # What came from stock under a nickname is no reason to pass over the stock.
    name = _among(
        [item for item in own if stock.get(slug(item.gear.name)) != item.gear or wanted not in stock], word
    )
    if name is None and wanted in stock:
        return wanted
    for shelf in (state.library, armory.STARTERS):
        name = name or _the_one(word, (key for key in shelf if _has_word(key, wanted)))
    if name is None:
        raise Invalid.unknown("weapon", word, [*(item.name for item in own), *stock])
    return name


def address(state: State, text: str, *, or_group: bool = False) -> value_paths.Address:
    """With `or_group` its owner can be a group, which stays a word: see `Address.each`."""
    pieces = text.split(".")
    who, taken = "", 0
    for count in range(1, min(len(pieces), 40)):
        if name := known_fighter(state, ".".join(pieces[:count])):
            who, taken = name, count
    owners = [who]
    if len(pieces) > 1 and not who:
        if not or_group:
            raise Invalid.unknown("fighter", pieces[0], state.fighters)
        starts = (".".join(pieces[:count]) for count in range(1, min(len(pieces), 40)))
        word = next((start for start in starts if groups.members(state, start)), pieces[0])
        owners, who, taken = targets(state, [word]), slug(word), word.count(".") + 1
    thing = ".".join(pieces[taken:-1])
    if thing and slug(pieces[-1]) == "distance":
        return value_paths.Address("distance", who, fighter(state, thing))
    if thing and slug(pieces[taken]) == "distance":
        return value_paths.Address("distance", who, fighter(state, ".".join(pieces[taken + 1 :])))
    table = value_paths.ITEM if thing else in_play(value_paths.FIGHTER, state) if who else value_paths.FIGHT
    fields = list(table)
    if slug(pieces[-1]) not in fields:
        raise Invalid.unknown("path", pieces[-1], fields)
    items = [each for owner in owners for each in owned(state, owner)]
    return value_paths.Address(slug(pieces[-1]), who, item(state, items, thing) if thing else "")
