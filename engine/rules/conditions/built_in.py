"""The conditions that every fight knows, as data made from their rules' numbers."""

from collections.abc import Iterator

from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury.wounds import PAIN as THRESHOLD
from fightlog.events.conditions import Condition
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

MINUTE = 60

MUDDLED = rule(
    "condition.muddled",
    "DX and IQ are at -{tipsy} if tipsy, -{drunk} if drunk, -{drowsy} if drowsy and -{euphoria} in euphoria.",
    "B428",
    tipsy=Number(1),
    drunk=Number(2),
    drowsy=Number(2),
    euphoria=Number(3),
)
PAIN = rule(
    "condition.pain",
    "DX and IQ are at -{moderate} in moderate-pain, -{severe} in severe-pain and -{terrible} in "
    "terrible-pain. High Pain Threshold halves that, and acts through agony at -{agony}. Low doubles it.",
    "B428",
    moderate=Number(2),
    severe=Number(4),
    terrible=Number(6),
    agony=Number(3),
)
COUGHING = rule(
    "condition.coughing",
    "While coughing, DX is at -{dx} and IQ at -{iq}.",
    "B428",
    dx=Number(3),
    iq=Number(1),
)
NAUSEA = rule(
    "condition.nausea",
    "With nausea, attributes and skills are at -{penalty}, and defenses at -{defense}.",
    "B428",
    penalty=Number(2),
    defense=Number(1),
)
INCAPACITATED = rule(
    "condition.incapacitated",
    "No actions, and -{defense} to defend. In agony or ecstasy: fall, and lose {fp} FP a minute. In a daze: "
    "recover on the turn after a hit. In paralysis: fall. In a seizure: fall, and lose {seizure}d FP after.",
    "B428",
    defense=Number(4),
    fp=Number(1),
    seizure=Number(1),
)
CHOKING = rule(
    "condition.choking",
    "Someone choking is incapacitated, and loses {fp} FP a second.",
    "B428",
    "reading",
    fp=Number(1),
)
HEART_ATTACK = rule(
    "condition.heart-attack",
    "A heart-attack takes FP to minus their maximum, and kills in HT/{share} minutes unless it is ended.",
    "B429",
    share=Number(3, 1),
)
RETCHING = rule(
    "condition.retching",
    "While retching: -{penalty} to DX, IQ and Per, -{defense} to defend, no Concentrate, and {fp} FP after.",
    "B429",
    penalty=Number(5),
    defense=Number(4),
    fp=Number(1),
)
HALLUCINATING = rule(
    "condition.hallucinating",
    "Someone hallucinating is at -{defense} to defend, and rolls Will. DX and IQ are at -{mild} for "
    "{seconds}d seconds on a success, and otherwise at -{severe} for {minutes}d minutes.",
    "B429",
    "reading",
    defense=Number(4),
    mild=Number(2),
    seconds=Number(2, 1),
    severe=Number(5),
    minutes=Number(1, 1),
)
FIRE = rule(
    "condition.fire",
    "Each second on-fire is 1d-{clothes} burn, at -{dx} DX. Ablaze it is 1d-{ablaze}, at -{ablaze_dx} DX, "
    "and in-flames 1d-{flames}. DR is the mean of the torso's and the weakest part's.",
    "B434",
    clothes=Number(4),
    dx=Number(2),
    ablaze=Number(1),
    ablaze_dx=Number(3),
    flames=Number(1),
)
DOUSING = rule(
    "condition.dousing",
    "`douse` is a Ready. A DX roll to put out the fire takes {readies} of them, or {ablaze} if ablaze.",
    "B434",
    "reading",
    readies=Number(1, 1),
    ablaze=Number(3, 1),
)
BLEEDING = rule(
    "condition.bleeding",
    "Someone bleeding rolls HT every {seconds} seconds, at -1 per {per} HP lost, or loses {hp} HP "
    "(x{critical} on a critical failure). A critical success ends it, as do {successes} successes running.",
    "B420",
    seconds=Number(MINUTE, 1, 3600),
    per=Number(5, 1),
    hp=Number(1),
    critical=Number(3, 1),
    successes=Number(3, 1),
)

_ALSO_CALLED = {
    "pain": "moderate-pain",
    "nauseated": "nausea",
    "sneezing": "coughing",
    "dazed": "daze",
    "paralyzed": "paralysis",
    "burning": "on-fire",
}


def _made(name: str, of: Rule, **modifiers: int) -> Condition:
    return Condition(name, of.id, FrozenMap({key: value for key, value in modifiers.items() if value}))


def _dulled(name: str, of: Rule, penalty: int, family: str = "", **more: int) -> Condition:
    return but(_made(name, of, DX=-penalty, IQ=-penalty, **more), family=family)


