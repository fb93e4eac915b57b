"""A waiver works or is refused, for every rule, and holds for one whole action and no other."""

from contextlib import suppress
from itertools import takewhile

import pytest

from fightlog.engine import Ambiguous, Fight, Invalid, Refused
from fightlog.engine.cli.rule_index import say_rules
from fightlog.engine.commands.base import Answer, OnTheRecord
from fightlog.engine.dice import Pool, generate
from fightlog.engine.formats.scripts.script import play_file
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import drift_of
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Total
from fightlog.engine.notation import parse
from fightlog.engine.queries import reference
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.events.copying import but
from fightlog.events.history import BareRoll
from fightlog.events.rolls import Roll, SuccessRolled
from fightlog.events.stances import Dashed, PrecautionSetOff
from fightlog.events.store.entry import Entry
from fightlog.events.turns import ActionPaused
from fightlog.projections.reports.audit import audit_of

from support.paths import FIXTURES

WAIVABLE = {rule.id for rule in reference.rules() if rule.waivable}
FIXED = sorted(rule.id for rule in reference.rules() if not rule.waivable)

# A waiver lifts a rule's refusals, modifiers and consequences. What was declared is still done, with its own
# roll and price, and what ran out still ends. Only these may therefore cite a rule that is waived.
DEEDS = {
    "ManeuverTaken": "attack.all-out attack.committed attack.defensive attack.move-and-attack "
    "defense.all-out mobility.leap mobility.rush move.sprint precaution.enter rest.still warrior.ram "
    "warrior.running-shot",
    "SuccessRolled": "attack.feint defense.block defense.dodge fast-draw.roll grapple.break-free grapple.pin "
    "grapple.takedown grip.rapid parry.needs pick-up.quick posture.acrobatic-stand ranged.quick-shooting "
    "hold.arm-lock hold.choke-hold hold.hook hold.judo-throw hold.own hold.strangle hold.sweep hold.wrench "
    "cinematic.kiai cinematic.power-blow "
    "sheathe.fast weapon.disarm",
    "DiceRolled": "attack.slam fast-draw.carry weapon.disarm",
    "StaminaSpent": "mobility.leap mobility.rush precaution.enter rest.heavy warrior.ram "
    "warrior.running-shot",
    "SuccessRolled StuntTried": "defense.acrobatic-dodge stunt.move stunt.swing stunt.tumble stunt.vault",
    "EffortSpent": "effort.cost",
    "DoorHandled": "map.door-ready",
    "Moved Retreated": "move.points retreat.allowed",
    "Jumped Leapt Rushed RushFellShort FollowUpTaken": "move.jump mobility.leap mobility.rush "
    "mobility.rush-hit warrior.ram",
    "PostureChanged FreeActionTaken": "attack.long grapple.takedown move.step posture.acrobatic-stand "
    "posture.attack-drop posture.change posture.crouch retreat.options",
    "HoldTaken HoldEnded": "grapple.attack grapple.break-free grapple.pinned ready.lost",
    "GripChanged HandsChanged ReachChanged SkillSwitched": "grip.defensive grip.half-sword grip.rapid "
    "grip.reversed ready.hands ready.reach skill.switch",
    "WeaponReadied WeaponTaken": "fast-draw.failure fast-draw.roll perk.dual-ready pick-up.quick "
    "pick-up.time pick.freed ready.draw ready.lost",
    "WeaponUnreadied": "pick.freed",
    "WeaponLost WeaponGiven": "ready.lost weapon.disarm",
    "WeaponLoaded WeaponSheathed": "ranged.loading ranged.quick-shooting sheathe.fast sheathe.time",
    "WaitDeclared ReactionDeclined StandingDefenseSet": "defense.standing wait.interrupt wait.trigger",
    "StanceEntered StanceChangeLapsed": "stance.change",
    "RestContinued StaminaRecovered StaminaCrossed PhysiqueLost": "rest.heavy rest.light rest.medium "
    "rest.still",
    "EffectStarted EffectEnded": "gm.effect",
    "ConditionEnded LimbRecovered": "injury.crippled injury.stun",
    "TraitTallied": "recovery.regeneration trait.berserk",
    "TraitGained": "campaign.cinematic",
    "HeightChanged": "flight.height",
    "TurnOrderSet": "turn.order",
    "CoverTaken LuckInvoked PlayTimePassed": "sight.cover trait.luck trait.luck-limit",
}


class SameDice:
    """The totals that the fixture had, and then the engine's."""

    def __init__(self, throws):
        self.pool = Pool(throws)

    def roll(self, ask):
        throw = self.pool.take(ask)
        return Total(throw.total if throw else generate("waivers", ask))


