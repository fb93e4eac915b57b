"""A critical failure. What the engine cannot do is told, for the GM to rule on."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Casting
from fightlog.engine.packs.spells.effects import work
from fightlog.engine.packs.spells.events import SpellBackfired, SpellForgotten

BACKFIRE = PACK.rule(
    "spells/critical-failure",
    "A critical failure rolls on a table: {dice}d or {injury} of injury, a mental stun, the spell forgotten "
    "or gone astray to the nearest it can, or something for the GM to rule on.",
    "B236",
    dice=api.Number(1, 1),
    injury=api.Number(1),
)

_FOR_THE_GM = {
    7: "it goes to a wrong target",
    12: "its effect is feeble",
    13: "its effect is reversed",
    14: "it only seems to work",
    **dict.fromkeys((15, 16), "it is reversed, and on a wrong target"),
    18: "a demon appears",
}


def backfire(r: api.Referee, who: str, casting: Casting) -> None:
    if not r.applies(BACKFIRE):
        return
    spell, numbers = casting.spell, BACKFIRE[r.state]
    line = r.amount(who, "critical", "a critical spell failure", BACKFIRE, secret=True)

    def tell(result: str) -> None:
        r.emit(SpellBackfired(who, spell.name, result, rule=BACKFIRE.id))

    if line in _FOR_THE_GM:
        tell(f"{_FOR_THE_GM[line]}, as the GM rules")
    elif line in (3, 8):
        tell(f"it hurts {who}")
        hp = r.amount(who, "damage", "backlash", BACKFIRE, numbers.dice) if line == 3 else numbers.injury
        api.injure(r, who, hp, BACKFIRE)
    elif line == 9:
        tell(f"it stuns {who}")
        api.afflict(r, who, "mental-stun", BACKFIRE)
    elif line == 17:
        tell(f"{who} forgets it")
        r.emit(SpellForgotten(who, spell.name, rule=BACKFIRE.id))
    elif line <= 6 and (victim := _astray(r, who, casting, on_caster=line == 4)):
        tell(f"it lands on {victim}")
        work(r, who, api.but(casting, subject=victim, at=None), (victim,))
    else:
        tell("there is only noise")


def _astray(r: api.Referee, who: str, casting: Casting, *, on_caster: bool) -> str:
    """A spell that was meant for the caster's own side goes to a foe."""
    caster, spell = r[who], casting.spell
    is_harmful = spell.is_harmful or (not spell.heal and r[casting.subject].side != caster.side)
    if is_harmful and on_caster:
        return who
    others = [
        f for f in r.state.fighters.values() if f.name != who and f.status == "fighting" and not f.hidden
    ]
    wrong = [f for f in others if (f.side == caster.side) == is_harmful]
    return min(wrong, key=lambda f: api.yards_to(caster, f) or 0).name if wrong else ""
