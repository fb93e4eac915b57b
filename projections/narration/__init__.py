"""The story of a fight. Every module in this package adds its tellers to the table in `scene`."""

from importlib import import_module
from pkgutil import iter_modules

from fightlog.events.store.entry import Entry
from fightlog.projections.narration.scene import Scene
from fightlog.projections.narration.sentences import weave
from fightlog.projections.state import State
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.view import View

__all__ = ["tell"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def tell(entry: Entry, before: State, view: View) -> list[str]:
    """The entry in a few sentences. `before` is the state that it was declared in."""
    return weave(passage for _, passage in Scene(SeenEntry(entry, before, view)).passages())