class Case:
    """A fixture's line with the answers that are part of its action, or a line that was refused."""

    def __init__(self, where, state, command, refused=()):
        self.where, self.state, self.commands, self.refused = where, state, [command], refused
        self.throws, self.after = [], None

    def play(self, *waive):
        """The action's events. None if it is refused."""
        first, *answers = self.commands
        dice = SameDice(self.throws)
        try:
            events, state = decide(self.state, but(first, waive=(*first.waive, *waive)), dice)
        except (Refused, Ambiguous):
            return None
        with suppress(Refused, Ambiguous):
            for answer in answers:
                more, state = decide(state, answer, dice)
                events += more
        # The frames hold the waiver itself, so they would differ even if it did nothing.
        return [state.pending if isinstance(event, ActionPaused) else event for event in events]


def cases_in(script):
    fight, cases = Fight(), []
    for played in play_file(fight, script):
        where = f"{script.stem}: {played.line}"
        if played.refusal:
            with suppress(Invalid):
                cases.append(Case(where, fight.state, parse(played.line, fight.state), played.refusal.rules))
        elif played.entry and played.entry.parent is not None:
            entry, command = played.entry, played.entry.command
            state = fight.timeline.state_before(entry)
            cases.append(Case(where, state, command))
            throws = [BareRoll.of(event) for event in entry.events if isinstance(event, Roll)]
            cases[-1].throws, cases[-1].after = throws, fight.state
            if isinstance(command, Answer) and not command.interrupts:
                for case in cases[:-1]:
                    if case.after is state:
                        case.commands.append(command)
                        case.throws, case.after = [*case.throws, *throws], fight.state
    return [case for case in cases if not isinstance(case.commands[0], OnTheRecord)]


def citations(events):
    """Each rule that is cited, with the kind of event or modifier that cites it."""
    for event in events or ():
        for each in (event, *getattr(event, "modifiers", ())):
            if getattr(each, "rule", ""):
                yield each.rule, type(each).__name__


@pytest.fixture(scope="module")
def trials():
    """The rules whose waiver changed something, and all that still cited a waived rule."""
    cases = [case for script in sorted(FIXTURES.rglob("*.fight")) for case in cases_in(script)]
    working, cited = set(), {}

    def attempt(case, id, plain):
        waived, others = case.play(id), [other for other in case.refused if other != id]
        is_needed = others and case.play(*others, id) is not None and case.play(*others) is None
        if is_needed or waived != plain:
            working.add(id)
        # An answer can set a second action going, which its waivers must leave alone.
        if waived and not case.state.stack:
            own = takewhile(lambda event: not isinstance(event, PrecautionSetOff | Dashed), waived)
            cited.update({found: case.where for found in citations(own) if found[0] == id})

    plains = [case.play() for case in cases]
    for case, plain in zip(cases, plains, strict=True):
        for id in WAIVABLE & {*case.refused, *(id for id, _ in citations(plain))}:
            attempt(case, id, plain)
    # Some rules leave no trace, or are cited only where there is nothing to set aside.
    for case, plain in zip(cases, plains, strict=True):
        for id in WAIVABLE - working if case.state.begun else ():
            attempt(case, id, plain)
    return working, cited


def test_each_waivable_rule_changes_some_fixture_when_it_is_waived(trials):
    assert WAIVABLE - trials[0] == set()


def test_nothing_but_the_deed_itself_cites_a_rule_that_its_action_waives(trials):
    deeds = {(id, kind) for kinds, ids in DEEDS.items() for kind in kinds.split() for id in ids.split()}
    assert {found: where for found, where in trials[1].items() if found not in deeds} == {}
    assert ("attack.all-out", "ManeuverTaken") in trials[1]


SETUP = (
    "seed waivers",
    "fighter Aiko DX=14 HP=40 side=red",
    "fighter Bram DX=12 HP=40 side=blue",
    "fighter Cato HP=40 side=blue",
    "Aiko skill Broadsword 16",
    "Bram skill Broadsword 16",
    "Aiko hold broadsword",
    "Bram hold broadsword",
)
SWING = "Aiko attack Bram mode=swing"
WAITING = ("Aiko pass", 'Bram wait for=attacks do="attack mode=swing"', "Cato pass")


def fight_of(*lines, setup=()):
    fight = Fight()
    for line in (*SETUP, *setup, "begin", *lines):
        fight.declare(line)
    return fight


def targets(fight, line):
    return [event.target for event in fight.declare(line).events if isinstance(event, SuccessRolled)]


def test_the_rules_of_the_log_cannot_be_waived():
    of_the_log = {rule.id for rule in reference.rules() if rule.id.startswith("log.")}
    assert "log.player" in of_the_log <= set(FIXED)


@pytest.mark.parametrize(
    "line",
    [
        "Aiko pass waive={}",
        "Bram,Cato check DX waive=hit.location,{}",
        SWING + ' rapid-strike then="waive={}"',
        "overrule 10 waive={}",
        "overrule 10 waive={} preview",
        'overrule 10 instead="Aiko check DX waive={}"',
        'fix 10 "Aiko check DX waive={}"',
        "resume waive={}",
    ],
)
def test_a_waiver_that_could_do_nothing_is_refused_wherever_it_is_declared(line):
    fight = fight_of("Aiko check DX")
    for id in FIXED:
        with pytest.raises(Refused, match=f"{id} cannot be waived") as caught:
            fight.declare(line.format(id))
        assert list(caught.value.rules) == [id]
    assert fight.last == 10


