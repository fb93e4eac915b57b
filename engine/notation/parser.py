"""From a line to a command, with every name resolved against the fight."""

import re
from difflib import get_close_matches
from typing import Any

from fightlog.engine.commands.base import PURPOSES, Bare, ByFighter, Called, Declaration, Together
from fightlog.engine.commands.house import House
from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.rulebook import RULES
from fightlog.engine.notation import names, spreads
from fightlog.engine.notation.forms import COMMON, Form, Slot, form_of, verbs
from fightlog.engine.notation.readers import Scope, read_many, read_one, whole_number
from fightlog.engine.notation.tokens import Token, tokenize
from fightlog.events.copying import but
from fightlog.events.frames import Defending
from fightlog.events.packs import installed
from fightlog.events.shapes import Command
from fightlog.events.words import slug
from fightlog.projections.state import State, in_play

MAX_NESTING = 3

_NUMBER_AS_COMMENT = re.compile(
    r"\s*(undo|dispute|uphold|overrule|fix|insert|omit)\s+#([0-9]+)(?!\S)", re.IGNORECASE
)


class AtColumn:
    """Whatever is invalid within this block is so at that column."""

    def __init__(self, column: int) -> None:
        self.column = column

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, Invalid):
            error.column = self.column


def parse(line: str, state: State) -> Declaration:
    if found := _NUMBER_AS_COMMENT.match(line):
        # `undo #3` would otherwise take back one declaration, without a word.
        nearest = f"undo to={found[2]}" if found[1].lower() == "undo" else f"{found[1]} {found[2]}"
        raise Invalid("# starts a comment, so an entry's number goes without it.", found.start(2), nearest)
    tokens = tokenize(line)
    if not tokens:
        raise Invalid("There is nothing on the line to declare.")
    first, second = _word(tokens, 0), _word(tokens, 1)
    own = verbs().get(second)
    # A fighter may be called Mark, so a name and a fighter's verb come before any other reading.
    if own and form_of(own).subject and (first not in verbs() or names.known_fighter(state, tokens[0].text)):
        with AtColumn(tokens[0].column):
            group = names.fighters(state, tokens[0].parts)
        members = [_fill(form_of(own), tokens[1], tokens[2:], Scope(state, who), 0) for who in group]
        for mean in hooks.MEANING.each(state):
            members = [mean(state, member) for member in members]
        return members[0] if len(members) == 1 else _together(members, tokens[0])
    for length, verb in ((2, f"{first} {second}"), (1, first)):
        command = verbs().get(verb)
        if command and not issubclass(command, ByFighter):
            return _fill(form_of(command), tokens[length - 1], tokens[length:], Scope(state), 0)
    raise _not_a_verb(tokens, state)


def _word(tokens: list[Token], index: int) -> str:
    return slug(tokens[index].text) if index < len(tokens) and tokens[index].key is None else ""


def _together(members: list[Declaration], subject: Token) -> Together:
    if not isinstance(members[0], ByFighter):
        raise Invalid("That is for one fighter at a time.", subject.column)
    plain = Declaration()
    own = tuple(but(member, **{name: getattr(plain, name) for name in COMMON}) for member in members)
    return Together(own, **{name: getattr(members[0], name) for name in COMMON})


def _not_a_verb(tokens: list[Token], state: State) -> Invalid:
    head, known = tokens[0], verbs(state)
    own = [verb for verb, command in known.items() if form_of(command).subject]
    is_subject = head.key is None and (names.known_fighter(state, head.text) or head.text.endswith("*"))
    if _word(tokens, 0) in own and not is_subject:
        who = state.pending or state.turn or next(iter(state.fighters), "Aiko")
        return Invalid(
            f"Start with the fighter's name, as in `{quote(who)} {_word(tokens, 0)}`.", head.column
        )
    if is_subject or _word(tokens, 0) == "gm":
        choices = own if is_subject else [verb[3:] for verb in known if verb.startswith("gm ")]
        if len(tokens) == 1:
            return Invalid(f"A verb must follow {head.text}.", head.column)
        head, error = tokens[1], _unknown_verb(tokens[1].key or tokens[1].text, choices)
    else:
        first_words = [
            verb.split()[0] for verb, command in known.items() if not issubclass(command, ByFighter)
        ]
        error = Invalid.unknown("fighter or verb", head.key or head.text, [*state.fighters, *first_words])
    error.column = head.column
    return error


