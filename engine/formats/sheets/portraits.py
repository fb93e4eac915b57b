"""The portrait that a sheet holds within itself."""

from base64 import b64decode

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.pictures import read_portrait
from fightlog.events.copying import but
from fightlog.events.sheet import Character


def with_portrait(character: Character, encoded: str) -> Character:
    """One that cannot be read costs only a caution, which makes no event."""
    if not encoded.strip():
        return character
    try:
        return but(character, portrait=read_portrait(b64decode(encoded), "The portrait"))
    except ValueError:
        problem = "The portrait is not in base64."
    except Unreadable as error:
        problem = str(error)
    return but(character, cautions=(*character.cautions, f"{problem} It is left out."))
