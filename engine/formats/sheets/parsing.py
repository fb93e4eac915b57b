"""JSON and XML as plain values, within limits on size and depth."""

import json
from typing import Any
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from fightlog.engine.errors import Unreadable

MAX_DEPTH = 100
MAX_VALUES = 500_000


def parse_json(text: str, name: str) -> object:
    # Parsed, a file of nothing but brackets would take many times its size.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Unreadable(f"{name} holds too much: the limit is {MAX_VALUES:,} JSON values.")
    try:
        # As floats, integers of any length parse at once.
        value = json.loads(text, parse_int=float, strict=False)
    except RecursionError:
        raise _nested(name) from None
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise Unreadable(
                f"{name} is not JSON or XML, so it is not a GCS, Foundry or GCA 5 file."
            ) from None
        if error.pos >= len(text) or not text.endswith("}") or error.msg.startswith("Unterminated"):
            raise Unreadable(f"{name} is truncated: its JSON stops before the end.") from None
        raise Unreadable(f"{name} is not valid JSON at line {error.lineno}, column {error.colno}.") from None
    if _too_deep(value):
        raise _nested(name)
    return value


def parse_xml(text: str, name: str, lists: frozenset[str]) -> object:
    """An element is its text, or a mapping of its children and attributes. Those in `lists` may repeat."""
    if sum(map(text.count, "<=")) > MAX_VALUES:
        raise Unreadable(f"{name} holds too much: the limit is {MAX_VALUES:,} XML tags and attributes.")
    parser, builder = DefusedExpatParser(forbid_dtd=True), _Builder(name, lists)
    parser.setContentHandler(builder)
    fed = False
    try:
        parser.feed(text)
        fed = True
        parser.close()
    except DefusedXmlException:
        raise Unreadable(f"{name} is XML with a DTD or entities, which no character file has.") from None
    except SAXParseException as error:
        if fed:
            raise Unreadable(f"{name} is truncated: its XML stops before the end.") from None
        raise Unreadable(f"{name} is not valid XML at line {error.getLineNumber()}.") from None
    return builder.open[0]


class _Builder(ContentHandler):
    def __init__(self, name: str, lists: frozenset[str]) -> None:
        self.open: list[dict[str, Any]] = [{}]
        self._name, self._lists = name, lists
        self._text: list[str] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if len(self.open) > MAX_DEPTH:
            raise _nested(self._name)
        self.open.append({f"@{key}": value for key, value in attrs.items()})
        self._text.clear()

    def characters(self, content: str) -> None:
        # No field that is read comes in more pieces, and a file may be nothing but line ends.
        if len(self._text) < MAX_VALUES:
            self._text.append(content)

    def endElement(self, name: str) -> None:
        fields, tag = self.open.pop(), name.rpartition(":")[2]
        value = "".join(self._text).strip() or fields
        self._text.clear()
        if tag in self._lists:
            self.open[-1].setdefault(tag, []).append(value)
        else:
            self.open[-1].setdefault(tag, value)


def _nested(name: str) -> Unreadable:
    return Unreadable(f"{name} is nested too deeply to be a character file.")


def _too_deep(value: object) -> bool:
    layer = [value]
    for _ in range(MAX_DEPTH):
        below: list[object] = []
        for each in layer:
            if isinstance(each, dict | list):
                below.extend(each.values() if isinstance(each, dict) else each)
        layer = below
    return bool(layer)
