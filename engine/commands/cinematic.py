"""The cinematic skills that are attacks."""

from fightlog.engine.commands.combat import Attack


class Kiai(Attack):
    """Stun a foe with a shout, by the cinematic skill."""

    __slots__ = ()
    tag = "kiai.1"
    syntax = "kiai [TARGET]"
    release = 2
    kind = "kiai"


class Push(Attack):
    """Shove a foe far, by the cinematic skill."""

    __slots__ = ()
    tag = "push.1"
    syntax = "push [TARGET]"
    release = 2
    kind = "shove"
