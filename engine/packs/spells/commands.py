"""The pack's verbs."""

from typing import Annotated

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.spell import MAX_ENERGY

MAX_LEVEL = 100
MAX_RADIUS = 100
MAX_SECONDS = 1_000_000


def _read_healing(text: str) -> object:
    return text.lower() == "all" or api.read_damage(text)


Known = Annotated[api.NewName, api.Among(lambda state, who: PACK[state][who].spells)]
On = Annotated[api.NewName, api.Among(lambda state, who: {e.spell.key: e for e in PACK[state][who].on})]
Energy = Annotated[int, api.Span(0, MAX_ENERGY)]


@api.frozen
class LearnSpell(api.ByFighter):
    """Give a fighter a spell, at that level. Costs and times can be as a sheet has them, or in seconds."""

    tag = "spells/spell.1"
    syntax = "spell NAME LEVEL"
    name: api.NewName
    level: Annotated[int, api.Span(0, MAX_LEVEL)]
    cost: api.Text = "1"
    time: api.Text = "1"
    duration: api.Text = ""
    maintain: api.Text = ""
    class_: api.Text = "regular"
    resisted_by: api.Text = ""
    concentration: bool = False
    damage: Annotated[str, api.Figure(api.read_damage)] = ""
    type: api.DamageType | None = None
    ignore_dr: bool = False
    heal: Annotated[str, api.Figure(_read_healing)] = ""
    condition: Annotated[api.NewName, "condition"] = ""
    note: api.Text = ""
    per: Annotated[int, api.Span(1, 99)] | None = None
    explosive: bool = False
    acc: Annotated[int, api.Span(0, MAX_LEVEL)] = 0
    range: Annotated[str, api.Figure(api.read_range)] = ""
    skill: api.NewName = ""
    to_hit: Annotated[int, api.Span(0, MAX_LEVEL)] = 0


@api.frozen
class Cast(api.Maneuver):
    """Concentrate on a spell, once for each second that it takes. The subject is the caster unless named."""

    tag = "spells/cast-spell.1"
    syntax = "cast SPELL [SUBJECT]"
    may_answer = True
    spell: Known
    subject: api.FighterName = ""
    energy: Energy | None = None
    hp: Energy | None = None
    time: Annotated[int, api.Span(1, MAX_SECONDS)] | None = None
    radius: Annotated[int, api.Span(1, MAX_RADIUS)] | None = None
    at: api.Hex | None = None
    caught: tuple[api.FighterName, ...] = ()
    touch: bool = False
    staff: bool = False
    unseen: bool = False


@api.frozen
class Maintain(api.ByFighter):
    """Pay for a spell again each time that it runs out. With `off`, let it lapse."""

    tag = "spells/maintain.1"
    syntax = "maintain SPELL [SUBJECT]"
    players = True
    spell: On
    subject: api.FighterName = ""
    energy: Energy | None = None
    off: bool = False


@api.frozen
class Cancel(api.ByFighter):
    """End a spell early, or give up casting it."""

    tag = "spells/cancel.1"
    syntax = "cancel SPELL [SUBJECT]"
    players = True
    spell: On
    subject: api.FighterName = ""
