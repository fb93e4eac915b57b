"""What an exported page holds, with its compressed part opened."""

import json
import zlib
from base64 import b64decode


def record_in(html):
    record = json.loads(html.partition('id="record">')[2].partition("</script>")[0])
    scenes = json.loads(zlib.decompress(b64decode(record.pop("scenes"))))
    return record | scenes
