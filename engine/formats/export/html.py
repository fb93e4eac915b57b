"""One read-only page that holds the table's own modules, and every scene that they can ask for."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.replay import packed
from fightlog.engine.formats.export.selection import Exported, Selection

_START = "replay.js"
_IMPORT = re.compile(r'from "\./([a-z-]+\.js)"')
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="static/([a-z-]+\.css)">')
_SCRIPT = '<script type="module" src="static/live.js"></script>'


def render(fight: Fight, selection: Selection) -> Exported:
    page = _asset("index.html")
    styles = {name: _asset(name) for name in _STYLESHEET.findall(page)}
    imports, start = json.dumps({"imports": _modules()}), f'import "fightlog/{_START}";'
    policy = (
        f"default-src 'none'; script-src data: {_hash(imports)} {_hash(start)}; img-src data:;"
        f" style-src {' '.join(map(_hash, styles.values()))}; base-uri 'none'; form-action 'none'"
    )
    # With no < in it, nothing that a user wrote can end the element.
    data = json.dumps(packed(fight, selection), separators=(",", ":")).replace("<", "\\u003c")
    scripts = (
        f'<script type="importmap">{imports}</script>\n<script type="module">{start}</script>\n'
        f'<script type="application/json" id="record">{data}</script>'
    )
    page = page.replace("<title>", f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n<title>')
    page = _STYLESHEET.sub(lambda link: f"<style>{styles[link[1]]}</style>", page)
    return Exported(page.replace(_SCRIPT, scripts))


def _asset(name: str) -> str:
    return (files("fightlog.engine.web") / "static" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _modules() -> dict[str, str]:
    """A module in a data URL has no folder, so its imports go by name through the import map."""
    modules, wanted = {}, [_START]
    for name in wanted:
        source = _asset(name)
        wanted += [other for other in dict.fromkeys(_IMPORT.findall(source)) if other not in wanted]
        encoded = b64encode(_IMPORT.sub(r'from "fightlog/\1"', source).encode()).decode()
        modules[f"fightlog/{name}"] = f"data:text/javascript;charset=utf-8;base64,{encoded}"
    return modules
