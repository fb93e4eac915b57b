"""Attack modes, adjusted so that the rules arrive at the sheet's own levels and parries."""

import re
from collections.abc import Callable
from typing import Literal, TypeVar

from attrs import Factory

from fightlog.engine.commands.figures import read_parry, read_reach, read_strength
from fightlog.engine.formats.sheets.rows.attacks.damage import own_damage, plain_dice, read_type
from fightlog.engine.formats.sheets.rows.attacks.effects import affliction_in, read_effects
from fightlog.engine.formats.sheets.rows.attacks.ranged import figure, is_ranged, read_ranged
from fightlog.engine.formats.sheets.rows.attacks.spreads import EXPLOSIVE, read_spread
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.skills import Training
from fightlog.engine.formats.sheets.text import excerpt, shorten
from fightlog.engine.notation.sheet_limits import excess_in
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Gear, Mode, Ranged
from fightlog.events.sheet import Library
from fightlog.events.words import slug

T = TypeVar("T")

KICK_PENALTY = 2

_ANY_ST: tuple[int, Literal["", "†", "‡"]] = (0, "")
_NO_PARRY: tuple[int | None, bool, bool] = (None, False, False)
_ARMS_LENGTH: tuple[tuple[int, ...], bool] = ((1,), False)
_CLOSE: tuple[tuple[int, ...], bool] = ((0,), False)


@frozen
class Wielder:
    """`parry_included` has each bonus, shields and all, that may be inside a Parry on the sheet."""

    training: Training
    st: int
    parry_included: tuple[int, ...]
    # The level of encumbrance at which the sheet was saved.
    burden: int = 0
    # Each mode so far, with its item's name and its row, to be compared with play.
    read: list[tuple[str, Mode, Node]] = Factory(list)


