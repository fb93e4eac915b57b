"""Missile spells: built up, held, and thrown as a weapon is."""

from attrs import asdict

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import energy, pricing
from fightlog.engine.packs.spells.book import PACK, Casting, Held
from fightlog.engine.packs.spells.casting import CLASSES, SpellClass, check_can_concentrate, cost_of
from fightlog.engine.packs.spells.commands import Cast
from fightlog.engine.packs.spells.holding import SpellHeld, release
from fightlog.engine.packs.spells.melee import discharge
from fightlog.engine.packs.spells.spell import MAX_DICE, Spell, scaled
from fightlog.engine.packs.spells.spell import cost_of as listed_cost

MISSILE = PACK.rule(
    "spells/missile",
    "A Missile spell is cast with no range, and thrown on a later turn with Innate Attack. It can be "
    "dodged or blocked, and not parried.",
    "B240",
    fixed="It only says what a Missile spell is.",
)
BUILDING = PACK.rule(
    "spells/building",
    "Casting a held Missile spell again adds energy with no roll, for up to {seconds} seconds in a row in "
    "all. Skill's discount comes once, off the total.",
    "B240",
    seconds=api.Number(3, 1, 20),
)
JOLTED = PACK.rule(
    "spells/missile-injury", "Injured while holding a Missile spell, roll Will or be hit by it.", "B241"
)


def _damage(r: api.Referee, who: str, casting: Casting) -> api.Damage:
    spell = casting.spell
    damage = scaled(api.read_damage(spell.damage or "0", spell.type), pricing.points(r, who, casting))
    return api.but(damage, divisor=api.read_damage("1d(∞)").divisor) if spell.ignore_dr else damage


def _hold(r: api.Referee, who: str, held: Held) -> None:
    spell, damage = held.casting.spell, _damage(r, who, held.casting)
    half, far, by_st = api.read_range(spell.range or "0")
    skill = spell.skill or "Innate Attack"
    trained = r[who].skills.get(api.slug(skill))
    mode = api.Mode(
        "thrown",
        skill,
        damage,
        ranged=api.Ranged(thrown=True, acc=spell.acc, half=half, far=far, by_st=by_st),
        bonus=spell.to_hit - trained if spell.to_hit and trained else 0,
        default=spell.to_hit or None,
        spread=api.Spread() if spell.explosive else None,
        effects=None if spell.damage else api.Effects(harmless=True),
    )
    figures = f"{damage}{' ex' * spell.explosive}" if spell.damage else f"{held.casting.energy} energy"
    r.emit(SpellHeld(who, held, f"{figures}, for `throw {spell.key}`", rule=MISSILE.id))
    api.conjure(r, who, api.Gear(spell.name, modes=(mode,)))


def _form(r: api.Referee, who: str, casting: Casting, rolled: api.events.SuccessRolled) -> None:
    casting = api.but(casting, energy=int(pricing.energy_in(r, who, casting)), done=1)
    _hold(r, who, Held(casting, growing=True, free=rolled.critical))
    energy.pay(r, who, 0 if rolled.critical else cost_of(r, who, casting), casting.hp)


def _build_up(r: api.Referee, command: Cast, spell: Spell) -> bool:
    who, held = command.who, PACK[r.state][command.who].held
    if held is None or held.casting.spell != spell:
        return False
    before, most = held.casting, BUILDING[r.state].seconds
    if not listed_cost(spell, 1).scales:
        r.stop(BUILDING, f"{spell.name} has a fixed cost, and cannot grow. `throw` it.")
    if before.done >= most or not held.growing:
        r.refuse(BUILDING, f"{spell.name} grows only in its first {most} seconds, with no break. `throw` it.")
    more = Casting(spell, who, command.energy)
    check_can_concentrate(r, who)
    energy.check_mana(r, who)
    pricing.check_energy(r, who, more)
    total = int(pricing.energy_in(r, who, before) + pricing.energy_in(r, who, more))
    after = api.but(before, energy=total, done=before.done + 1)
    if _damage(r, who, after).dice > MAX_DICE:
        r.stop(pricing.ENERGY, f"A spell rolls at most {MAX_DICE} dice.")
    if command.hp:
        r.stop(BUILDING, "HP pay for a spell only as it is rolled, so leave out hp=.")
    owed = 0 if held.free else cost_of(r, who, after) - cost_of(r, who, before)
    energy.check_can_pay(r, who, spell.name, owed)
    api.spend_maneuver(r, command, "concentrate")
    r.emit(api.events.Improvised(who, spell.name, rule="turn.improvised"))
    if PACK[r.state][who].held:
        _hold(r, who, api.but(held, casting=after))
        energy.pay(r, who, owed)
    return True


CLASSES["missile"] = SpellClass(_form, reaches=False, faster=False, instead=_build_up)


def _in_hand(state: api.State, who: str) -> Held | None:
    held = PACK[state][who].held
    return held if held and "missile" in held.casting.spell.classes else None


@PACK.at(api.MEANING)
def mean_the_missile(state: api.State, command: api.Declaration) -> api.Declaration:
    """`aim` need not name it, and nor need `attack` or `shoot` with no weapon in hand."""
    verbs = api.commands
    if not isinstance(command, verbs.Attack | verbs.Aim) or not (held := _in_hand(state, command.who)):
        return command
    key = held.casting.spell.key
    if isinstance(command, verbs.Aim):
        return api.but(command, with_=command.with_ or key)
    if type(command) not in (verbs.Attack, verbs.Throw, verbs.Shoot):
        return command
    is_armed = any(not item.gear.db for item in state.held_by(state.fighters[command.who]))
    otherwise = is_armed or command.mode or command.technique
    if command.with_ == key or not (command.with_ or otherwise):
        return verbs.Throw(**asdict(api.but(command, with_=key), recurse=False))
    return command


@PACK.after(api.events.TurnEnded)
def stop_growing(r: api.Referee, ended: api.events.TurnEnded) -> None:
    held = _in_hand(r.state, ended.who)
    if held and held.growing and r[ended.who].turn.maneuver != "concentrate":
        r.emit(SpellHeld(ended.who, api.but(held, growing=False)))


@PACK.after(api.events.ItemVanished)
def leave_the_hand(r: api.Referee, event: api.events.ItemVanished) -> None:
    held = _in_hand(r.state, event.who)
    if held and r.state.items[event.item].gear.name == held.casting.spell.name:
        release(r, event.who, rule=MISSILE)


@PACK.at(api.LANDED)
def do_the_rest(r: api.Referee, hit: api.Hit) -> None:
    """Its damage has come with the hit."""
    item = r.state.items.get(hit.strike.item)
    spell = PACK[r.state][hit.attacker].spells.get(item.name) if item and item.gear.conjured else None
    if spell and (spell.condition or spell.note or not spell.damage):
        discharge(r, hit, Casting(api.but(spell, damage=""), hit.attacker))


@PACK.after(api.events.Injured)
def keep_hold(r: api.Referee, event: api.events.Injured) -> None:
    who, held = event.who, _in_hand(r.state, event.who)
    if not (held and event.hp and event.rule != energy.COST.id and r.applies(JOLTED)):
        return
    will = api.Score("Will to keep hold", r[who].sheet.will)
    if not r.roll(who, "distraction", will, JOLTED, secret=True).succeeded:
        release(r, who, "goes off in the hand", JOLTED)
        if held.casting.spell.damage:
            api.hurt(r, who, who, _damage(r, who, held.casting), JOLTED)
