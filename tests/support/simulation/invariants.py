"""What must hold of every entry and every state."""

from collections import Counter

from fightlog.engine.commands import Call
from fightlog.engine.commands.base import first_of
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import drift_of
from fightlog.engine.history.verify import check_dice
from fightlog.engine.notation import parse, write
from fightlog.engine.queries.options import survey
from fightlog.engine.queries.screen import question_for
from fightlog.engine.rules.basics import armory
from fightlog.events import Roll
from fightlog.events.copying import but
from fightlog.events.store.codec import pack_events, unpack_events
from fightlog.projections.visibility.view import GM


def check_entry(fight, entry):
    assert unpack_events(pack_events(entry.events)) == entry.events
    command = entry.command
    if isinstance(command, Call):
        command = but(command, declaration=None)
    first = first_of(command)
    if not any(getattr(first, read, None) for read in ("character", "library", "drawing", "picture")):
        assert parse(write(command), fight.timeline.state_before(entry)) == command


def check_hands(state):
    """A hand holds one thing, or small things of a kind, or a bow with its arrows."""
    for fighter in state.fighters.values():
        held = state.held_by(fighter)
        assert held == [item for item in held if item.owner == fighter.name and item.hands]
        assert len(held) == sum(item.hands is not None for item in state.owned_by(fighter))
        assert all(item.state in ("ready", "unready", "stuck") for item in held)
        for hand in ("main", "off"):
            things = [item for item in held if item.hands in (hand, "both")]
            rest = [item for item in things if not armory.is_arrow(item.gear)]
            if len(rest) > 1:
                assert len({item.name for item in rest}) == 1 and rest[0].gear.weight < 1, things
            elif rest and things[1:]:
                assert armory.is_bow(rest[0].gear), things


def check_someone_can_act(fight):
    state = fight.state
    if state.begun and not state.finished:
        assert next((option for option, refusal in survey(state) if refusal is None), None)


def check_no_drift(fight, after=0):
    drafter = Drafter(fight.timeline)
    for entry in fight.timeline.entries[after:]:
        assert entry.parent is None or not (drift := drift_of(drafter, entry)), (entry.number, drift)


def check_verifies(fight):
    check_no_drift(fight)
    check_rolls_and_queue(fight)


def check_rolls_and_queue(fight):
    assert check_dice(fight.timeline).wrong == ()
    assert not fight.timeline.queue or question_for(fight, GM)


def serials_in(fight, entry):
    """Worked out here from the log's format alone, and so apart from the engine's own ledger."""
    fighters, earlier = fight.timeline.state_before(entry).fighters, Counter()
    for roll in (event for event in entry.events if isinstance(event, Roll)):
        count = fighters[roll.who].rolls.get(roll.purpose, 0) if roll.who in fighters else 0
        if roll.source == "engine":
            yield (
                roll.who,
                roll.purpose,
                count + earlier[roll.who, roll.purpose] if roll.serial is None else roll.serial,
            )
        earlier[roll.who, roll.purpose] += 1


def check_no_roll_is_a_copy(fight):
    live = Counter(serial for entry in fight.live() for serial in serials_in(fight, entry))
    assert [serial for serial, times in live.items() if times > 1] == []
