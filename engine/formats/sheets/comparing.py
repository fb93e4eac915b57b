"""The figures that a file saved, beside those that the rules arrive at, whatever the format."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.setup import Join
from fightlog.engine.errors import Refused
from fightlog.engine.formats.sheets.reading import Saved, SavedMode
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.rules.attack import attack_scores, skill_damage
from fightlog.engine.rules.basics import burden, wielding
from fightlog.engine.rules.basics.fighters import move_of
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.injury import armor, locations, tolerance
from fightlog.engine.rules.traits.eyes import ONE_EYE
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Mode
from fightlog.events.sheet import Character
from fightlog.projections.state import Item, State

_WHO = "reader"


@frozen
class _Figure:
    what: str
    saved: object
    played: object
    where: str = ""
    why: str = ""


def differences(character: Character, saved: Saved) -> list[str]:
    """A sentence for each, under the default rules. Places that differ alike share one."""
    try:
        state = decide(State(), Join(_WHO, character=character), None)[1]
    except Refused:
        return []  # Joining is refused too, with the reason.
    places: dict[_Figure, list[str]] = defaultdict(list)
    for figure in _figures(state, saved):
        if figure.saved is not None and figure.saved != figure.played:
            places[but(figure, where="")].append(figure.where)
    found = [_sentence(figure, ", ".join(dict.fromkeys(where))) for figure, where in places.items()]
    if saved.modes and level_of(state, state.fighters[_WHO], "one-eye"):
        less = ONE_EYE[state]
        found.append(
            f"One Eye takes {less.dx} from the sheet's attacks, or {less.unaimed} at range with no Aim."
        )
    return found


def _sentence(figure: _Figure, where: str) -> str:
    played = "none" if figure.played is None else figure.played
    text = f"{figure.what} is {played} in play, and {figure.saved} on the sheet"
    return text + f" ({figure.why})" * bool(figure.why) + f": {where}" * bool(where) + "."


def _figures(state: State, saved: Saved) -> Iterator[_Figure]:
    fighter = state.fighters[_WHO]
    yield _Figure("Dodge", saved.dodge, _target(state, lambda r: defense_scores.dodge(r, fighter)))
    yield _Figure("Move", saved.move, move_of(state, fighter))
    holders: dict[Mode, dict[str, Item]] = defaultdict(dict)
    for item in state.owned_by(fighter):
        for mode in item.gear.modes:
            holders[_line(mode)][item.gear.name] = item
    for each in saved.modes:
        named = [item for name, item in holders[_line(each.mode)].items() if name.startswith(each.item)]
        if named:
            yield from _of_a_mode(state, min(named, key=lambda item: len(item.gear.name)), each)
        else:
            yield _Figure("Skill", each.level, None, f"{each.item} ({each.mode.name})")
    for location, dr in saved.dr.items():
        part = tolerance.part_struck(fighter, locations.part_of(location))
        layers = armor.layers(state, fighter, location, part, None)
        yield _Figure("DR", dr, sum(layer.dr for layer in layers), location)


def _line(mode: Mode) -> Mode:
    """What tells a mode from the others, whatever a reader has attached to it since."""
    own = Mode(mode.name, mode.skill, mode.damage, mode.reach, st=mode.st, mark=mode.mark, saved=mode.saved)
    return but(own, bonus=mode.bonus, parry_bonus=mode.parry_bonus, default=mode.default)


def _of_a_mode(state: State, item: Item, saved: SavedMode) -> Iterator[_Figure]:
    fighter, mode, where = state.fighters[_WHO], saved.mode, f"{item.gear.name} ({saved.mode.name})"
    if not item.gear.natural:
        item = but(item, state="ready", hands="both" if mode.mark else "main", skill=mode.skill)
    yield _Figure("Skill", saved.level, _target(state, lambda r: _to_hit(r, item, mode)), where)
    if mode.saved:
        damage = wielding.damage_of(state, fighter, item, mode)
        more = [
            each for each in skill_damage.for_skill(state, fighter, item, mode, "", damage.dice) if each.value
        ]
        played: Damage = but(damage, adds=damage.adds + sum(each.value for each in more))
        yield _Figure("Damage", mode.saved.roll, played.roll, where, ", ".join(each.label for each in more))
    # The item is in hand for this one question, so no shield covers the fighter.
    if saved.parry is not None:
        parry = _target(state, lambda r: defense_scores.parry(r, fighter, item))
        yield _Figure("Parry", saved.parry, parry, where, "both without a shield")
    if saved.block is not None:
        block = _target(state, lambda r: defense_scores.block(r, fighter, item))
        yield _Figure("Block", saved.block, block, item.gear.name, "both without its DB")


def _to_hit(r: Referee, item: Item, mode: Mode) -> Score:
    fighter = r[_WHO]
    score = wielding.handling(r, fighter, item, mode)
    if item.gear.natural and item.name == "kick":
        score = score.plus(attack_scores.as_a_kick(r.state, fighter, mode, None, score.base))
    if mode.fencing:
        score = score.plus([burden.burden(r.state, fighter, burden.LADEN_TOO)])
    return score.plus(burden.on_skill(r.state, fighter, score))


def _target(state: State, score: Callable[[Referee], Score]) -> int | None:
    r = Referee(state, Declaration())
    with suppress(Refused):
        return r.target(score(r))
    return None
