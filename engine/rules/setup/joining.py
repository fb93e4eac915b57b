"""Fighters joining the fight, alone or as a crowd."""

from itertools import count, islice

from attrs import fields

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.body_plans import read_plan
from fightlog.engine.commands.figures import read_damage
from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.setup import (
    Hold,
    Join,
)
from fightlog.engine.errors import Invalid
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, rule
from fightlog.engine.kernel.stack import HANDLERS, handles
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import distances, hexes_of, is_wall
from fightlog.engine.rules.basics.traits import CINEMATIC, is_cinematic, is_inert
from fightlog.engine.rules.martial.strikes.learned import has_effect
from fightlog.engine.rules.movement.walking import NO_MAP
from fightlog.engine.rules.setup import equipment
from fightlog.engine.rules.turns import taking_turns
from fightlog.events import setup as ev
from fightlog.events.copying import but
from fightlog.events.sheet import Character, Sheet
from fightlog.events.turns import Turned
from fightlog.events.words import Hex, slug
from fightlog.events.wounds import Crippled, FatigueSpent, Injured
from fightlog.projections.state import State

MAX_FIGHTERS = 200

ROSTER = rule(
    "setup.roster",
    f"Each fighter has a name of their own. A fight holds at most {MAX_FIGHTERS}.",
    standing="house",
    fixed=BOOKKEEPING,
)


def sheet_of(command: Join) -> Sheet:
    """What the line says, over what the file says, over what follows from the attributes."""
    given = {field.name: getattr(command, field.name) for field in fields(Sheet)}
    given = {
        name: value
        for name, value in given.items()
        if value is not None and value is not False and value != ""
    }
    given |= {name: read_damage(given[name]) for name in ("thrust", "swing") if name in given}
    if command.character:
        return but(command.character.sheet, **given)
    base = Sheet(**given)
    speed = given.get("speed", (base.dx + base.ht) / 4)
    derived = {
        "will": base.iq,
        "per": base.iq,
        "hp": max(1, base.st),
        "fp": base.ht,
        "speed": speed,
        "move": int(speed),
    }
    return Sheet(**(derived | given))


@handles(Join)
def join(r: Referee, command: Join) -> None:
    if len(r.state.fighters) + (command.count or 1) > MAX_FIGHTERS:
        r.stop(ROSTER, f"A fight holds at most {MAX_FIGHTERS} fighters.")
    if command.count is None and slug(command.name) in map(slug, r.state.fighters):
        r.stop(ROSTER, f"There is already a fighter called {command.name}.")
    try:
        read_plan(sheet_of(command).body)
    except ValueError as error:
        raise Invalid(str(error)) from None
    side = slug(command.side or (command.character and command.character.side) or command.name)
    portrait = command.character.portrait if command.character else None
    for index, who in enumerate(names_for(r.state, command)):
        at = beside(r.state, command.at) if command.at and index else command.at
        r.emit(
            ev.FighterJoined(
                who,
                sheet_of(command),
                side,
                at,
                command.facing,
                command.mook,
                command.hidden,
                portrait and portrait.named(),
            )
        )
        if command.character:
            _bring_in(r, who, command.character)
        for item in command.hold:
            _arm(r, who, item)
    if r.state.begun:
        take_positions(r)
        taking_turns.put_in_order(r)


def names_for(state: State, command: Join) -> list[str]:
    """Reinforcements are numbered on from those already there."""
    if command.count is None:
        return [command.name]
    taken = set(map(slug, state.fighters))
    numbered = (f"{command.name[:77]}{number}" for number in count(1))
    return list(islice((name for name in numbered if slug(name) not in taken), command.count))


def beside(state: State, at: Hex) -> Hex:
    """The nearest hex that is empty."""
    taken = {spot for fighter in state.fighters.values() for spot in hexes_of(fighter)}
    rings = (
        hexes.neighbor(hexes.neighbor(at, corner, radius), hexes.turned(corner, 2), along)
        for radius in count(1)
        for corner in hexes.CLOCKWISE
        for along in range(radius)
    )
    return next(spot for spot in rings if spot not in taken and not is_wall(state, spot))


def _arm(r: Referee, who: str, item: str) -> None:
    """A second weapon goes in whichever hand is left."""
    free = wielding.free_hands(r.state, r[who])
    equipment.hold(r, Hold(who, item, hands=free[0] if len(free) == 1 else None))


def _bring_in(r: Referee, who: str, character: Character) -> None:
    for skill, level in character.skills.items():
        r.emit(ev.SkillLearned(who, skill, level, character.techniques.get(skill, "")))
    for trait, level in character.traits.items():
        gain_trait(r, who, trait, level)
    r.emit(*(ev.ArmorWorn(who, armor) for armor in character.armor))
    for kit in character.kit:
        equipment.issue(r, who, kit.gear, kit.count, kit.name, kit.place, kit.scabbard)
    r.emit(*(Crippled(who, part) for part in character.crippled))
    if character.hp_lost:
        r.emit(Injured(who, character.hp_lost))
    if character.fp_lost:
        r.emit(FatigueSpent(who, character.fp_lost))
    r.emit(*(ev.SheetPartLeftOut(who, what) for what in left_out(r.state, character)))
    for line in lines_for_packs(r.state, who, character):
        if isinstance(line, str):
            r.emit(ev.SheetPartLeftOut(who, line))
        else:
            HANDLERS[type(line)](r, line)


def lines_for_packs(state: State, who: str, character: Character) -> list[Declaration | str]:
    readers = hooks.FROM_SHEET.each(state)
    return [line for row in character.rows for read in readers for line in read(who, row)]


def left_out(state: State, character: Character) -> tuple[str, ...]:
    """What the reader could not use, and the techniques that no rule of this fight reads."""
    idle = [name for name in character.techniques if not has_effect(state, name)]
    mended = [note for pack, note in character.without.items() if pack in state.packs]
    return (
        *(note for note in character.left_out if note not in mended),
        *(f"The technique {name} has no effect, except in a `check`." for name in idle),
    )


def take_positions(r: Referee) -> None:
    """Check the map, and turn whoever has no facing toward the nearest foe."""
    fighters = list(r.state.fighters.values())
    lost = [fighter.name for fighter in fighters if fighter.at is None]
    if lost and len(lost) < len(fighters):
        r.stop(
            NO_MAP,
            f"This fight has a map, so {', '.join(lost)} needs a hex: at=Q,R, "
            f"or `gm set {quote(lost[0] + '.at')} Q,R`.",
        )
    for fighter in fighters:
        if fighter.at and fighter.apart:
            r.stop(NO_MAP, "This fight has both a map and distances. `distance all all none` forgets those.")
        if fighter.at and is_wall(r.state, fighter.at):
            r.stop(NO_MAP, f"{fighter.name} is inside the wall at {fighter.at}.")
        if fighter.at and not fighter.facing:
            foes = sorted(
                (f for f in fighters if f.side != fighter.side and not f.hidden),
                key=lambda foe: distances(fighter, foe),
            )
            r.emit(Turned(fighter.name, hexes.toward(fighter.at, foes[0].at) if foes and foes[0].at else "n"))


def gain_trait(r: Referee, who: str, trait: str, level: int) -> None:
    inert = is_inert(r.state, trait)
    r.emit(
        ev.TraitGained(who, trait, level, inert, rule=CINEMATIC.id if inert and is_cinematic(trait) else "")
    )
