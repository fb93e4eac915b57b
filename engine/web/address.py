"""The address at which a proxy or tunnel shows the table."""

import re
from urllib.parse import quote, urlsplit

from fightlog.engine.errors import Invalid

MAX_LENGTH = 500
_USUAL_PORTS = {"http": 80, "https": 443}


def public_address(text: str) -> str:
    """Spelled as a browser will spell it in `Origin`, and with no slash at the end."""
    try:
        url = urlsplit(text)
        name = (url.hostname or "").encode("idna").decode()
        port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
        host = f"[{name}]" if ":" in name else name
        address = f"{url.scheme}://{host}{port}{quote(url.path.rstrip('/'), safe='/%')}"
        if re.fullmatch(r"[\w.:-]+", name) and not re.search(r"[@?#\s]", text) and len(address) <= MAX_LENGTH:
            return address
    except (ValueError, KeyError):
        pass
    raise Invalid(
        "--public-url needs an address such as https://table.example.org,"
        f" of at most {MAX_LENGTH} characters and with no @, ? or #."
    )
