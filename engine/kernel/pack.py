"""A pack: verbs, events, rules and hooks that count only in a fight that has switched it on."""

import re
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

from fightlog.engine.commands.base import PURPOSES, VERBS, Declaration, PackPurpose
from fightlog.engine.commands.options import VERB_OPTIONS, VerbOption, options_of
from fightlog.engine.commands.setup import Set
from fightlog.engine.kernel import hooks, paths, rulebook, stack
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, RULES, SETTINGS, Number, Rule, Setting, Standing
from fightlog.events.copying import but
from fightlog.events.errors import PackError
from fightlog.events.frames import Step
from fightlog.events.packs import PackUsed, installed
from fightlog.events.registry import Clash, Registry, owner_of
from fightlog.events.shapes import SHAPES, Event, Shape, pack_of
from fightlog.projections.folds.registry import FOLDS
from fightlog.projections.gauges import DISPLAYS, Display
from fightlog.projections.narration.scene import TELLERS, Scene, Told
from fightlog.projections.state import State, is_on

C = TypeVar("C", bound=Declaration)
E = TypeVar("E", bound=Event)
S = TypeVar("S", bound=Step)
P = ParamSpec("P")
T = TypeVar("T")
Slice = TypeVar("Slice")

# As the release of its verbs, so that none takes a short form from a verb of the core.
_AFTER_THE_CORE = 1000

PACKS: "Registry[str, Pack[object]]" = Registry("name")


class Pack(Generic[Slice]):
    """Its tags and rule ids start with `name/`. `PACK[state]` is its own slice of the state.

    The slice begins as `start`, and must be immutable. The rest of the state changes by core events.
    """

    def __init__(self, name: str, version: int, summary: str, *, start: Slice) -> None:
        self.name, self.version, self.summary, self.start = name, version, summary, start
        if not re.fullmatch("[a-z][a-z0-9-]*", name) or type(version) is not int:
            raise TypeError("A pack's name is in lower case, with hyphens, and its version a whole number.")
        if name in SETTINGS:
            raise Clash(f"name {name}", f"a setting of {owner_of(SETTINGS.owners[name])}", owner_of(name))
        installed.VERSIONS.add(name, version, name)
        PACKS.add(name, cast("Pack[object]", self), name)
        self._gate, self._refusal = self._add_switch()

    def __getitem__(self, state: State) -> Slice:
        return cast(Slice, state.slices.get(self.name, self.start))

    def is_on(self, state: State) -> bool:
        return is_on(state, self.name)

    def require(self, r: Referee) -> None:
        if not self.is_on(r.state):
            r.stop(self._gate, f"{self._refusal} `{self._switch}` comes before `begin`.")

    @property
    def _switch(self) -> str:
        return f"pack {self.name}"

    def _switched_on(self) -> Event:
        return PackUsed(self.name, self.version)

    def _guarded(self, function: Callable[P, T]) -> Callable[P, T]:
        return installed.guarded(self.name, function)

    @property
    def prefix(self) -> str:
        return f"{self.name}/"

    def rule(
        self,
        id: str,
        wording: str,
        page: str = "",
        standing: Standing = "book",
        *,
        fixed: str = "",
        **numbers: Number,
    ) -> Rule:
        if id not in RULES and not id.startswith(self.prefix):
            raise TypeError(f"The pack {self.name} must call its rule {self.prefix}{id}.")
        return RULES.add(id, rulebook.checked(id, wording, page, standing, fixed, numbers), self.name)

    def setting(
        self, name: str, default: str, summary: str, choices: tuple[str, ...] = ("on", "off"), *, of: Rule
    ) -> Setting:
        return SETTINGS.add(name, Setting(name, default, summary, choices, of.id), self.name)

    def purpose(self, name: str, *, upkeep: bool = False) -> PackPurpose:
        """What a roll is for, and so how its total is called: `name=9`. `upkeep` comes between turns."""
        PURPOSES.add(name, upkeep, self.name)
        return PackPurpose(name)

    def option(
        self, verb: type[Declaration], key: str, kind: object = bool, *, picker: str = ""
    ) -> VerbOption:
        """Give an option to another's verb. `.of(command)` reads it."""
        return VerbOption(verb, key, 2, kind, picker, pack=self.name)

    def path(self, name: str, path: paths.Path) -> None:
        """A value of each fighter, as in `Aiko.name`."""
        path = but(path, get=self._guarded(path.get), set=path.set and self._guarded(path.set))
        paths.FIGHTER.add(name, path, self.name)

    def traits(self, *names: str) -> None:
        """Those that its rules read, so that nobody is told that they have no effect."""
        self.at(hooks.TRAITS)(lambda: names)

    def reaction(self, kind: str, reaction: stack.Reaction) -> None:
        stack.REACTIONS.add(kind, reaction, self.name)

    def handles(self, kind: type[C]) -> Callable[[Callable[[Referee, C], None]], None]:
        """Decide one of its verbs, which is refused while the pack is off."""

        def register(handler: Callable[[Referee, C], None]) -> None:
            decide = self._guarded(handler)

            def handle(r: Referee, command: C) -> None:
                self.require(r)
                decide(r, command)

            self._claim(stack.HANDLERS, kind, handle)
            if self.prefix:
                kind.release = max(kind.release, _AFTER_THE_CORE)

        return register

    def runs(self, kind: type[S]) -> Callable[[Callable[[Referee, str, S], None]], None]:
        """Carry out one of its steps of an action."""
        return lambda runner: self._claim(stack.RUNNERS, kind, self._guarded(runner))

    def folds(self, kind: type[E]) -> Callable[[Callable[[Slice, E], Slice]], None]:
        """Apply one of its events to its slice."""

        def register(fold: Callable[[Slice, E], Slice]) -> None:
            fold = self._guarded(fold)

            def fold_slice(state: State, event: E) -> State:
                return but(state, slices=state.slices.put(self.name, fold(self[state], event)))

            self._claim(FOLDS, kind, fold_slice)

        return register

    def story_only(self, *kinds: type[Event]) -> None:
        """These of its events are told, and change no state."""
        for kind in kinds:
            self._claim(FOLDS, kind, lambda state, event: state)

    def tells(self, kind: type[E]) -> Callable[[Callable[[Scene, E], Told]], None]:
        return lambda teller: self._claim(TELLERS, kind, self._guarded(teller))

    def shows(self, display: Display) -> Display:
        """What a fighter's own side sees of them, in the status table and on their card."""
        return DISPLAYS.add(self.name, self._guarded(display), self.name)

    def at(self, hook: Hook[P, T], *, place: int = 0) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """Attach to one of the points in `hooks`, after the core rules."""
        return lambda function: hook.attach(place=place, pack=self.name)(self._guarded(function))

    def after(
        self, kind: type[E], *, place: int = 0
    ) -> Callable[[Callable[[Referee, E], None]], Callable[[Referee, E], None]]:
        """Follow any event, as soon as a rule has recorded one."""
        return lambda watcher: hooks.after(kind, place=place, pack=self.name)(self._guarded(watcher))

    def _claim(self, table: Registry[Any, T], kind: type[Shape], function: T) -> None:
        if kind not in table and pack_of(kind) != self.name:
            raise TypeError(f"The pack {self.name} must store {kind.__name__} as {self.prefix}{kind.tag}.")
        table.add(kind, function, self.name)

    def _add_switch(self) -> tuple[Rule, str]:
        """The rule that refuses its verbs while it is off, and in what words."""
        summary = self.summary.replace("{", "{{").replace("}", "}}")
        wording = f"{summary} It is in play after `pack {self.name}`."
        gate = self.rule(f"{self.prefix}pack", wording, standing="house", fixed=BOOKKEEPING)
        return gate, f"The pack {self.name} is off in this fight."