@frozen
class ModeReader:
    """Reads the modes of one row. In a library there is no wielder."""

    name: str
    owner: Node
    wielder: Wielder | None
    left_out: list[str]
    natural: bool = False

    def read(self, weapons: list[Node]) -> tuple[Mode, ...]:
        modes = []
        for weapon in weapons:
            if weapon.flag("hide"):
                continue
            try:
                modes.append(self._mode(weapon))
            except ValueError as reason:
                self.left_out.append(f"{self._label(weapon)} is left out: {reason}.")
        return tuple(dict.fromkeys(modes))

    def _mode(self, weapon: Node) -> Mode:
        damage, saved = self._damage(weapon)
        st, mark = self._figure(weapon, "ST", figure(weapon, "strength"), read_strength, _ANY_ST)
        training = self.wielder.training if self.wielder else Training({}, {})
        skill, modifier = training.skill_for(weapon, self.owner, natural=self.natural, two_handed=bool(mark))
        ranged = read_ranged(weapon, self.owner, skill) if is_ranged(weapon) else None
        name = _mode_name(weapon.text("usage"), damage, ranged)
        mode = Mode(name, skill, damage, st=st, mark=mark, ranged=ranged, bonus=modifier, saved=saved)
        spread, lost = read_spread(weapon, self.owner)
        mode = but(mode, spread=spread)
        self.left_out.extend(f"{self._label(weapon)} is used without {each}." for each in lost)
        mode = but(mode, effects=read_effects(weapon, self.owner))
        if mode.effects and mode.effects.note:
            note = excerpt(mode.effects.note)
            self.left_out.append(f"{self._label(weapon)} has a note, shown to the GM when it hits: {note}")
        if not ranged:
            mode = self._melee(mode, weapon)
        mode = self._fit(mode, weapon, self.wielder) if self.wielder else mode
        if excess := excess_in(Library((Gear(self.name, modes=(mode,)),))):
            raise ValueError(f"it {excess}")
        if self.wielder:
            self.wielder.read.append((self.name, mode, weapon))
        return mode

    def _damage(self, weapon: Node) -> tuple[Damage, Damage | None]:
        if affliction := affliction_in(weapon):
            return Damage(divisor=affliction[1]), None
        type, effects = read_type(weapon)
        fields = weapon["damage"]
        saved = plain_dice(weapon["calc"].text("damage"), type) if self.wielder else None
        try:
            damage = own_damage(fields, type, max(self.owner.integer("levels"), 1))
        except ValueError:
            if saved is None:
                raise
            damage = saved
        effects = EXPLOSIVE.sub("", effects).strip()
        lost = [f"the damage modifier {effects}"] if effects else []
        if fields.number("modifier_per_die") and not saved:
            lost.append("its damage per die")
        if lost:
            self.left_out.append(f"{self._label(weapon)} is used without {' or '.join(lost)}.")
        return damage, saved

    def _melee(self, mode: Mode, weapon: Node) -> Mode:
        usual = _CLOSE if self.natural else _ARMS_LENGTH
        reach, awkward = self._figure(weapon, "reach", figure(weapon, "reach"), read_reach, usual)
        parry, unbalanced, fencing = self._figure(weapon, "Parry", self._parry(weapon), read_parry, _NO_PARRY)
        remarks = f"{weapon['damage'].text('type')} {weapon.text('usage_notes')} {self.owner.notes}".lower()
        like_a_pick = mode.damage.base == "sw" and mode.damage.type == "imp"
        return but(
            mode,
            reach=reach,
            awkward=awkward,
            parry=parry,
            unbalanced=unbalanced,
            fencing=fencing,
            sticks=like_a_pick and bool(re.search(r"\bst[iu]ck", remarks)),
        )

    def _parry(self, weapon: Node) -> str:
        """The modifier, without a remark or a second choice: `0 (x5)`, `0U / 0`. `calc` has the score."""
        written = weapon.text("parry")
        if not written and self.wielder and (total := re.match(r"\d+([UF]*)", weapon["calc"].text("parry"))):
            return f"0{total[1]}"
        return re.split(r"[(/]", written)[0].replace(" ", "").rstrip("-–—")

    def _fit(self, mode: Mode, weapon: Node, wielder: Wielder) -> Mode:
        """Whatever the rules would not work out for themselves becomes the mode's own bonus."""
        penalty = max(mode.st - wielder.st, 0)
        saved = weapon["calc"].integer("level")
        full = saved + penalty if saved > 0 else wielder.training.best_default(weapon, self.owner)
        if full is None:
            return mode
        # The rules take the load off a fencing weapon, so where the sheet has too, it goes back on.
        burden = wielder.burden if mode.fencing else 0
        laden = bool(burden) and full != wielder.training.best_default(weapon, self.owner)
        if laden and saved > 0:
            full, saved = full + burden, saved + burden
        if self.natural and slug(self.name) == "kick":
            full += KICK_PENALTY
        trained = wielder.training.level(mode.skill)
        if trained is None:
            mode = but(mode, bonus=0, default=whole(full))
        else:
            mode = but(mode, bonus=whole(full - trained))
        score = re.match(r"\d{1,3}", weapon["calc"].text("parry"))
        if mode.parry is None or not score or saved <= 0:
            return mode
        totals = (3 + saved // 2 + mode.parry + bonus for bonus in wielder.parry_included)
        expected = min(totals, key=lambda total: abs(total - int(score[0])))
        if laden or int(score[0]) < expected:
            expected -= burden
        return but(mode, parry_bonus=whole(int(score[0]) - expected))

    def _figure(self, weapon: Node, what: str, text: str, read: Callable[[str], T], otherwise: T) -> T:
        try:
            return read(text) if text else otherwise
        except ValueError:
            self.left_out.append(f"{self._label(weapon)} has a {what} that cannot be read: {shorten(text)}.")
            return otherwise

    def _label(self, weapon: Node) -> str:
        usage = shorten(weapon.text("usage"))
        return f"{self.name} ({usage})" if usage and usage != self.name else self.name


def _mode_name(usage: str, damage: Damage, ranged: Ranged | None) -> str:
    if name := slug(usage):
        return shorten(re.sub(r"\bswung\b", "swing", name)).strip("-")
    if ranged:
        return "thrown" if ranged.thrown else "shoot"
    return {"sw": "swing", "thr": "thrust", "": "strike"}[damage.base]
