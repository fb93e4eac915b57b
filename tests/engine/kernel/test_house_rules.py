"""Any number can be at either end of its range, and a rule that is off does what a waiver would."""

from collections import defaultdict

import pytest

from fightlog.engine import Fight, FightlogError, Invalid, Refused, find_fixtures
from fightlog.engine.commands import House
from fightlog.engine.dice import GENERATOR, Pool, generate
from fightlog.engine.formats.scripts.script import play_file
from fightlog.engine.history.drift import declared
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Total
from fightlog.engine.kernel.rulebook import RULES, Rule
from fightlog.engine.notation import parse, write
from fightlog.engine.queries import board
from fightlog.events.copying import but
from fightlog.events.history import SeedSet
from fightlog.events.store.entry import Entry
from fightlog.events.turns import ActionPaused
from fightlog.projections.narration import tell
from fightlog.projections.state import State
from fightlog.projections.timeline import throws_in
from fightlog.projections.visibility.view import GM

from support.paths import FIXTURES

# Of the entries that touch a rule, this many are tried, spread evenly.
SAMPLE = 5


class AsRolledOrAnew:
    def __init__(self, entry):
        self.pool = Pool(throws_in(entry))

    def roll(self, ask):
        earlier = self.pool.take(ask)
        return Total(earlier.total if earlier else generate("house", ask))


@pytest.fixture(scope="module")
def touching():
    """For each rule, the entries that read its numbers and those that cite it, with the states before."""
    reading, citing, read, numbers_of = defaultdict(list), defaultdict(list), set(), Rule.__getitem__
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "__getitem__", lambda rule, state: read.add(rule.id) or numbers_of(rule, state))
        for path in find_fixtures(FIXTURES):
            fight = Fight()
            fight.timeline.seed, before = SeedSet("fixture", GENERATOR), fight.state
            for played in play_file(fight, path):
                if (entry := played.entry) and entry.parent is not None:
                    for id in read:
                        reading[id].append((before, entry))
                    for id in set(cited_in(entry.events)):
                        citing[id].append((before, entry))
                read.clear()
                before = fight.state
    return reading, citing


def cited_in(events):
    return [each.rule for event in events for each in (event, *getattr(event, "modifiers", ()))]


def some(cases):
    return cases[:: -(-len(cases) // SAMPLE) or 1]


def under(line, state):
    command = parse(line, state)
    assert parse(write(command), state) == command
    made = decide(State(), command, None)[1]
    return but(state, house=made.house, rules_off=made.rules_off)


def test_no_number_breaks_a_rule_at_either_end_of_its_range(touching):
    faults = {}
    for id, rule in RULES.items():
        ends = [(name, end) for name, number in rule.named.items() for end in (number.least, number.most)]
        for line in (f"house {id} {name}={end}" for name, end in ends):
            assert rule.summary_in(under(line, State()))
            for before, entry in some(touching[0][id]):
                state = under(line, before)
                try:
                    events, after = decide(state, declared(entry), AsRolledOrAnew(entry))
                    tell(Entry(entry.record, tuple(events)), state, GM)
                    for fighter in after.fighters.values():
                        board.scores(after, fighter)
                except FightlogError:
                    continue
                except Exception as error:
                    faults[line] = f"{entry.line}: {error!r}"
    assert faults == {}


def test_every_default_is_within_its_range():
    numbers = {(id, name): each for id, rule in RULES.items() for name, each in rule.named.items()}
    assert [key for key, each in numbers.items() if not each.least <= each.default <= each.most] == []


def test_a_rule_that_is_off_does_at_least_what_its_waiver_does(touching):
    """A waiver is for one action, and a rule is off for every action that the line sets going."""

    def ruled(state, command, entry):
        try:
            events = decide(state, command, AsRolledOrAnew(entry))[0]
        except FightlogError:
            return []
        return [event for event in events if not isinstance(event, ActionPaused)]

    faults = {}
    for id in (id for id, rule in RULES.items() if rule.waivable):
        for before, entry in some(touching[1][id]):
            command = declared(entry)
            waived = ruled(before, but(command, waive=(*command.waive, id)), entry)
            off = ruled(but(before, rules_off=(*before.rules_off, id)), command, entry)
            if off != waived and cited_in(off).count(id) >= max(1, cited_in(waived).count(id)):
                faults[id] = entry.line
    assert faults == {}


def test_no_fixed_rule_can_be_switched_off():
    fight = Fight()
    for id in (id for id, rule in RULES.items() if rule.fixed and rule.numbers):
        with pytest.raises(Refused, match="cannot be switched off"):
            fight.declare(House(id, ("off",)))
    assert fight.last == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("house retreat.bonsu dodge=2", 'Did you mean "retreat.bonus"'),
        ("house retreat.bonus doge=2", 'Did you mean "dodge"'),
        ("house retreat.bonus other=2 dodge=-1", "out of range"),
        ("house retreat.bonus dodge=1.5", "not a whole number"),
        ("house retreat.bonus dodge=1 dodge=2", "given twice"),
        ("house retreat.bonus off on", "given twice"),
        ("house injury.shock share=0", "out of range"),
        ("house injury.wounding cutting=nan", "not a number"),
        ("house turn.order most=1", "no numbers"),
    ],
)
def test_a_bad_line_says_why_and_appends_nothing(line, message):
    fight = Fight()
    with pytest.raises(Invalid, match=message):
        fight.declare(line)
    assert fight.last == 0


def test_a_player_makes_no_house_rule():
    fight = Fight()
    fight.declare("fighter Aiko")
    with pytest.raises(Refused, match="Only the GM"):
        fight.declare("house retreat.bonus dodge=9", by="Aiko")
