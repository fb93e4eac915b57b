"""Blocking spells, which answer a hit."""

from collections.abc import Iterator

from attrs import fields

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Casting
from fightlog.engine.packs.spells.casting import CASTING, CLASSES, SpellClass, check, complete
from fightlog.engine.packs.spells.commands import Cast, Energy, Known
from fightlog.engine.packs.spells.distraction import break_off
from fightlog.engine.packs.spells.events import folds
from fightlog.engine.packs.spells.learning import known
from fightlog.engine.packs.spells.spell import Spell

BLOCKING = PACK.rule(
    "spells/blocking",
    "A Blocking spell is cast at once as an active defense, {times} a turn and not while stunned. It is "
    "never cheaper, and breaks the caster's concentration.",
    "B241",
    times=api.Number(1),
)


@api.frozen
class Ward(api.AnswerToHit):
    """Answer a hit with a Blocking spell. `cast` means this while the hit is waiting."""

    tag = "spells/ward.1"
    syntax = "ward SPELL"
    spell: Known
    energy: Energy | None = None
    hp: Energy | None = None


@api.frozen
class WardsCounted(api.FighterEvent):
    """The Blocking spells tried since the caster's turn began."""

    tag = "spells/wards-counted.1"
    count: int


folds(WardsCounted)(lambda caster, event: api.but(caster, wards=event.count))
PACK.tells(WardsCounted)(lambda scene, event: None)


def _not_as_a_maneuver(r: api.Referee, command: Cast, spell: Spell) -> bool:
    r.refuse(BLOCKING, f"{spell.name} is a Blocking spell. Cast it in answer to a hit.")
    return False


CLASSES["blocking"] = SpellClass(reaches=False, cheaper=False, faster=False, instead=_not_as_a_maneuver)


@PACK.at(api.MEANING)
def mean_a_ward(state: api.State, command: api.Declaration) -> api.Declaration:
    if not isinstance(command, Cast) or state.pending != command.who:
        return command
    spell = PACK[state][command.who].spells.get(api.slug(command.spell))
    if spell is None or "blocking" not in spell.classes:
        return command
    shared = {each.name for each in fields(Ward)} & {each.name for each in fields(Cast)}
    return Ward(**{name: getattr(command, name) for name in shared})


@PACK.handles(Ward)
def ward(r: api.Referee, command: Ward) -> None:
    who, spell = command.who, known(r, command.who, command.spell)
    casting, tried = Casting(spell, who, command.energy, hp=command.hp or 0), PACK[r.state][who].wards
    if "blocking" not in spell.classes:
        r.refuse(BLOCKING, f"{spell.name} is no Blocking spell.")
    if tried >= BLOCKING[r.state].times:
        r.refuse(BLOCKING, f"{who} has no Blocking spell left until next turn.")
    if "stunned" in r[who].conditions:
        r.refuse(BLOCKING, f"{who} is stunned.")
    check(r, who, casting)

    def stops(hit: api.Hit) -> bool:
        r.emit(WardsCounted(who, tried + 1))
        break_off(r, who, "broken by a Blocking spell", BLOCKING)
        return complete(r, who, casting)

    api.defend_by(r, command, CASTING, stops)


@PACK.after(api.events.TurnStarted)
def start_afresh(r: api.Referee, started: api.events.TurnStarted) -> None:
    if PACK[r.state][started.who].wards:
        r.emit(WardsCounted(started.who, 0))


@PACK.at(api.ANSWERS)
def offer_wards(state: api.State, fighter: api.Fighter) -> Iterator[Ward]:
    spells = PACK[state][fighter.name].spells.values()
    return (Ward(fighter.name, spell.name) for spell in spells if "blocking" in spell.classes)
