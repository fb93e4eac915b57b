"""Resistant and Immunity."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.conditions import afflicting
from fightlog.engine.rules.traits import particulars
from fightlog.engine.rules.traits.particulars import Particulars, words_in
from fightlog.events.conditions import AfflictionResisted, Condition
from fightlog.events.copying import but
from fightlog.projections.state import Fighter

RESISTANT = rule(
    "trait.resistant",
    "Resistant to Poison (+8) adds its figure or level, or else {bonus}, to resist a condition that has the "
    "thing in its name. Toxic damage is poison. Metabolic Hazards are poison and disease.",
    "B81",
    "reading",
    bonus=Number(3),
)
IMMUNITY = rule(
    "trait.immunity",
    "Immunity keeps off what Resistant would resist. To poison or Metabolic Hazards, it stops toxic damage.",
    "B81",
    "reading",
)

_NAMES = ("resistant", "resistance", "immunity", "immune")
_POISON = frozenset({"poison", "poisons", "poisoned", "venom", "toxin", "toxins", "toxic", "tox"})
_DISEASE = frozenset({"disease", "diseases", "diseased", "plague", "fever", "infection", "sickness"})
_GRADES = frozenset({"immunity", "immune", "ht", "roll", "rolls", "resist"})
_METABOLIC = frozenset({"metabolic", "hazard", "hazards"})

particulars.reads(*_NAMES, known=_POISON | _DISEASE | _METABOLIC | _GRADES, needs=True, loose=True)


def _covers(trait: Particulars, threat: frozenset[str]) -> bool:
    named = trait.words - _GRADES
    for kind in (_POISON, _DISEASE):
        if (
            threat & kind
            and named
            and named <= _POISON | _DISEASE | _METABOLIC
            and named & (kind | _METABOLIC)
        ):
            return True
    return bool(named) and named <= threat


def _threat_of(condition: Condition) -> frozenset[str]:
    words = words_in(condition.name)
    is_toxic = condition.damage and condition.damage.type == "tox" and not words & _DISEASE
    return words | {"poison"} if is_toxic else words


def _is_immune(fighter: Fighter, threat: frozenset[str]) -> bool:
    graded = [one for one in particulars.each(fighter, *_NAMES[:2]) if one.words & {"immunity", "immune"}]
    return any(_covers(one, threat) for one in (*graded, *particulars.each(fighter, *_NAMES[2:])))


@afflicting.WARDING.attach()
def keep_off(r: Referee, who: str, condition: Condition) -> bool:
    if immune := r.applies(IMMUNITY) and _is_immune(r[who], _threat_of(condition)):
        r.emit(AfflictionResisted(who, condition.name, rule=IMMUNITY.id))
    return immune


@hooks.WOUNDING.attach(place=20)
def stop_toxins(r: Referee, wound: Wound) -> Wound:
    if wound.type == "tox" and r.applies(IMMUNITY) and _is_immune(r[wound.who], frozenset({"poison"})):
        return but(wound, multiplier=0.0, most=0, rule=IMMUNITY.id)
    return wound


@hooks.ROLLING.attach()
def resist(r: Referee, who: str, purpose: str, score: Score, cited: Rule) -> Score:
    if purpose != "resist" or not (found := particulars.each(r[who], *_NAMES[:2])):
        return score
    borne = [each.condition for each in r[who].afflictions if score.label.endswith(f" {each.name}")]
    threat = _threat_of(borne[0]) if borne else words_in(score.label)
    figures = [one.figure or (one.level > 1 and one.level) for one in found if _covers(one, threat)]
    bonus = max([0, *(figure or RESISTANT[r.state].bonus for figure in figures)])
    return score.plus([RESISTANT(bonus, "Resistant")])
