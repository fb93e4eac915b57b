"""Where a total comes from: the table's own dice, a roll already made, or the engine's generator."""

from collections import Counter
from collections.abc import Callable, Iterable, Set
from hashlib import shake_256

from fightlog.engine.commands.base import Declaration
from fightlog.engine.errors import DiceNeeded, Invalid
from fightlog.engine.kernel.referee import Ask, Total
from fightlog.events.copying import but
from fightlog.events.history import BareRoll
from fightlog.projections.dice_ledger import Serial, first_free

GENERATOR = "shake256.1"
# More than the greatest ST can swing, so only a forged log asks for as many.
MOST_DICE = 200_000


def generate(seed: str, ask: Ask) -> int:
    """The same seed, fighter, purpose and serial give the same dice on any machine, for good."""
    if ask.dice > MOST_DICE:
        raise ValueError(f"{ask.dice} dice")
    key = "\0".join((seed, ask.who, ask.purpose, str(ask.serial)))
    stream = shake_256(key.encode()).digest(8 * ask.dice)
    return sum([int.from_bytes(stream[at : at + 8]) % ask.sides + 1 for at in range(0, len(stream), 8)])


class Pool:
    """Throws already made, for deciding again. Each is used once, by its key and never by position."""

    def __init__(self, throws: Iterable[BareRoll] = ()) -> None:
        self.left = list(throws)

    def take(self, ask: Ask) -> BareRoll | None:
        for throw in self.left:
            if throw.key == (ask.who, ask.purpose, ask.dice, ask.sides):
                self.left.remove(throw)
                return throw
        return None

    def top_up(self, throws: Iterable[BareRoll], in_use: Set[BareRoll] = frozenset()) -> None:
        """Add the throws of each kind that go beyond as many as the pool has, unless they are `in_use`."""
        has = Counter(throw.key for throw in self.left)
        for throw in throws:
            has[throw.key] -= 1
            is_here = throw.source == "engine" and throw in self.left
            if has[throw.key] < 0 and not is_here and throw not in in_use:
                self.left.append(throw)

    def put_last(self, throws: Iterable[BareRoll]) -> None:
        """A skipped answer's dice must not be taken ahead of the next answer's own."""
        for throw in throws:
            if throw in self.left:
                self.left.remove(throw)
                self.left.append(throw)


class DiceSource:
    """The dice of one declaration. With no `seed` to call, the engine may not roll anything new.

    The command's own totals come before the rolls that are `kept`, and those before any `more`.
    A new roll has none of the serials that are `taken`.
    """

    def __init__(
        self,
        command: Declaration,
        seed: Callable[[], str] | None,
        kept: Pool | None = None,
        more: tuple[int, ...] = (),
        taken: Callable[[], Set[Serial]] = frozenset,
    ) -> None:
        self._in_order = list(command.roll)
        self._called = list(command.called)
        self._seed = seed
        self._kept = kept
        self._more = list(more)
        self._taken = taken
        # By the count at which each was asked for, since a roll that is abandoned gives its serial back.
        self._new: dict[Serial, int] = {}

    def roll(self, ask: Ask) -> Total:
        earlier = self._kept.take(ask) if self._kept else None
        for call in self._called:
            if call.purpose == ask.purpose and call.who in ("", ask.who):
                self._called.remove(call)
                return Total(_bare(ask, call.total, with_adds=ask.purpose == "damage"), "table")
        if self._in_order:
            return Total(_bare(ask, self._in_order.pop(0), with_adds=False), "table")
        if earlier:
            serial = None if earlier.serial == ask.serial else earlier.serial
            return Total(_bare(ask, earlier.total, with_adds=False), earlier.source, serial)
        if self._more:
            return Total(_bare(ask, self._more.pop(0), with_adds=False), "table")
        if ask.at_table or self._seed is None:
            raise DiceNeeded(
                ask.who, ask.purpose, _shape(ask, ask.purpose == "damage"), ask.label, ask.target
            )
        return self._roll_anew(self._seed(), ask)

    def has_from_the_table(self, who: str, purpose: str, *, in_order: bool) -> bool:
        named = any(call.purpose == purpose and call.who in ("", who) for call in self._called)
        if named or (in_order and self._in_order):
            return True
        kept = self._kept.left if self._kept else ()
        return any(throw.source == "table" and throw.key[:2] == (who, purpose) for throw in kept)

    def _roll_anew(self, seed: str, ask: Ask) -> Total:
        asked = ask.who, ask.purpose, ask.serial
        own = {(who, what, serial) for (who, what, count), serial in self._new.items() if count < ask.serial}
        serial = self._new[asked] = first_free(asked, self._taken(), own)
        if serial == ask.serial:
            return Total(generate(seed, ask))
        return Total(generate(seed, but(ask, serial=serial)), serial=serial)

    def left_over(self) -> tuple[str, ...]:
        named = [f"{call.who}{'.' * bool(call.who)}{call.purpose}={call.total}" for call in self._called]
        return (*map(str, self._in_order + self._more), *named)


def _shape(ask: Ask, with_adds: bool) -> str:
    dice = f"{ask.dice}d{ask.sides if ask.sides != 6 else ''}"
    if not with_adds:
        return dice
    return dice + (f"{ask.adds:+}" if ask.adds else "") + (f"x{ask.times}" if ask.times != 1 else "")


def _bare(ask: Ask, total: int, *, with_adds: bool) -> int:
    adds, times = (ask.adds, ask.times) if with_adds else (0, 1)
    bare, odd = total // times - adds, total % times
    most = ask.dice * ask.sides
    # A player calls out the least that damage can be, however low the dice fell.
    if with_adds and total in (0, 1) and most + adds < total:
        return most
    if odd or not ask.dice <= bare <= most:
        span = f"{(ask.dice + adds) * times} to {(most + adds) * times}"
        raise Invalid(
            f"{ask.who} cannot roll {total} for {ask.label}: {_shape(ask, with_adds)} gives {span}."
        )
    return bare