def _unknown_verb(word: str, choices: list[str]) -> Invalid:
    """A pack that is off may not be loaded, so its verbs cannot be looked for."""
    error = Invalid.unknown("verb", word, choices)
    if not get_close_matches(slug(word), choices, 1, 0.75):
        off = [f"`pack {name}`" for name in installed.names() if name not in installed.VERSIONS]
        error.reason += f" More come with {' or '.join(off)}." if off else ""
    return error


def _fill(form: Form, verb: Token, tokens: list[Token], scope: Scope, depth: int) -> Declaration:
    tokens = spreads.spelled_out(form, tokens, scope.state)
    given, called = _sort_out(form, _with_pellets(form, _changes_as_words(form, tokens)), scope.state)
    for slot in form.required:
        if slot.name not in given:
            wanted = slot.key.upper() if slot in form.words else f"{slot.key}="
            choices = f" It is one of: {', '.join(slot.choices)}." if slot.choices else ""
            raise Invalid(f"`{form.command.syntax}` needs its {wanted}.{choices}", verb.column)
    for slot in [slot for slot in form.slots if slot.name in given]:
        with AtColumn(given[slot.name][0].column):
            scope.said[slot.name] = _read(slot, given[slot.name], scope, depth)
    subject: dict[str, Any] = {"who": scope.who} if scope.who else {}
    return form.command(**subject, **form.arguments(scope.said), called=tuple(called))


def _changes_as_words(form: Form, tokens: list[Token]) -> list[Token]:
    """In a house rule `damage=2` names one of the rule's numbers, and is neither an option nor a roll."""
    if form.command is not House:
        return tokens
    changed = RULES.get(_word(tokens, 0))
    options = form.options.keys() - (changed.named if changed else ())
    return [
        token
        if token.key is None or slug(token.key) in options
        else Token(None, (f"{token.key}={token.text}",), token.column)
        for token in tokens
    ]


def _with_pellets(form: Form, tokens: list[Token]) -> list[Token]:
    """Weapon tables write `rof=3 pellets=9` as 3x9."""
    for at, token in enumerate(tokens if "pellets" in form.options else ()):
        shells, times, pellets = token.text.lower().replace("×", "x").partition("x")
        if times and slug(token.key or "") == "rof":
            both = token._replace(parts=(shells,)), Token("pellets", (pellets,), token.column)
            return [*tokens[:at], *both, *tokens[at + 1 :]]
    return tokens


def _sort_out(form: Form, tokens: list[Token], state: State) -> tuple[dict[str, list[Token]], list[Called]]:
    """Which tokens belong to which field."""
    given: dict[str, list[Token]] = {}
    called: list[Called] = []
    bare = [token for token in tokens if token.key is None]
    if form.verb == "set" and len(bare) > 1 and slug(bare[0].text) == "option":
        bare[:2] = [bare[1]._replace(parts=(f"option.{bare[1].text}",))]
    for token in tokens:
        if token.key is None:
            continue
        if slot := form.options.get(slug(token.key)):
            given.setdefault(slot.name, []).append(token)
        elif slot := next((slot for slot in form.slots if "any skill" in slot.marks), None):
            with AtColumn(token.column):
                given.setdefault(slot.name, []).append(_as_skill(form, token.key, token, state))
        else:
            with AtColumn(token.column):
                called += _called(form, token.key, token, state)
    words = [slot for slot in form.words if slot.name not in given]
    needed = sum(slot in words for slot in form.words[: form.needed])
    for token in reversed(bare.copy()):
        slot = form.options.get(slug(token.text))
        if slot and slot.is_flag and not token.quoted and len(bare) > needed:
            given.setdefault(slot.name, []).append(token)
            bare.remove(token)
    for index, token in enumerate(bare):
        if index >= len(words) and not (form.rest and words):
            with AtColumn(token.column):
                raise _one_too_many(form, token, state)
        given.setdefault(words[min(index, len(words) - 1)].name, []).append(token._replace(key=""))
    return given, called


