"""Setting a fight up: its settings, its fighters and its map."""

from attrs import asdict, evolve, fields

from fightlog.engine.commands.setup import Begin, DefineTechnique, Join, LayTerrain, Set, Skill, Trait, Wear
from fightlog.engine.figures import read_damage
from fightlog.engine.rules import equipment, hexes, techniques, turns
from fightlog.engine.rules.actions import handles
from fightlog.engine.rules.battlefield import distances, hexes_of, is_wall
from fightlog.engine.rules.book import SETTINGS, rule
from fightlog.engine.rules.movement import NO_MAP
from fightlog.engine.rules.referee import DICE, Referee
from fightlog.engine.rules.traits import CINEMATIC, OPTIONS, is_cinematic, is_inert
from fightlog.events import setup as ev
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.sheet import Armor, Character, Sheet
from fightlog.events.turns import Turned
from fightlog.events.words import slug
from fightlog.events.wounds import FatigueSpent, Injured

ROSTER = rule(
    "setup.roster", "Each fighter has a name of their own. A fight holds at most 200.", standing="house"
)

MAX_FIGHTERS = 200
MAX_TERRAIN = 50_000


@handles(Set)
def change_setting(r: Referee, command: Set) -> None:
    if command.side and command.name != DICE.name:
        r.stop(OPTIONS, "Only `set dice` takes a side.")
    if r.state.begun and any(setting.layer == command.name for setting in SETTINGS.values()):
        r.stop(turns.BEGUN, f"`set {command.name}` must come before `begin`.")
    r.emit(
        ev.SettingChanged(command.name + (f".{slug(command.side)}" if command.side else ""), command.value)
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
        return evolve(command.character.sheet, **given)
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
    who = command.name
    if slug(who) in map(slug, r.state.fighters):
        r.stop(ROSTER, f"There is already a fighter called {who}.")
    if len(r.state.fighters) >= MAX_FIGHTERS:
        r.stop(ROSTER, f"A fight holds at most {MAX_FIGHTERS} fighters.")
    side = slug(command.side or who)
    r.emit(ev.FighterJoined(who, sheet_of(command), side, command.at, command.facing))
    if command.character:
        _bring_in(r, who, command.character)
    if r.state.begun:
        _take_positions(r)
        turns.put_in_order(r)


def _bring_in(r: Referee, who: str, character: Character) -> None:
    r.emit(*(ev.SkillLearned(who, skill, level) for skill, level in character.skills.items()))
    for trait, level in character.traits.items():
        _gain_trait(r, who, trait, level)
    r.emit(*(ev.ArmorWorn(who, armor) for armor in character.armor))
    for kit in character.kit:
        equipment.issue(r, who, kit.gear, kit.count)
    if character.hp_lost:
        r.emit(Injured(who, character.hp_lost))
    if character.fp_lost:
        r.emit(FatigueSpent(who, character.fp_lost))
    r.emit(*(ev.SheetPartLeftOut(who, what) for what in character.left_out))


def _take_positions(r: Referee) -> None:
    """Check the map, and turn whoever has no facing toward the nearest foe."""
    fighters = list(r.state.fighters.values())
    lost = [fighter.name for fighter in fighters if fighter.at is None]
    if lost and len(lost) < len(fighters):
        r.stop(
            NO_MAP,
            f"This fight has a map, so {', '.join(lost)} needs a hex: at=Q,R, or `gm set {lost[0]}.at Q,R`.",
        )
    for fighter in fighters:
        if fighter.at and is_wall(r.state, fighter.at):
            r.stop(NO_MAP, f"{fighter.name} is inside the wall at {fighter.at}.")
        if fighter.at and not fighter.facing:
            foes = sorted(
                (f for f in fighters if f.side != fighter.side), key=lambda foe: distances(fighter, foe)
            )
            r.emit(Turned(fighter.name, hexes.toward(fighter.at, foes[0].at) if foes and foes[0].at else "n"))


@handles(Skill)
def learn(r: Referee, command: Skill) -> None:
    r.emit(ev.SkillLearned(command.who, command.name, command.level))


def _gain_trait(r: Referee, who: str, trait: str, level: int) -> None:
    inert = is_inert(r.state, trait)
    r.emit(
        ev.TraitGained(who, trait, level, inert, rule=CINEMATIC.id if inert and is_cinematic(trait) else "")
    )


@handles(Trait)
def gain_trait(r: Referee, command: Trait) -> None:
    _gain_trait(r, command.who, command.name, command.level)


@handles(Wear)
def wear(r: Referee, command: Wear) -> None:
    r.emit(ev.ArmorWorn(command.who, Armor(command.location, command.dr, command.against)))


@handles(DefineTechnique)
def define_technique(r: Referee, command: DefineTechnique) -> None:
    name, said = slug(command.name), asdict(command, recurse=False)
    form = ev.Technique(**{field.name: said[field.name] for field in fields(ev.Technique)})
    form = evolve(form, name=name, weapon=slug(form.weapon))
    others = [old for old in techniques.known(r.state).get(name, ()) if old.maneuvers != form.maneuvers]
    r.emit(ev.TechniqueDefined(name, (form, *others)))


@handles(LayTerrain)
def lay_terrain(r: Referee, command: LayTerrain) -> None:
    if len(r.state.terrain) + len(command.hexes) > MAX_TERRAIN:
        r.stop(NO_MAP, f"A map holds at most {MAX_TERRAIN} hexes of terrain.")
    for fighter in r.state.fighters.values():
        if command.kind == "wall" and set(hexes_of(fighter)) & set(command.hexes):
            r.stop(NO_MAP, f"{fighter.name} is in the way of that wall, at {fighter.at}.")
    r.emit(ev.TerrainLaid(command.kind, command.hexes))


@handles(Begin)
def begin(r: Referee, command: Begin) -> None:
    state = r.state
    if state.begun or not state.fighters:
        r.stop(
            turns.BEGUN,
            "The fight has already begun." if state.begun else "Add a fighter first: `fighter NAME`.",
        )
    _take_positions(r)
    in_force = [
        setting for setting in SETTINGS.values() if not setting.layer or SETTINGS[setting.layer].on(state)
    ]
    settings = {**{setting.name: setting.default for setting in in_force}, **state.settings}
    r.emit(ev.FightBegan(FrozenMap(sorted(settings.items()))))
