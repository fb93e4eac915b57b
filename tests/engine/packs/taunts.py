"""A whole pack in one file: a taunt that stings makes its victim's attacks wild."""

from fightlog.engine.pack_api import (
    ON_TURN,
    TO_HIT,
    FighterEvent,
    FighterName,
    Gauge,
    Number,
    OnTurn,
    Pack,
    Path,
    Score,
    frozen,
    near_foes,
)

TAUNTS = Pack("taunts", 1, "Words that wound.", start=())
STING = TAUNTS.rule("taunts/sting", "Each taunt that stings is -{penalty} to hit.", penalty=Number(2))
WITS = TAUNTS.setting("taunt-with", "iq", "What a taunt is rolled against.", ("iq", "will"), of=STING)
JEER = TAUNTS.purpose("jeer")
TAUNTS.traits("thick-skinned")
TAUNTS.path("stings", Path(lambda state, fighter: TAUNTS[state].count(fighter.name), "number"))


@frozen
class Taunt(OnTurn):
    """Mock a foe."""

    tag = "taunts/taunt.1"
    syntax = "taunt TARGET"
    target: FighterName


@frozen
class Stung(FighterEvent):
    tag = "taunts/stung.1"


@TAUNTS.handles(Taunt)
def taunt(r, command):
    wits = Score("a taunt", getattr(r[command.who].sheet, WITS.of(r.state)))
    if r.roll(command.who, JEER, wits, STING).succeeded and "thick-skinned" not in r[command.target].traits:
        r.impose(Stung(command.target, rule=STING.id))


@TAUNTS.folds(Stung)
def fold_stung(stung, event):
    return (*stung, event.who)


@TAUNTS.tells(Stung)
def tell_stung(scene, event):
    return f"{event.who} is stung."


@TAUNTS.at(TO_HIT)
def swing_wildly(state, attempt):
    yield STING(-STING[state].penalty * TAUNTS[state].count(attempt.attacker.name), "stung")


@TAUNTS.at(ON_TURN)
def offer_taunts(state, fighter):
    return [Taunt(fighter.name, foe) for foe in near_foes(state, fighter)]


@TAUNTS.shows
def show_stings(state, fighter):
    yield Gauge("Stings", "Taunts that stung", TAUNTS[state].count(fighter.name))
    if fighter.name in TAUNTS[state]:
        yield "seething"
