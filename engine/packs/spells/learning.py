"""Who knows which spells."""

from collections.abc import Iterator
from difflib import get_close_matches

from attrs import fields

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.commands import LearnSpell
from fightlog.engine.packs.spells.energy import low_mana
from fightlog.engine.packs.spells.events import SpellLearned
from fightlog.engine.packs.spells.spell import Spell

MAX_KNOWN = 1_000
KNOWN = PACK.rule(
    "spells/known",
    f"A caster knows at most {MAX_KNOWN:,} spells, and casts no others. Giving one again replaces it.",
    standing="house",
    fixed="A `spell` line teaches one.",
)


@PACK.handles(LearnSpell)
def learn_from_line(r: api.Referee, command: LearnSpell) -> None:
    if (command.type or command.ignore_dr) and not command.damage:
        r.stop(KNOWN, "type= and ignore-dr need damage=.")
    flies = command.explosive or command.acc or command.range or command.skill or command.to_hit
    if flies and "missile" not in command.class_.lower():
        r.stop(KNOWN, "explosive, acc=, range=, skill= and to-hit= need class=missile.")
    given = {each.name: getattr(command, each.name, None) for each in fields(Spell)}
    learn(r, command.who, Spell(**{name: value for name, value in given.items() if value is not None}))


def learn(r: api.Referee, who: str, spell: Spell) -> None:
    spells = PACK[r.state][who].spells
    if len(spells) >= MAX_KNOWN and spell.key not in spells:
        r.stop(KNOWN, f"A caster knows at most {MAX_KNOWN:,} spells.")
    r.emit(SpellLearned(who, spell, rule=KNOWN.id))


def known(r: api.Referee, who: str, name: str) -> Spell:
    spells = PACK[r.state][who].spells
    if api.slug(name) not in spells:
        hint = f" Known: {', '.join(each.name for each in spells.values())}." * (0 < len(spells) <= 12)
        if near := get_close_matches(api.slug(name), spells, 1):
            hint = f" Did you mean {spells[near[0]].name}?"
        r.stop(KNOWN, f'{who} knows no spell "{name}".{hint}')
    return spells[api.slug(name)]


@PACK.at(api.CHECKS)
def check_a_spell(state: api.State, fighter: api.Fighter) -> Iterator[api.Score]:
    for spell in PACK[state][fighter.name].spells.values():
        yield api.Score(f"{spell.name} spell", spell.level, (low_mana(state),), "IQ")
