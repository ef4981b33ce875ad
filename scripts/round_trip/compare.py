"""Compares a document with its copy, through expat and with no knowledge of the schema.

Names are compared with their namespaces, and children in order. Without types, a value is taken as
kept if it is the same text, or that text with its white space normalised, or if each word is the
same integer, boolean or QName. White space is ignored where an element holds nothing else beside
its child elements.

Expat reads only XML 1.0, with the names of its fourth edition. So where the original is XML 1.1, each
character outside printable ASCII is first spelt out as `_xHEX_` in both documents.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

SPACE = " \t\r\n"
BOOLEANS = {"1": "true", "0": "false"}


@dataclass
class Element:
    name: str
    attributes: dict[str, str]
    prefixes: dict[str, str]
    children: list[Element] = field(default_factory=list)
    # One more than there are children: the text before each, and after the last.
    texts: list[str] = field(default_factory=lambda: [""])


def is_xml_1_1(document: bytes) -> bool:
    return re.match(rb"""<\?xml\s+version\s*=\s*["']1\.1""", document) is not None


def in_ascii(document: bytes) -> bytes:
    def spelt(found: re.Match[str]) -> str:
        code = int(found[1], 16) if found[1] else int(found[2]) if found[2] else ord(found[0])
        return found[0] if 32 <= code < 127 or chr(code) in SPACE else f"_x{code:X}_"

    encoding = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([^"']+)""", document)
    text = document.decode(encoding[1].decode() if encoding else "utf-8")
    if is_xml_1_1(document):
        text = re.sub("\r?\x85|\u2028", "\n", text)
    return re.sub(r"&#x([0-9a-fA-F]+);|&#([0-9]+);|[^ -~]", spelt, text).encode("ascii")


def parse(document: bytes) -> Element:
    stack = [Element("", {}, {})]
    declared: dict[str, str] = {}

    def declare(prefix: str | None, namespace: str | None) -> None:
        declared[prefix or ""] = namespace or ""

    def start(name: str, attributes: dict[str, str]) -> None:
        parent = stack[-1]
        element = Element(name, attributes, parent.prefixes | declared)
        declared.clear()
        parent.children.append(element)
        parent.texts.append("")
        stack.append(element)

    def text(data: str) -> None:
        stack[-1].texts[-1] += data

    parser = expat.ParserCreate(namespace_separator="}")
    parser.StartNamespaceDeclHandler = declare
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = text
    parser.Parse(document, True)
    return stack[0].children[0]


def words(text: str) -> list[str]:
    return re.findall(f"[^{SPACE}]+", text)


def same_word(old: str, new: str, original: Element, copy: Element) -> bool:
    def as_qname(word: str, element: Element) -> tuple[str, str]:
        prefix, _, local = word.rpartition(":")
        return element.prefixes.get(prefix, prefix), local

    if re.fullmatch(r"[+-]?[0-9]+", old) and re.fullmatch(r"-?[0-9]+", new):
        return int(old) == int(new)
    has_prefix = ":" in old[1:] and old.rpartition(":")[0] in original.prefixes
    if not has_prefix and new in (old, BOOLEANS.get(old)):
        return True
    return as_qname(old, original) == as_qname(new, copy)


def same_value(old: str, new: str, original: Element, copy: Element) -> bool:
    if new not in (old, re.sub(f"[{SPACE}]", " ", old), " ".join(words(new))):
        return False
    olds, news = words(old), words(new)
    return len(olds) == len(news) and all(
        same_word(a, b, original, copy) for a, b in zip(olds, news, strict=True)
    )


def own_difference(original: Element, copy: Element) -> str | None:
    if original.name != copy.name:
        return f"became {copy.name}"
    if original.attributes.keys() != copy.attributes.keys():
        return f"attributes differ: {sorted(original.attributes.keys() ^ copy.attributes.keys())}"
    if len(original.children) != len(copy.children):
        return f"{len(original.children)} children became {len(copy.children)}"
    values = [(value, copy.attributes[name]) for name, value in original.attributes.items()]
    if not original.children or "".join(original.texts + copy.texts).strip(SPACE):
        values += zip(original.texts, copy.texts, strict=True)
    changed = (f"{a!r} became {b!r}" for a, b in values if not same_value(a, b, original, copy))
    return next(changed, None)


def difference(original: Path, copy: Path) -> str | None:
    """The first way in which `copy` is not `original`."""
    try:
        before, after = original.read_bytes(), copy.read_bytes()
        if is_xml_1_1(before):
            before, after = in_ascii(before), in_ascii(after)
        pending = [(parse(before), parse(after))]
    except (expat.ExpatError, ValueError) as error:
        return f"expat: {error}"
    while pending:
        old, new = pending.pop()
        if found := own_difference(old, new):
            return f"{old.name}: {found}"
        pending += reversed(list(zip(old.children, new.children, strict=True)))
    return None
