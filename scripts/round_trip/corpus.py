"""The schemas of a corpus, each with its documents."""

from __future__ import annotations

import csv
import re
import tarfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from toolchain import PROJECT


@dataclass
class Case:
    """A schema and its valid documents."""

    name: str
    module: str
    schemas: list[Path]
    documents: list[Path]
    # For `xsdkit`, beside the schemas.
    flags: list[str] = field(default_factory=list)
    # To be read tolerantly.
    invalid_documents: list[Path] = field(default_factory=list)
    salvaged: int = 0
    lines: int = 0
    types: int = 0
    aliases: int = 0
    faults: list[str] = field(default_factory=list)


def unpack(corpus: Path, part: str, work: Path) -> Path:
    if (corpus / part).is_dir():
        return corpus / part
    with tarfile.open(corpus / f"{part}.tar.xz") as archive:
        archive.extractall(work, filter="data")
    return work / part


def documents_by_schema(root: Path, expected: str) -> dict[str, list[Path]]:
    documents: dict[str, list[Path]] = defaultdict(list)
    with (root / "tests.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            if row["expected"] == expected and row["instance"] != "-":
                documents[row["schemas"]].append(root / row["instance"])
    return documents


def new_case(root: Path, number: int, name: str, documents: list[Path]) -> Case:
    return Case(name, f"{root.name}_{number}", [root / file for file in name.split("|")], documents)


def load(root: Path) -> list[Case]:
    """The schemas that have valid documents, with no configuration."""
    valid = documents_by_schema(root, "valid")
    return [new_case(root, number, name, valid[name]) for number, name in enumerate(sorted(valid))]


def load_industry(root: Path) -> list[Case]:
    """Every schema, configured as its user would."""
    valid, invalid = documents_by_schema(root, "valid"), documents_by_schema(root, "invalid")
    listed = sorted(valid.keys() | invalid.keys())
    cases = [new_case(root, number, name, valid[name]) for number, name in enumerate(listed)]
    for case in cases:
        case.invalid_documents = invalid[case.name]
        roots = {root_element(document) for document in case.documents or case.invalid_documents}
        case.flags = [f"--root={element}" for element in sorted(roots)]
    for folder in sorted(path for path in root.iterdir() if path.is_dir()):
        if not any(name.startswith(f"{folder.name}/") for name in listed):
            mains = main_files(folder)
            for path in mains:
                case = new_case(root, len(cases), path.relative_to(root).as_posix(), [])
                folders = dict.fromkeys(main.parent for main in [path, *mains])
                case.flags = ["--allow=ambiguous-content", *(f"--search-path={f}" for f in folders)]
                cases.append(case)
    return cases


def root_element(document: Path) -> str:
    with document.open("rb") as file:
        return str(next(ElementTree.iterparse(file, events=["start"]))[1].tag)


def main_files(folder: Path) -> list[Path]:
    """Each WSDL file, and each schema that no other schema includes or imports."""
    schemas = sorted(folder.rglob("*.xsd"))
    texts = (schema.read_text(encoding="utf-8", errors="replace") for schema in schemas)
    location = re.compile(r"""schemaLocation\s*=\s*["']([^"']*)""")
    named = {Path(found).stem for text in texts for found in location.findall(text)}
    return [schema for schema in schemas if schema.stem not in named] + sorted(folder.rglob("*.wsdl"))


def own_cases() -> list[Case]:
    paths = sorted((PROJECT / "schema").glob("*.xsd"))
    return [Case(f"schema/{path.name}", f"own_{path.stem}", [path], []) for path in paths]
