"""The layers of DR that a blow meets, what they stop, and what it costs them."""

import re
from collections import Counter
from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics import traits
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury import locations
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.events.sheet import Armor
from fightlog.events.words import slug
from fightlog.events.wounds import ArmorDamaged
from fightlog.projections.state import Fighter, State

BLUNT_TRAUMA = rule(
    "armor.blunt-trauma",
    "A blow that flexible DR or Tough Skin stops does 1 HP per full {crushing} crushing, or {other} cutting, "
    "impaling or piercing, with no multiplier. Only what passed rigid armor counts.",
    "B379",
    crushing=Number(5, 1),
    other=Number(10, 1),
)
HARDENED = rule(
    "armor.hardened",
    "Each level of Hardened takes an armor divisor one step down ∞ (`ignore-dr`), 100, 10, 5, 3, 2, 1.",
    "B47",
)
POOR_PENETRATION = rule(
    "armor.fractional-divisor",
    "An armor divisor below 1 multiplies DR, and meets DR {least} where there is none.",
    "B379",
    least=Number(1),
)
ABLATIVE = rule(
    "armor.ablative",
    "Where it is hit, ablative DR loses what it stops, and semi-ablative DR 1 per full {per} damage rolled.",
    "B47",
    per=Number(10, 1),
)
CORROSION = rule(
    "armor.corrosion",
    "Corrosion takes 1 DR from the location per full {per} damage rolled, outermost first.",
    "B379",
    per=Number(5, 1),
)

_NATURAL_DR = re.compile(r"(?:damage-resistance|dr)(?:-(\d{1,4}))?(-\(tough-skin\))?")
_DIVISORS = (100, 10, 5, 3, 2, 1)


@hooks.TRAITS.attach()
def traits_read() -> tuple[str, ...]:
    return ("tough-skin",)


@traits.READING.attach()
def is_natural_dr(trait: str) -> bool:
    return bool(_NATURAL_DR.fullmatch(slug(trait)))


def natural_dr(state: State, fighter: Fighter) -> tuple[int, bool]:
    """The points, and whether they are Tough Skin. A trait that restates the fighter's DR counts once."""
    points, is_tough = fighter.sheet.dr, level_of(state, fighter, "tough-skin") > 0
    for key, level in fighter.traits.items():
        if level > 0 and (found := _NATURAL_DR.fullmatch(key)):
            points, is_tough = max(points, int(found[1] or level)), is_tough or bool(found[2])
    return points, is_tough


def layers(state: State, fighter: Fighter, location: str, part: str, type: DamageType | None) -> list[Armor]:
    """Each kind of DR there against that type of damage, less what it has lost, outermost first."""
    skin = Armor(location, 0, natural=True)
    points, is_tough = natural_dr(state, fighter)
    tough = but(skin, flexible=True) if is_tough else skin
    totals: Counter[Armor] = Counter()
    general = {skin, tough}
    for piece in fighter.armor:
        if piece.location in locations.covering(location) and piece.against in (None, type):
            kind = but(piece, location=location, dr=0, against=None, layer=False)
            totals[kind] += piece.dr
            general |= set() if piece.against else {kind}
    totals[tough] += 0 if locations.part_of(location) == "eye" else points
    totals[skin] += locations.DR[state].skull if part == "skull" else 0
    found = [but(kind, dr=dr, against=None if kind in general else type) for kind, dr in totals.items() if dr]
    return sorted(found, key=lambda each: (each.natural, each.flexible != each.natural))


def _layers_met(r: Referee, wound: Wound) -> list[Armor]:
    return layers(
        r.state, r[wound.who], wound.location, wound.part, wound.damage.type if wound.damage else None
    )


@hooks.DR_MET.attach()
def armor_and_bone(r: Referee, wound: Wound) -> int:
    return sum([each.dr for each in _layers_met(r, wound)])


@frozen
class Protection:
    """`stops` is what each layer can stop of this blow, and `dr` is the whole, with any from elsewhere."""

    dr: int = 0
    stops: tuple[tuple[Armor, float], ...] = ()

    def counting_as(self, dr: int) -> "Protection":
        """With every layer changed in proportion."""
        share = dr / self.dr if self.dr else 1
        return Protection(dr, tuple((layer, stops * share) for layer, stops in self.stops if share))


def protection(r: Referee, wound: Wound, rated: float | None, *, rigid_only: bool) -> Protection:
    """`rated` is the attack's own divisor, where a chink has raised it. Hardened does not close a chink."""
    if wound.damage is None or not r.applies(locations.DR):
        return Protection()
    divisor, met = wound.damage.divisor, _layers_met(r, wound)
    own = rated or divisor
    elsewhere = sum([more(r, wound) for more in hooks.DR_MET.each(r.state)]) - sum([each.dr for each in met])
    stops = tuple(
        (layer, layer.dr * own / divisor / _blunted(own, layer.hardened * r.applies(HARDENED)))
        for layer in met
        if not (rigid_only and layer.flexible)
    )
    dr = max(0, _whole(elsewhere / divisor + sum([amount for _, amount in stops])))
    if not dr and own < 1 and r.applies(POOR_PENETRATION):
        dr = POOR_PENETRATION[r.state].least
    return Protection(dr, stops)


def _whole(dr: float) -> int:
    return int(dr + 1e-9)


def _blunted(divisor: float, levels: int) -> float:
    steps = [divisor, *(step for step in _DIVISORS if step < divisor)]
    return steps[min(levels, len(steps) - 1)]


def blunt_trauma(r: Referee, basic: int, type: str, met: Protection) -> int:
    """The injury from a blow that did not penetrate."""
    flexible = _whole(sum([stops for layer, stops in met.stops if layer.flexible]))
    if flexible <= 0 or type not in ("cr", "cut", *locations.PIERCING) or not r.applies(BLUNT_TRAUMA):
        return 0
    rigid = _whole(sum([stops for layer, stops in met.stops if not (layer.flexible or layer.natural)]))
    per: int = BLUNT_TRAUMA[r.state]["crushing" if type == "cr" else "other"]
    return max(0, min(basic - rigid, flexible)) // per


def wear_away(r: Referee, wound: Wound, basic: int, met: Protection) -> None:
    r.emit(*_losses(r, wound, basic, met))


def _losses(r: Referee, wound: Wound, basic: int, met: Protection) -> Iterator[ArmorDamaged]:
    acid = basic // CORROSION[r.state].per if wound.type == "cor" and r.applies(CORROSION) else 0
    reaching = basic
    for layer, stops in met.stops:
        if layer.dr <= 0:
            continue
        stopped, lost = min(reaching, _whole(stops)), 0
        if (layer.ablative or layer.semi_ablative) and reaching and r.applies(ABLATIVE):
            lost = min(layer.dr, stopped if layer.ablative else basic // ABLATIVE[r.state].per)
        eaten = min(acid, layer.dr - lost)
        for dr, cause in ((lost, ABLATIVE), (eaten, CORROSION)):
            if dr:
                yield ArmorDamaged(wound.who, but(layer, dr=dr), rule=cause.id)
        reaching, acid = reaching - stopped, acid - eaten
