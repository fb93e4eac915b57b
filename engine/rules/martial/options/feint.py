"""The Feint technique, and what the kinds of feint share."""

from typing import Any

from fightlog.engine.commands.combat import Attack, Feint
from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, option, rule
from fightlog.engine.rules.attack import feints
from fightlog.engine.rules.attack.attack_options import AttackOption, marked
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.words import slug

FEINT = rule(
    "technique.feint",
    "The Feint technique, up to skill +{cap}, replaces skill to make or resist any feint.",
    "MA73",
    cap=Number(4),
)
_FEINT = learnable("Feint", FEINT)
SPELLINGS["feint"] = Spelling(FEINT, Feint, offered_with=("feint",))

_KINDS: dict[str, Rule] = {}


def kind_of_feint(title: str, of: Rule, kind: Any = bool) -> AttackOption:
    """Its flag, which also goes with `all-out=feint`, and its name after `technique=`."""
    key = slug(title)
    flag = AttackOption(
        Attack,
        key,
        release=2,
        kind=kind,
        picker="Feint",
        place=60,
        setting=option(key, of, title),
        marks=("feinting",),
    )
    _KINDS[key] = of
    SPELLINGS[key] = Spelling(of, Feint, flag, offered_with=("feint", key))
    return flag


def based_on(score: Score, modifier_rule: Rule, attribute: str, lead: int, *unfelt: Rule) -> Score:
    """The same skill on an attribute that is `lead` above DX, less what only DX would feel."""
    kept = tuple(each for each in score.modifiers if each.rule not in [other.id for other in unfelt])
    return Score(score.label, score.base, (*kept, modifier_rule(lead, f"based on {attribute}")))


@hooks.CHECKING.attach()
def check_is_a_feint(r: Referee, attempt: Attempt) -> None:
    kinds = [flag.partition("=")[0] for flag in marked(attempt.strike.options, "feinting")]
    if kinds and attempt.strike.kind != "feint" and attempt.attacker.turn.option != "feint":
        r.stop(
            _KINDS[kinds[0]],
            f"That is a kind of feint. Write `feint {quote(attempt.target.name)} {kinds[0]}`.",
        )
    if {"beat"} < set(kinds):
        r.stop(_KINDS["beat"], f"A feint cannot be both {' and '.join(kinds)}.")


@feints.MAKING.attach(place=-10)
def make(r: Referee, attempt: Attempt, score: Score) -> Score:
    return score.plus([_FEINT.modifier(r.state, attempt.attacker, score)])


@feints.RESISTING.attach(place=-10)
def resist(r: Referee, attempt: Attempt, scores: list[Score]) -> list[Score]:
    return [
        score if score.label == "DX" else score.plus([_FEINT.modifier(r.state, attempt.target, score)])
        for score in scores
    ]