def _irritating(state: State, high: bool, low: bool) -> Iterator[Condition]:
    for name in MUDDLED.numbers:
        yield _dulled(name, MUDDLED, MUDDLED[state][name], "tipsy" if name in ("tipsy", "drunk") else "")
    for degree in ("moderate", "severe", "terrible"):
        yield _dulled(f"{degree}-pain", PAIN, PAIN[state][degree] * (1 + low) // (1 + high), "pain")
    yield but(_made("coughing", COUGHING, DX=-COUGHING[state].dx, IQ=-COUGHING[state].iq), obvious=True)
    sick = NAUSEA[state]
    yield _dulled("nausea", NAUSEA, sick.penalty, ST=-sick.penalty, HT=-sick.penalty, defense=-sick.defense)


def _incapacitating(state: State, high: bool, ht: int) -> Iterator[Condition]:
    numbers = INCAPACITATED[state]
    helpless = but(_made("", INCAPACITATED, defense=-numbers.defense), unable=True, obvious=True)
    floored = but(helpless, falls=True)
    writhing = but(floored, fatigue=Damage(adds=numbers.fp), delay=MINUTE, interval=MINUTE)
    endured = but(
        writhing, modifiers=_dulled("", PAIN, PAIN[state].agony).modifiers, unable=False, falls=False
    )
    yield but(endured if high else writhing, name="agony")
    yield but(writhing, name="ecstasy")
    yield but(helpless, name="choking", rule=CHOKING.id, fatigue=Damage(adds=CHOKING[state].fp))
    yield but(helpless, name="daze", ends_when_hit=True)
    yield but(floored, name="paralysis")
    yield but(floored, name="seizure", aftermath=Damage(dice=numbers.seizure))
    left = Damage(adds=max(1, ht * MINUTE // HEART_ATTACK[state].share))
    yield but(floored, name="heart-attack", rule=HEART_ATTACK.id, drains=True, lasts=left, fatal=True)


def _distracting(state: State) -> Iterator[Condition]:
    numbers = RETCHING[state]
    retching = _dulled("retching", RETCHING, numbers.penalty, defense=-numbers.defense)
    yield but(retching, forbids=("concentrate",), aftermath=Damage(adds=numbers.fp), obvious=True)
    numbers = HALLUCINATING[state]
    mild = _dulled("disoriented", HALLUCINATING, numbers.mild, "hallucinating", defense=-numbers.defense)
    yield but(mild, lasts=Damage(dice=numbers.seconds))
    severe = _dulled("hallucinating", HALLUCINATING, numbers.severe, mild.family, defense=-numbers.defense)
    yield but(severe, lasts=Damage(dice=numbers.minutes, times=MINUTE), resisted_by="Will", milder=mild.name)


def _wounding(state: State) -> Iterator[Condition]:
    fire, dousing, blood = FIRE[state], DOUSING[state], BLEEDING[state]
    for name, less, dx, readies in (
        ("on-fire", fire.clothes, fire.dx, dousing.readies),
        ("ablaze", fire.ablaze, fire.ablaze_dx, dousing.ablaze),
        ("in-flames", fire.flames, 0, 0),
    ):
        burn, family = Damage(dice=1, adds=-less, type="burn"), "on-fire" if readies else ""
        yield but(_made(name, FIRE, DX=-dx), damage=burn, douse=readies, family=family, obvious=True)
    yield Condition(
        "bleeding",
        BLEEDING.id,
        injury=Damage(adds=blood.hp),
        delay=blood.seconds,
        interval=blood.seconds,
        resisted_by="HT",
        per_hp_lost=blood.per,
        fumbled=blood.critical,
        successes=blood.successes,
    )


def known(state: State, bearer: Fighter | None = None, waived: tuple[str, ...] = ()) -> dict[str, Condition]:
    """By slug, as each would be for that bearer. The table's own take the place of any built in."""
    high, low = (
        bool(bearer and THRESHOLD.id not in waived and level_of(state, bearer, f"{which}-pain-threshold"))
        for which in ("high", "low")
    )
    built_in = (
        *_irritating(state, high, low),
        *_incapacitating(state, high, bearer.sheet.ht if bearer else 10),
        *_distracting(state),
        *_wounding(state),
    )
    found = {each.name: each for each in built_in}
    for key, own in state.conditions.items():
        # One that the table has only adopted still depends on its bearer.
        like = found.get(_ALSO_CALLED.get(key, key))
        found[key] = but(like, name=own.name) if like and like.rule == own.rule else own
    return found


def key_of(state: State, name: str) -> str:
    return slug(name) if slug(name) in state.conditions else _ALSO_CALLED.get(slug(name), slug(name))
