"""Lists what a program can rely on in some crates, from rustdoc's JSON.

Each promise is a line of text, worded so that a compatible change only adds lines. A struct that
can be built from its fields, for example, has a line that names them all.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from signatures import Json, Signatures, tagged

# rustdoc lists these, but a program on stable Rust cannot name them.
UNSTABLE_TRAITS = {"core::Freeze", "core::StructuralPartialEq", "core::UnsafeUnpin", "core::TrivialClone"}
HIDDEN = "(hidden)"


@dataclass(frozen=True)
class Item:
    crate: str
    id: int


class Api:
    def __init__(self, files: Iterable[Path], released_paths: Iterable[str] = ()) -> None:
        """A type with several public paths is called by one of the `released_paths`, if it has one."""
        self.crates = {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in files}
        self.released_paths = set(released_paths)
        self.definitions = {
            (summary["kind"], *summary["path"]): Item(name, int(id))
            for name, crate in self.crates.items()
            for id, summary in crate["paths"].items()
            if summary["crate_id"] == 0
        }
        self.paths: dict[Item, list[str]] = defaultdict(list)
        self.foreign_exports: list[str] = []
        for name, crate in self.crates.items():
            self.add(Item(name, crate["root"]), name)

    def public_paths(self) -> set[str]:
        return {path for paths in self.paths.values() for path in paths}

    def node(self, item: Item) -> Json:
        return self.crates[item.crate]["index"].get(str(item.id))

    def resolve(self, crate: str, id: int) -> Item | None:
        """Follows a reference into another of our crates."""
        summary = self.crates[crate]["paths"].get(str(id))
        if summary is None or summary["crate_id"] == 0:
            return Item(crate, id)
        return self.definitions.get((summary["kind"], *summary["path"]))

    def add(self, item: Item, path: str) -> None:
        self.paths[item].append(path)
        if "module" in self.node(item)["inner"]:
            self.add_members(item, path)

    def add_members(self, module: Item, path: str) -> None:
        for id in self.node(module)["inner"]["module"]["items"]:
            member = Item(module.crate, id)
            kind, inner = tagged(self.node(member)["inner"])
            if kind != "use":
                self.add(member, f"{path}::{self.node(member)['name']}")
            elif (target := self.resolve(module.crate, inner["id"])) is None or not self.node(target):
                self.foreign_exports.append(f"use {path}::{inner['name']}")
            elif inner["is_glob"]:
                self.add_members(target, path)
            else:
                self.add(target, f"{path}::{inner['name']}")

    def name_of(self, crate: str, id: int) -> str:
        """A name that stays when the item moves between private modules."""
        if (item := self.resolve(crate, id)) in self.paths and item:
            return min(self.paths[item], key=lambda path: (path not in self.released_paths, path))
        path = self.crates[crate]["paths"].get(str(id), {}).get("path")
        return HIDDEN if not path or path[0] in self.crates else f"{path[0]}::{path[-1]}"

    def promises(self) -> set[str]:
        lines = set(self.foreign_exports)
        for item, paths in self.paths.items():
            lister = Lister(self, item.crate)
            for path in paths:
                lines.update(lister.item(self.node(item), path))
        return lines


class Lister:
    """Lists the promises of one crate's items."""

    def __init__(self, api: Api, crate: str) -> None:
        self.index = api.crates[crate]["index"]
        self.spell = Signatures(partial(api.name_of, crate))

    def nodes(self, ids: Iterable[int | None]) -> list[Json]:
        return [self.index[str(id)] for id in ids if str(id) in self.index]

    def item(self, node: Json, path: str) -> Iterator[str]:
        kind, inner = tagged(node["inner"])
        generics = self.spell.generics(inner["generics"]) if kind != "macro" and "generics" in inner else ""
        match kind:
            case "function":
                yield f"{'async ' * inner['header']['is_async']}fn {path}{generics}{self.spell.call(inner['sig'])}"
                if inner["header"]["is_const"]:
                    yield f"{path} is const"
            case "constant" | "assoc_const" | "static" | "type_alias" | "assoc_type" if inner["type"]:
                yield f"{kind} {path}{generics}: {self.spell.type(inner['type'])}"
            case _:
                yield f"{kind} {path}{generics}"
        match kind:
            case "struct" | "variant":
                yield from self.fields(node, inner["kind"], path)
            case "enum":
                yield from self.variants(node, inner, path)
            case "trait":
                yield from self.trait(inner, path)
        if kind in ("struct", "enum", "trait"):
            for block in self.nodes(inner.get("impls") or inner.get("implementations", [])):
                yield from self.implementation(block["inner"]["impl"], path)

    def fields(self, node: Json, shape: Json, path: str) -> Iterator[str]:
        kind, inner = tagged(shape)
        ids = inner if kind == "tuple" else inner["fields"] if inner else []
        fields = self.nodes(ids)
        for field in fields:
            yield f"field {path}.{field['name']}: {self.spell.type(field['inner']['struct_field'])}"
        has_private = len(fields) < len(ids) or (isinstance(inner, dict) and inner["has_stripped_fields"])
        if not has_private and "non_exhaustive" not in node["attrs"]:
            yield f"{path} is built from just {kind} {sorted(field['name'] for field in fields)}"

    def variants(self, node: Json, inner: Json, path: str) -> Iterator[str]:
        variants = self.nodes(inner["variants"])
        for variant in variants:
            yield from self.item(variant, f"{path}::{variant['name']}")
        if not inner["has_stripped_variants"] and "non_exhaustive" not in node["attrs"]:
            yield f"{path} is matched by just {sorted(variant['name'] for variant in variants)}"

    def trait(self, inner: Json, path: str) -> Iterator[str]:
        required = []
        for member in self.nodes(inner["items"]):
            yield from self.item(member, f"{path}::{member['name']}")
            kind, body = tagged(member["inner"])
            if not body[{"function": "has_body", "assoc_const": "value", "assoc_type": "type"}[kind]]:
                required.append(member["name"])
        bounds = self.spell.bounds(inner["bounds"])
        yield f"{path} extends just [{bounds}]"
        # Nobody else can implement a trait that extends a hidden one.
        if HIDDEN not in bounds:
            yield f"{path} is implemented by just {sorted(required)}"
        if inner["is_dyn_compatible"]:
            yield f"{path} can be dyn"

    def implementation(self, block: Json, path: str) -> Iterator[str]:
        if block["blanket_impl"] or block["is_negative"]:
            return
        generics, owner = self.spell.generics(block["generics"]), self.spell.type(block["for"])
        members = self.nodes(block["items"])
        if not block["trait"]:
            for member in members:
                for line in self.item(member, f"{path}::{member['name']}"):
                    yield f"{line} in impl{generics} {owner}" if generics else line
            return
        trait = self.spell.path(block["trait"])
        if trait.startswith(HIDDEN) or trait in UNSTABLE_TRAITS:
            return
        heading = f"impl{generics} {trait} for {owner}"
        yield heading
        for member in members:
            if "assoc_type" in member["inner"]:
                yield from self.item(member, f"({heading})::{member['name']}")
