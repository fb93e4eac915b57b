"""The packs on this machine. Each is imported when a fight or a log first names it, and not before."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from traceback import extract_tb
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from fightlog.events.errors import PackError
from fightlog.events.registry import CORE, REGISTRIES, Clash, Registry
from fightlog.events.shapes import SHAPES

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

P = ParamSpec("P")
T = TypeVar("T")

GROUP = "fightlog.packs"

# Of the packs that are loaded.
VERSIONS: Registry[str, int] = Registry("name")
# The engine signs up here: to find what a pack that has just loaded lacks, and to forget one that has failed.
CHECKS: list[Callable[[str], None]] = []
FORGETTERS: list[Callable[[str], None]] = []

_broken: dict[str, PackError] = {}


def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points

    return entry_points(group=GROUP)


def names() -> list[str]:
    """It imports none of them."""
    return sorted({*VERSIONS, *_entry_points().names})


def load_shipped() -> None:
    """Those that come with fightlog, for whatever lists every rule."""
    for point in _entry_points():
        if point.value.startswith("fightlog."):
            load(point.name)


def load(name: str) -> bool:
    """Whether there is such a pack. Raises PackError for a broken one, which leaves nothing behind."""
    if name in _broken:
        raise _broken[name]
    if name in VERSIONS:
        return True
    points = _entry_points().select(name=name)
    if not points:
        return False
    before = [(table, set(table)) for table in REGISTRIES]
    try:
        first, *rivals = sorted({point.value for point in points})
        if rivals:
            raise Clash(f"name {name}", first, rivals[0])
        tags = set(SHAPES)
        points[name].load()
        _check(name, SHAPES.keys() - tags)
    except (Exception, SystemExit) as error:
        _forget(name, before)
        _broken[name] = failure(name, "cannot be loaded", error)
        raise _broken[name] from error
    return True


def load_if_sound(name: str) -> None:
    """For a reader of a log, which goes on without it. `absence` says why."""
    with suppress(PackError):
        load(name)


def absence(name: str) -> str:
    """Why that pack is not loaded. Empty if it is."""
    if name in VERSIONS:
        return ""
    return str(_broken[name]) if name in _broken else f"The pack {name} is not installed."


def mismatch(name: str, version: int) -> str:
    """How the pack here differs from the one that a log records. Empty if it does not."""
    if VERSIONS.get(name, version) == version:
        return absence(name)
    return f"This log records version {version} of the pack {name}, and {VERSIONS[name]} is installed."


def _check(name: str, new_tags: set[str]) -> None:
    if name not in VERSIONS:
        raise PackError(f'Its entry point makes no Pack("{name}", …).')
    for tag in sorted(new_tags):
        if SHAPES.owners[tag] == CORE and _is_foreign(SHAPES[tag]):
            raise PackError(f"It must store {SHAPES[tag].__name__} as {name}/{tag}.")
    for check in CHECKS:
        check(name)


def _is_foreign(value: object) -> bool:
    return isinstance(value, type) and not value.__module__.startswith("fightlog.")


def _forget(name: str, before: list[tuple[Registry[Any, Any], set[Any]]]) -> None:
    for table, known in before:
        for key in table.keys() - known:
            if table.owners[key] == name or (table.owners[key] == CORE and _is_foreign(table[key])):
                del table[key], table.owners[key]
    for forget in FORGETTERS:
        forget(name)


def failure(name: str, what: str, error: BaseException) -> PackError:
    if isinstance(error, Clash | PackError):
        return PackError(f"The pack {name} {what}. {error}")
    last = extract_tb(error.__traceback__)[-1]
    return PackError(f"The pack {name} {what}: {error!r:.300} at {last.filename}, line {last.lineno}.")


def guarded(name: str, function: Callable[P, T]) -> Callable[P, T]:
    """Whatever goes wrong in it is laid at the pack's door. Our own errors, such as a refusal, pass."""

    @wraps(function)
    def guard(*args: P.args, **options: P.kwargs) -> Any:
        try:
            result = function(*args, **options)
            # A generator would raise later, in the core's hands.
            return tuple(result) if isinstance(result, Iterator) else result
        except Exception as error:
            if not _is_foreign(type(error)):
                raise
            raise failure(name, f"failed in {getattr(function, '__name__', 'its code')}", error) from error

    return guard
