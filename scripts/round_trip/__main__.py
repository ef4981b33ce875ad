"""Checks that generated code compiles, and copies every valid document without loss.

Run it as `python3 scripts/round_trip CORPUS`. CORPUS holds `schemas`, `industry` and `w3c`, as
folders or `.tar.xz` archives. Each has a `tests.tsv` with the columns set, expected, schemas and
instance. The invalid documents of `industry` are read tolerantly, and those that then can be written
are counted.

Each real schema, and each of our own, also gets random documents from `xsdkit sample`.
It passes if every real schema does, and 99% of a seeded sample of the W3C suite's.

With `--xsd 1.1` it takes only the part `w3c11`, and passes if 98% of the sample do.
"""

from __future__ import annotations

import argparse
import random
import re
import sys
import tempfile
from pathlib import Path

from compare import difference
from corpus import Case, load, load_industry, own_cases, unpack
from toolchain import StepError, Toolchain

BATCH_SIZE = 50
# By the version of XML Schema: the part of the corpus, the size of the sample, and the share that must pass.
SUITES = {"1.0": ("w3c", 500, 0.99), "1.1": ("w3c11", 200, 0.98)}


def add_samples(tools: Toolchain, case: Case, seeds: range, work: Path) -> None:
    for seed in seeds:
        document = work / f"{case.module}_seed_{seed}.xml"
        try:
            tools.sample([*case.schemas, *case.flags], seed, document)
        except StepError as error:
            case.faults.append(f"no sample for the seed {seed}: {summary(error)}")
            return
        case.documents.append(document)


def summary(error: StepError) -> str:
    return " ".join(str(error).split())[:300]


def generate(tools: Toolchain, case: Case, batch: Path) -> None:
    try:
        source = tools.generate([*case.schemas, *case.flags])
    except StepError as error:
        case.faults.append(f"not generated: {summary(error)}")
        return
    (batch / f"{case.module}.rs").write_text(source, encoding="utf-8")
    code = source.partition("static TABLES")[0]
    case.lines = code.count("\n")
    case.types = len(re.findall(r"^    pub (?:struct|enum|type) ", code, re.MULTILINE))
    case.aliases = code.count("\n    pub type ")
    if not re.search(r"^    pub (?:type|enum) AnyDocument\b", code, re.MULTILINE):
        case.faults.append("the schema has no root element")


def compile_sound(tools: Toolchain, cases: list[Case], batch: Path) -> float:
    """Compiles the cases that have no fault, and gives one to each that the compiler blames."""
    while sound := [case for case in cases if not case.faults]:
        try:
            return tools.compile_library(batch, [case.module for case in sound])
        except StepError as error:
            blamed = [(c, re.search(rf"\b{c.module}\.rs:.*", str(error))) for c in sound]
            for case, line in blamed:
                if line:
                    case.faults.append(f"not compiled: {line[0]}")
            if not any(line for _, line in blamed):
                raise
    return 0.0


def check(tools: Toolchain, cases: list[Case], work: Path) -> float:
    """Runs one batch, prints its faults, and returns the processor time of compiling it."""
    batch = work / cases[0].module
    batch.mkdir(exist_ok=True)
    for case in cases:
        generate(tools, case, batch)
    seconds = compile_sound(tools, cases, batch)
    jobs = [
        (case, document, batch / f"{case.module}_{number}.xml")
        for case in cases
        if not case.faults
        for number, document in enumerate(case.documents + case.invalid_documents)
    ]
    requests = [(c.module, old in c.invalid_documents, old, new) for c, old, new in jobs]
    outcomes = tools.copy(batch, requests) if jobs else []
    for (case, document, copy), outcome in zip(jobs, outcomes, strict=True):
        if document in case.invalid_documents:
            case.salvaged += outcome == "ok"
        elif fault := difference(document, copy) if outcome == "ok" else outcome:
            case.faults.append(f"{document.name}: {fault[:300]}")
    for case in cases:
        for fault in case.faults[:3]:
            print(f"FAIL {case.name} ({case.module}): {fault}", flush=True)
    return seconds


def check_real(tools: Toolchain, cases: list[Case], work: Path) -> bool:
    if cases:
        print(
            "| schema | documents | faults | types | aliases | lines | lines a type | compile, s | ", end=""
        )
        print("read tolerantly |")
    for case in cases:
        seconds = check(tools, [case], work)
        counts = [
            len(case.documents),
            len(case.faults),
            case.types,
            case.aliases,
            case.lines,
        ]
        figures = [*counts, round(case.lines / max(case.types, 1)), round(seconds, 1)]
        salvaged = f"{case.salvaged} of {len(case.invalid_documents)}"
        print(f"| {case.name} | {' | '.join(map(str, figures))} | {salvaged} |", flush=True)
    return not any(case.faults for case in cases)


def check_w3c(tools: Toolchain, cases: list[Case], work: Path, bar: float) -> bool:
    for start in range(0, len(cases), BATCH_SIZE):
        check(tools, cases[start : start + BATCH_SIZE], work)
    passed = sum(not case.faults for case in cases)
    documents = sum(len(case.documents) for case in cases)
    print(f"W3C: {passed} of {len(cases)} schemas pass, with {documents} documents in all")
    return passed >= bar * len(cases)


def main() -> int:
    parser = argparse.ArgumentParser(prog="round_trip", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--xsd", choices=SUITES, default="1.0", help="the version of XML Schema")
    parser.add_argument("--sample", type=int, help="how many W3C schemas: 500, or 200 for XSD 1.1")
    parser.add_argument("--documents", type=int, default=20, help="random ones for a real schema")
    parser.add_argument("--only", default="", help="a regular expression for 'PART_NUMBER PATH'")
    parser.add_argument("--clippy", action="store_true", help="compile under clippy")
    parser.add_argument("--json", action="store_true", help="copy each value through JSON too")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave code and copies")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = (args.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        tools = Toolchain.build(work / "tools", clippy=args.clippy, with_json=args.json)
        corpus, (part, size, bar) = args.corpus.resolve(), SUITES[args.xsd]
        real, w3c = [], load(unpack(corpus, part, work))
        if args.xsd == "1.0":
            schemas, industry = (unpack(corpus, name, work) for name in ("schemas", "industry"))
            real = load(schemas) + load_industry(industry) + own_cases()
        else:
            for case in w3c:
                case.flags.append(f"--xsd={args.xsd}")
        real, w3c = (
            [case for case in cases if re.search(args.only, f"{case.module} {case.name}")]
            for cases in (real, w3c)
        )
        for case in real:
            add_samples(tools, case, range(args.seed, args.seed + args.documents), work)
        size = size if args.sample is None else args.sample
        sample = random.Random(args.seed).sample(w3c, min(size, len(w3c)))
        verdicts = [check_real(tools, real, work), check_w3c(tools, sample, work, bar)]
    return 0 if all(verdicts) and (real or sample) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except StepError as failure:
        sys.exit(str(failure))