def switch_of(name: str) -> str:
    """The line that brings that pack in."""
    return PACKS[name]._switch


def switch_on(r: Referee, name: str) -> None:
    if not r.state.begun:
        r.emit(PACKS[name]._switched_on())


def _check_whole(name: str) -> None:
    """What it has left out would otherwise be found in the middle of a fight."""
    for verb, kind in VERBS.items():
        if not kind.__module__.startswith("fightlog.") and "tag" not in vars(kind):
            raise PackError(f"Its verb {verb} needs a tag, such as {name}/{verb}.1.")
        if VERBS.owners[verb] == name and kind not in stack.HANDLERS:
            raise PackError(f"Nothing `handles` its verb {verb}.")
    for tag, shape in SHAPES.items():
        if SHAPES.owners[tag] == name and issubclass(shape, Event) and shape not in FOLDS:
            raise PackError(f"Its event {shape.__name__} needs `folds` or `story_only`.")


def _forget_options(name: str) -> None:
    VERB_OPTIONS[:] = [option for option in VERB_OPTIONS if option.pack != name]


installed.CHECKS.append(_check_whole)
installed.FORGETTERS.append(_forget_options)


@hooks.DECLARING.attach()
def refuse_words_of_a_pack_that_is_off(r: Referee, command: Declaration) -> None:
    """Its options, roll purposes, rule ids and settings. One with no prefix was released accepting them."""
    names = [PURPOSES.owners.get(called.purpose) for called in command.called]
    names += [RULES.owners.get(id) for id in command.waive]
    if command.extras:
        names += [option.pack for option in options_of(type(command)) if option.key in command.extras]
    if isinstance(command, Set) and command.name not in PACKS:
        names.append(SETTINGS.owners.get(command.name))
    for name in names:
        if name and PACKS[name].prefix:
            PACKS[name].require(r)