def _as_skill(form: Form, key: str, token: Token, state: State) -> Token:
    """Any word may be a skill, but one that nobody has, and is nearly an option, is taken for a slip."""
    is_known = slug(key) == "fast-draw" or any(slug(key) in f.skills for f in state.fighters.values())
    if not is_known and (slug(key) in PURPOSES or get_close_matches(slug(key), form.options, 1, 0.8)):
        raise Invalid.unknown(f"option of `{form.verb}` called", key, form.options)
    return token._replace(parts=(f"{key}:{token.text}",))


def _option_keys(form: Form, state: State) -> list[str]:
    return [key for key, slot in form.options.items() if slot.shows(state)]


def _one_too_many(form: Form, token: Token, state: State) -> Invalid:
    word = slug(token.text)
    for slot in form.options.values():
        if slot.key == word or word in slot.choices:
            option = f"{slot.key}={word if word in slot.choices else '…'}"
            return Invalid(f'"{token.text}" cannot stand alone here.', nearest=option)
    if word in names.LIMBS and "with" in form.options:
        return Invalid(f'"{token.text}" cannot stand alone here.', nearest=f"with={word}")
    flags = [key for key in _option_keys(form, state) if form.options[key].is_flag]
    nearest = Invalid.unknown("flag", token.text, flags).nearest
    hint = "" if nearest else " A name with spaces goes in double quotes."
    return Invalid(f'`{form.command.syntax}` has no place for "{token.text}".{hint}', nearest=nearest)


def _called(form: Form, key: str, token: Token, state: State) -> list[Called]:
    who, _, purpose = key.rpartition(".")
    if slug(purpose) not in PURPOSES:
        keys = [*_option_keys(form, state), *in_play(PURPOSES, state)]
        raise Invalid.unknown(f"option of `{form.verb}` called", key, keys)
    # A fighter who is only now joining may have to roll.
    name = (
        (names.known_fighter(state, who) or who)
        if form.verb == "fighter" or not who
        else names.fighter(state, who)
    )
    return [Called(slug(purpose), whole_number(part), name) for part in token.parts]


def _read(slot: Slot, tokens: list[Token], scope: Scope, depth: int) -> Any:
    token = tokens[0]
    if len(tokens) > 1 and not slot.many and token.key != "":
        raise Invalid(f"{slot.key} is given twice.")
    if token.key is None:
        bare = slot.mark(Bare)
        return bare.value if bare else True
    if not token.text and not token.quoted:
        raise Invalid(f"{slot.key}= needs a value.")
    if slot.kind is Command:
        commands = tuple([_nested(slot, each.text, scope, depth + 1) for each in tokens])
        return commands if slot.many else commands[0]
    if slot.many:
        return read_many(slot, scope, tuple(part for each in tokens for part in each.parts if part))
    return read_one(slot, scope, " ".join(each.text for each in tokens))


def _nested(slot: Slot, text: str, outer: Scope, depth: int) -> Declaration:
    """A declaration within another. Its subject is understood, and so is the verb of a later attack."""
    if depth > MAX_NESTING:
        raise Invalid(f"Declarations nest at most {MAX_NESTING} deep.")
    state, who, tokens = outer.state, outer.who, tokenize(text)
    if "then" in slot.marks and not slot.many and state.stack and isinstance(state.stack[-1], Defending):
        who = state.stack[-1].hit.attacker
    if tokens and _word(tokens, 0) == slug(who) and _word(tokens, 1) in verbs():
        tokens = tokens[1:]
    command = verbs().get(_word(tokens, 0))
    if command and issubclass(command, ByFighter):
        tokens = tokens[1:]
    elif "then" in slot.marks:
        command = verbs()["attack"]
    else:
        own = [verb for verb, kind in verbs(state).items() if issubclass(kind, ByFighter)]
        raise Invalid.unknown("verb", tokens[0].text if tokens else "", own)
    if "then" in slot.marks and not issubclass(command, verbs()["attack"]):
        raise Invalid("then= directs a later attack.")
    inner = _fill(form_of(command), Token(None, (text,), 1), tokens, Scope(state, who), depth)
    if inner.roll or inner.called:
        raise Invalid(f"Dice go on the declaration that rolls, not within {slot.key}=.")
    # A held action has a line to come, and a then= within a then= directs nothing.
    if (depth > 1 or "then" not in slot.marks) and any(getattr(inner, name) for name in COMMON):
        raise Invalid(f"The GM's options go on the declaration that rolls, not within this {slot.key}=.")
    return inner
