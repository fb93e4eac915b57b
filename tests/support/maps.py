"""Small Universal VTT files."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

# Two rooms, with a door in the wall between them.
ROOMS = [[(1, 1), (9, 1), (9, 5), (1, 5), (1, 1)], [(5, 1), (5, 2.5)], [(5, 3.5), (5, 5)]]
DOOR = [(5, 2.5), (5, 3.5)]


def image(size=(100, 60), kind="PNG"):
    Image.new("RGB", size, "tan").save(data := BytesIO(), kind)
    return data.getvalue()


def vtt(walls=ROOMS, doors=(DOOR,), size=(10, 6), origin=(0, 0), closed=True, **changes):
    def points(line):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in line]

    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": origin[0], "y": origin[1]},
            "map_size": {"x": size[0], "y": size[1]},
            "pixels_per_grid": 10,
        },
        "line_of_sight": [*map(points, walls)],
        "portals": [{"bounds": points(door), "closed": closed} for door in doors],
        "image": b64encode(image((size[0] * 10, size[1] * 10))).decode(),
    }
    return json.dumps(document | changes).encode()
