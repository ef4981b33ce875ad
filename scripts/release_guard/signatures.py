"""Spells the types and signatures of rustdoc's JSON much as Rust does."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Json = Any


def tagged(node: Json) -> tuple[str, Json]:
    """The name and content of an enum's variant."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


def enclosed(opening: str, parts: Iterable[str], closing: str) -> str:
    text = ", ".join(parts)
    return f"{opening}{text}{closing}" if text else ""


@dataclass
class Signatures:
    name_of: Callable[[int], str]

    def type(self, node: Json) -> str:
        kind, inner = tagged(node)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "primitive" | "generic":
                return str(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(bound["trait"]) for bound in inner["traits"])
            case "qualified_path":
                trait = f" as {self.path(inner['trait'])}" if inner["trait"] else ""
                return f"<{self.type(inner['self_type'])}{trait}>::{inner['name']}"
            case "function_pointer":
                return f"fn{self.call(inner['sig'])}"
        raise ValueError(f"rustdoc gave a kind of type that is not known here: {kind}")

    def path(self, node: Json) -> str:
        name = self.name_of(node["id"])
        kind, inner = tagged(node["args"] or "none")
        if kind == "parenthesized":
            return f"{name}({', '.join(map(self.type, inner['inputs']))}){self.result(inner['output'])}"
        if kind == "angle_bracketed":
            return name + enclosed("<", map(self.argument, inner["args"] + inner["constraints"]), ">")
        return name

    def argument(self, node: Json) -> str:
        if "binding" in node:
            kind, inner = tagged(node["binding"])
            value = self.argument(inner) if kind == "equality" else self.bounds(inner)
            return f"{node['name']} = {value}"
        kind, inner = tagged(node)
        return self.type(inner) if kind == "type" else str(inner)

    def bounds(self, nodes: Json) -> str:
        spelt = []
        for kind, inner in map(tagged, nodes):
            if kind == "trait_bound":
                spelt.append("?" * (inner["modifier"] == "maybe") + self.path(inner["trait"]))
            else:
                spelt.append(str(inner))
        return " + ".join(sorted(spelt))

    def generics(self, node: Json) -> str:
        """The parameters, and then the bounds wherever they were written."""
        names, bounds = [], []
        for parameter in node["params"]:
            kind, inner = tagged(parameter["kind"])
            if kind == "type" and inner["is_synthetic"]:
                continue
            names.append(parameter["name"])
            if kind == "type" and inner["bounds"]:
                bounds.append(f"{parameter['name']}: {self.bounds(inner['bounds'])}")
        for kind, inner in map(tagged, node["where_predicates"]):
            if kind == "bound_predicate":
                bounds.append(f"{self.type(inner['type'])}: {self.bounds(inner['bounds'])}")
        return enclosed("<", names, ">") + enclosed(" [where ", sorted(bounds), "]")

    def result(self, node: Json) -> str:
        return f" -> {self.type(node)}" if node else ""

    def call(self, signature: Json) -> str:
        inputs = ("self: " * (name == "self") + self.type(node) for name, node in signature["inputs"])
        return f"({', '.join(inputs)}){self.result(signature['output'])}"
