"""From a picture as someone saved it to one that a log keeps: upright, scaled down, and only its pixels."""

import warnings
from io import BytesIO

from fightlog.engine.errors import Unreadable
from fightlog.events.pictures import Picture
from fightlog.projections.visibility.view import printable

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 40_000_000
PORTRAIT_SIDE = 256
QUALITY = 80
# Pillow reads many more, some by running other programs.
_KINDS = ("PNG", "JPEG", "WEBP", "GIF")
_WANTED = "a PNG, JPEG, WebP or GIF picture"


def read_portrait(data: bytes, name: str) -> Picture:
    return read_picture(data, name, PORTRAIT_SIDE)


def read_picture(data: bytes, name: str, longest: int) -> Picture:
    """No side of the result is over `longest` pixels. Raises only Unreadable."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    name = printable(name)
    if len(data) > MAX_BYTES:
        raise Unreadable(f"{name} is too large: the limit is {MAX_BYTES // 2**20} MB.")
    too_large = Unreadable(f"{name} is too large: the limit is {MAX_PIXELS // 10**6} million pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(data), formats=_KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.draft(None, (longest, longest))
            if image.mode == "I;16":  # converting would clip it to white
                image = image.point(lambda grey: grey / 256)
            mode = "RGBA" if image.has_transparency_data else "RGB"
            image = image if image.mode == mode else image.convert(mode)
            image.thumbnail((longest, longest))
            image = ImageOps.exif_transpose(image)
            image.save(kept := BytesIO(), "WEBP", quality=QUALITY, method=2)
    except Unreadable:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        if b"<svg" in data[:4096].lower():
            raise Unreadable(f"{name} is an SVG, which can hold scripts. Save it as {_WANTED}.") from None
        raise Unreadable(f"{name} is not {_WANTED}.") from None
    except MemoryError:
        raise Unreadable(f"There is not enough memory to read {name}. Scale it down first.") from None
    except Exception:  # the errors of Pillow's decoders share no base class
        raise Unreadable(f"{name} is a picture that is damaged or cut short.") from None
    return Picture.of(kept.getvalue(), *image.size)