@pytest.mark.parametrize("option", ["modifier=2", "waive=hit.location", "waive=attack.roll", "reason=why"])
def test_a_held_action_takes_no_gm_options(option):
    with pytest.raises(Invalid, match="go on the declaration that rolls"):
        fight_of(f'Aiko wait for=attacks do="attack {option}"')


def test_a_stored_line_with_a_waiver_that_is_now_refused_is_still_decided_again(monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("fightlog.engine.notation.admitting.check_waivers", lambda command: None)
        fight = fight_of("Aiko check DX", f"{SWING} waive=attack.roll,log.live hit=10", "Bram take damage=4")
    fight.declare("overrule 10 modifier=1")
    fight.declare("overrule 11 modifier=1")
    assert (fight.timeline.queue, fight.get("Bram.hp")) == ((), 34)


def test_a_pause_stored_without_its_waiver_has_not_drifted_but_one_with_a_forged_waiver_has():
    plain, waived = (fight_of(f"{SWING} {more} hit=10") for more in ("", "waive=injury.shock"))

    def drift(fight, events_from):
        entry = Entry(fight.entry(10).record, events_from.entry(10).events)
        return drift_of(Drafter(fight.timeline), entry)

    assert not drift(waived, plain)
    assert drift(plain, waived)


def test_a_waiver_outlasts_an_interrupt_and_a_reopening_but_does_not_reach_the_interrupter(tmp_path):
    fight_of(*WAITING, f"{SWING} waive=injury.wounding").save_as(tmp_path / "paused.fightlog")
    with Fight.open(tmp_path / "paused.fightlog") as fight:
        for line in ("Bram act hit=10", "Aiko take damage=4 hit=10", "Bram take damage=4"):
            fight.declare(line)
        assert (fight.get("Aiko.hp"), fight.get("Bram.hp")) == (34, 36)


def test_an_interrupters_waiver_does_not_reach_the_action_that_it_interrupts():
    fight = fight_of(*WAITING, f"{SWING} location=arm")
    assert targets(fight, "Bram act location=arm waive=hit.location hit=17 hit=10") == [16, 14]


def test_a_waiver_does_not_reach_a_precaution_that_goes_off_by_itself():
    setup = ("set stances on", "set precaution-contest off", "Bram skill Intuition 2")
    lines = ("gm set turn Bram", 'Bram stance precautionary do="attack mode=swing location=arm"')
    fight = fight_of(*lines, "gm set turn Aiko", setup=setup)
    assert targets(fight, f"{SWING} location=arm waive=hit.location hit=17 hit=10") == [16 - 2 + 2, 16]


def test_each_side_of_a_stop_hit_keeps_its_own_waivers_and_modifier():
    fight = fight_of("Aiko pass", 'Bram wait for=attacks stop-hit do="attack mode=swing"', "Cato pass")
    fight.declare(f"{SWING} location=arm waive=hit.location modifier=-1")
    assert targets(fight, "Bram act location=arm modifier=-3 hit=12 hit=12") == [11, 15]


def test_a_waiver_reaches_neither_a_gm_aside_nor_a_later_action():
    fight = fight_of(f"{SWING} waive=injury.wounding hit=10", "gm damage Cato 4 cut", "Bram take damage=4")
    assert (fight.get("Cato.hp"), fight.get("Bram.hp")) == (34, 36)
    for line in ("Bram attack Aiko mode=swing hit=10", "Aiko take damage=4"):
        fight.declare(line)
    assert fight.get("Aiko.hp") == 34


def test_an_answers_waiver_holds_for_the_rest_of_the_action():
    lines = (f"{SWING} rapid-strike hit=9", "Bram take waive=injury.wounding damage=4 hit=9")
    assert fight_of(*lines, "Bram take damage=4").get("Bram.hp") == 32


def test_the_question_names_a_defense_that_only_the_waiver_allows():
    assert "dodge" in reference.question(fight_of(f"{SWING} arc=back waive=defense.arc hit=10").state)


def test_a_modifier_waits_out_an_interrupt_for_its_own_roll():
    fight = fight_of(*WAITING, f"{SWING} rapid-strike modifier=-2")
    assert targets(fight, "Bram act hit=17 hit=12 hit=12") == [16, 8, 10]


def test_the_audit_lists_what_the_gm_gave_within_then():
    fight = fight_of(f'{SWING} rapid-strike then="modifier=-2 waive=hit.location reason=smoke" hit=12 hit=12')
    listed = [each for each in audit_of(fight.timeline).interventions if each.entry == 10]
    assert [each.kind for each in listed] == ["waiver", "modifier"]


def test_the_index_says_what_cannot_be_waived_and_completion_leaves_it_out(capsys):
    say_rules("attack.roll")
    assert "cannot be waived" in capsys.readouterr().out
    offered = {each.text.removeprefix("waive=") for each in complete(fight_of(), "Aiko pass waive=")}
    assert "injury.wounding" in offered <= WAIVABLE
