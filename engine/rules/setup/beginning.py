"""Setting a fight up: its settings, skills, techniques and map."""

from attrs import asdict, fields

from fightlog.engine.commands.packs import UsePack
from fightlog.engine.commands.setup import Begin, DefineTechnique, LayTerrain, Set, Skill, Trait, Wear
from fightlog.engine.kernel.pack import PACKS, switch_on
from fightlog.engine.kernel.referee import DICE, Referee
from fightlog.engine.kernel.rulebook import SETTINGS
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics.battlefield import hexes_of
from fightlog.engine.rules.basics.traits import OPTIONS
from fightlog.engine.rules.injury.armor import ABLATIVE
from fightlog.engine.rules.martial.holds.table import terms_in
from fightlog.engine.rules.martial.strikes import placing, targeted
from fightlog.engine.rules.movement.walking import NO_MAP
from fightlog.engine.rules.setup import joining
from fightlog.engine.rules.turns import taking_turns
from fightlog.events import setup as ev
from fightlog.events.copying import but
from fightlog.events.errors import PackError
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.packs import installed
from fightlog.events.sheet import Armor
from fightlog.events.words import SOLID, slug
from fightlog.projections.state import in_play

MAX_TERRAIN = 50_000


@handles(Set)
def change_setting(r: Referee, command: Set) -> None:
    if command.side and command.name != DICE.name:
        r.stop(OPTIONS, "Only `set dice` takes a side.")
    if r.state.begun and command.name in PACKS:
        r.stop(taking_turns.BEGUN, f"`set {command.name}` must come before `begin`.")
    r.emit(
        ev.SettingChanged(command.name + (f".{slug(command.side)}" if command.side else ""), command.value)
    )


@handles(UsePack)
def use_pack(r: Referee, command: UsePack) -> None:
    """A pack that is on may be named again, since two campaign files may both need it."""
    if why := installed.absence(command.name):  # a stored line, decided again
        raise PackError(why)
    if r.state.begun and not PACKS[command.name].is_on(r.state):
        r.stop(taking_turns.BEGUN, f"`pack {command.name}` must come before `begin`.")
    switch_on(r, command.name)


@handles(Skill)
def learn(r: Referee, command: Skill) -> None:
    r.emit(ev.SkillLearned(command.who, command.name, command.level, command.for_))
    if targeted.is_garbled(command.name):
        example = "Targeted Attack (Broadsword Swing/Neck)"
        r.emit(ev.SheetPartLeftOut(command.who, f"{command.name} has no effect. Write it like {example}."))


@handles(Trait)
def gain_trait(r: Referee, command: Trait) -> None:
    joining.gain_trait(r, command.who, command.name, command.level)


@handles(Wear)
def wear(r: Referee, command: Wear) -> None:
    if command.ablative and command.semi_ablative:
        r.stop(ABLATIVE, "DR is ablative or semi-ablative, not both.")
    armor = Armor(
        command.location,
        command.dr,
        command.against,
        flexible=command.flexible or command.tough_skin,
        natural=command.natural or command.tough_skin,
        hardened=command.hardened,
        ablative=command.ablative,
        semi_ablative=command.semi_ablative,
        layer=command.layer,
    )
    r.emit(ev.ArmorWorn(command.who, armor))


@handles(DefineTechnique)
def define_technique(r: Referee, command: DefineTechnique) -> None:
    name, said = slug(command.name), {**asdict(command, recurse=False), "hold": terms_in(r, command)}
    form = ev.Technique(**{field.name: said[field.name] for field in fields(ev.Technique)})
    form = but(form, name=name, weapon=slug(form.weapon))
    placing.check_terms(r, form)
    others = [
        old for old in techniques.open_to_forms(r.state).get(name, ()) if old.maneuvers != form.maneuvers
    ]
    r.emit(ev.TechniqueDefined(name, (form, *others)))


@handles(LayTerrain)
def lay_terrain(r: Referee, command: LayTerrain) -> None:
    if len(r.state.terrain) + len(command.hexes) > MAX_TERRAIN:
        r.stop(NO_MAP, f"A map holds at most {MAX_TERRAIN} hexes of terrain.")
    for fighter in r.state.fighters.values():
        if command.kind in SOLID and set(hexes_of(fighter)) & set(command.hexes):
            r.stop(NO_MAP, f"{fighter.name} is in the way of that {command.kind}, at {fighter.at}.")
    r.emit(ev.TerrainLaid(command.kind, command.hexes))


@handles(Begin)
def begin(r: Referee, command: Begin) -> None:
    state = r.state
    if state.begun or not state.fighters:
        r.stop(
            taking_turns.BEGUN,
            "The fight has already begun." if state.begun else "Add a fighter first: `fighter NAME`.",
        )
    joining.take_positions(r)
    in_force = in_play(SETTINGS, state).values()
    settings = {**{setting.name: setting.default for setting in in_force}, **state.settings}
    r.emit(ev.FightBegan(FrozenMap(sorted(settings.items()))))
