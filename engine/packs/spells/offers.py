"""What a caster might do now."""

from collections.abc import Iterator

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.casting import class_of
from fightlog.engine.packs.spells.commands import Cancel, Cast, Maintain
from fightlog.engine.packs.spells.energy import magery
from fightlog.engine.packs.spells.spell import MAX_ENERGY, Spell, cost_of

_NEAREST = 3
_LEVELS = 4


@PACK.at(api.ON_TURN)
def offer(state: api.State, fighter: api.Fighter) -> Iterator[api.Declaration]:
    who, caster = fighter.name, PACK[state][fighter.name]
    if casting := caster.casting:
        yield Cast(who, casting.spell.name, "" if casting.subject == who or casting.at else casting.subject)
    for spell in caster.spells.values():
        if not (casting and casting.spell == spell):
            for subject in _subjects(state, fighter, spell):
                for energy in _energies(state, who, spell):
                    yield Cast(who, spell.name, subject, energy)
    if caster.held:
        yield Cancel(who, caster.held.casting.spell.name)
    for running in caster.on:
        name, subject = running.spell.name, next(iter(running.subjects), "")
        if running.until:
            yield Maintain(who, name, subject, off=running.kept)
        yield Cancel(who, name, subject)


def _subjects(state: api.State, fighter: api.Fighter, spell: Spell) -> list[str]:
    if not class_of(spell).reaches:
        return [""]
    foes = api.near_foes(state, fighter)
    if spell.is_harmful:
        return foes[:_NEAREST]
    friends = [
        f for f in state.fighters.values() if f.side == fighter.side and f.status not in ("dead", "fled")
    ]
    friends.sort(key=lambda f: (f is not fighter, api.yards_to(fighter, f) or 0))
    names = ["" if f is fighter else f.name for f in friends if not spell.heal or f.hp < f.sheet.hp]
    return names[:_NEAREST] if spell.heal else names[:2] + foes[: bool(spell.condition or spell.is_area)]


def _energies(state: api.State, who: str, spell: Spell) -> list[int | None]:
    """Each level of a cost that varies, or where it has no top, just the first."""
    cost = cost_of(spell, magery(state, who))
    if not cost.scales:
        return [None]
    if cost.most == MAX_ENERGY:
        return [max(cost.least, cost.step)]
    levels = range(cost.least, cost.most + 1, cost.step)
    return [*dict.fromkeys([*levels[: _LEVELS - 1], *levels[-1:]])]
