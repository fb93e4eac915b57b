"""Fragile: bodies that stop, shatter, catch fire or blow up."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.areas.blasts import blast
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.engine.rules.conditions.afflicting import afflict, borne
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.traits import particulars
from fightlog.events.gear import Damage
from fightlog.events.recovery import CripplingJudged
from fightlog.events.rolls import SuccessRolled
from fightlog.events.wounds import Crippled

UNNATURAL = rule("fragile.unnatural", "Fragile (Unnatural) dies at -HP, with no roll.", "B137")
BRITTLE = rule(
    "fragile.brittle",
    "Fragile (Brittle): a crippled part breaks off for good, and any failed death roll destroys.",
    "B136",
)
COMBUSTIBLE = rule(
    "fragile.combustible",
    "Fragile (Combustible): after a burning or explosive major wound, roll HT or be ablaze. Such an injury "
    "of {sure} allows no roll.",
    "B136",
    sure=Number(10, 1),
)
FLAMMABLE = rule(
    "fragile.flammable",
    "Fragile (Flammable): after any major wound, roll HT or be ablaze, at -{burning} if it is burning or "
    "explosive and -{vitals} to the vitals.",
    "B137",
    burning=Number(3),
    vitals=Number(3),
)
EXPLOSIVE = rule(
    "fragile.explosive",
    "Fragile (Explosive): a critical failure on a major wound's HT roll, or a death roll missed by {miss}, "
    "destroys the body in a crushing explosion of {dice}d for each {hp} HP.",
    "B137",
    miss=Number(3, 1),
    dice=Number(6, 1),
    hp=Number(10, 1),
)

_KINDS = {
    "explosive": EXPLOSIVE,
    "unnatural": UNNATURAL,
    "brittle": BRITTLE,
    "combustible": COMBUSTIBLE,
    "flammable": FLAMMABLE,
}

particulars.reads("fragile", known=frozenset(_KINDS), needs=True)


def _is(r: Referee, who: str, kind: Rule) -> bool:
    named = [_KINDS.get(word) for one in particulars.each(r[who], "fragile") for word in one.words]
    return kind in named and r[who].status != "dead" and r.applies(kind)


@hooks.WOUNDED.attach(place=-3)
def stop_dead(r: Referee, wound: Wound) -> Wound:
    who = wound.who
    if r[who].hp <= -r[who].sheet.hp and _is(r, who, UNNATURAL) and not wounds.spared(r, who, "death", wound):
        wounds.put_out(r, who, "dead", UNNATURAL)
    return wound


@hooks.after(Crippled)
def break_off(r: Referee, crippled: Crippled) -> None:
    if crippled.rule == CRIPPLED.id and _is(r, crippled.who, BRITTLE):
        r.emit(CripplingJudged(crippled.who, crippled.part, "permanent", rule=BRITTLE.id))


@hooks.after(SuccessRolled, place=1)
def shatter(r: Referee, rolled: SuccessRolled) -> None:
    if rolled.purpose == "death" and not rolled.succeeded and _is(r, rolled.who, BRITTLE):
        wounds.put_out(r, rolled.who, "dead", BRITTLE)


@hooks.WOUNDED.attach(place=1)
def ignite(r: Referee, wound: Wound) -> Wound:
    who, is_hot = wound.who, wound.type == "burn" or wound.explosive
    if not r[who].traits or wound.damage is None or borne(r[who], "ablaze"):
        return wound
    score, catches = Score("HT not to catch fire", r[who].sheet.ht), False
    burns = is_hot and _is(r, who, COMBUSTIBLE)
    if burns and wound.injury >= COMBUSTIBLE[r.state].sure:
        catches = True
    elif wound.major and _is(r, who, FLAMMABLE):
        numbers = FLAMMABLE[r.state]
        heat = FLAMMABLE(-numbers.burning * is_hot, "burning or explosive")
        vitals = FLAMMABLE(-numbers.vitals * (wound.part == "vitals"), "to the vitals")
        catches = not r.roll(who, "resist", score.plus([heat, vitals]), FLAMMABLE).succeeded
    elif wound.major and burns:
        catches = not r.roll(who, "resist", score, COMBUSTIBLE).succeeded
    if catches:
        afflict(r, who, "ablaze")
    return wound


def _explode(r: Referee, who: str) -> None:
    numbers = EXPLOSIVE[r.state]
    times, rest = divmod(r[who].sheet.hp, numbers.hp)
    # HP that give no whole multiplier give their share of the dice.
    dice, times = (numbers.dice * r[who].sheet.hp // numbers.hp, 1) if rest else (numbers.dice, times)
    wounds.put_out(r, who, "dead", EXPLOSIVE)
    blast(r, Damage(dice=max(1, dice), adds=0, type="cr", times=max(1, times)), who, struck=False)


@hooks.after(SuccessRolled)
def explode_dying(r: Referee, rolled: SuccessRolled) -> None:
    is_fatal = rolled.purpose == "death" and not rolled.succeeded
    if is_fatal and rolled.margin <= -EXPLOSIVE[r.state].miss and _is(r, rolled.who, EXPLOSIVE):
        _explode(r, rolled.who)


@hooks.WOUNDED.attach(place=0)
def explode_wounded(r: Referee, wound: Wound) -> Wound:
    if wound.major and wound.botched and _is(r, wound.who, EXPLOSIVE):
        _explode(r, wound.who)
    return wound
