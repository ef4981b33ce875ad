"""Measures what `cargo check` costs on generated code, beside a release's and xsd-parser's.

Run it as `python3 scripts/compile_time XSD...`. For each schema and generator it prints the
processor time and peak memory of one `rustc --emit=metadata`, which is what `cargo check` runs for
a crate whose dependencies are built, here with no incremental cache.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
WORK = PROJECT / "target" / "compile-time"
GENERATORS = ("default", "no-serde", "pruned", "release", "xsd-parser")
# In which `ru_maxrss` is given.
BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024

Artifacts = dict[str, list[str]]


@dataclass
class Generator:
    """A command that prints the code of a schema, and the flags that compile that code."""

    command: list[str]
    rustc_flags: list[str]


def cargo_build(folder: Path, target: Path, arguments: str) -> Artifacts:
    command = ["cargo", "build", f"--target-dir={target}", "--message-format=json"]
    output = subprocess.check_output([*command, *arguments.split()], cwd=folder, encoding="utf-8")
    messages = (json.loads(line) for line in output.splitlines())
    return {m["target"]["name"]: m["filenames"] for m in messages if "filenames" in m}


def externs(built: Artifacts, target: Path, *crates: str) -> list[str]:
    libraries = {crate: next(f for f in built[crate] if f.endswith(".rlib")) for crate in crates}
    flags = [f"--extern={crate}={library}" for crate, library in libraries.items()]
    return ["--edition=2024", f"-Ldependency={target / 'debug' / 'deps'}", *flags]


def ours(*flags: str) -> Generator:
    target = PROJECT / "target"
    built = cargo_build(PROJECT, target, "-p xsdkit-cli")
    command = [built["xsdkit"][0], "generate", *flags]
    return Generator(command, externs(built, target, "xsdkit_runtime"))


def released(commit: str) -> Generator:
    source, target = WORK / commit / "source", WORK / commit / "target"
    if not (source / "Cargo.toml").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    built = cargo_build(source, target, "-p xsdkit-build --example generate")
    return Generator(built["generate"][:1], externs(built, target, "xsdkit_runtime"))


def xsd_parser() -> Generator:
    """It is the version that `tests/witness` locks."""
    target, program = PROJECT / "target" / "outside", WORK / "xsd-parser"
    built = cargo_build(PROJECT / "tests/witness", target, "-p xsd-parser -p xsd-parser-types")
    flags = externs(built, target, "xsd_parser")
    subprocess.run(["rustc", *flags, HERE / "xsd_parser.rs", "-o", program], check=True)
    return Generator([str(program)], externs(built, target, "xsd_parser_types"))


def prepare(name: str, roots: list[str], release: str) -> Generator:
    if name == "release":
        return released(release)
    if name == "xsd-parser":
        return xsd_parser()
    flags = {"default": [], "no-serde": ["--no-serde"], "pruned": ["--prune"]}[name]
    return ours(*flags, *(f"--root={root}" for root in roots))


def measure(generator: Generator, schema: Path, folder: Path) -> str:
    source, log = folder / "generated.rs", folder / "log"
    with source.open("wb") as code, log.open("wb") as errors:
        done = subprocess.run([*generator.command, schema], stdout=code, stderr=errors, check=False)
    if done.returncode != 0:
        return f"not generated: {first_line(log, '')}"
    flags = ["--crate-type=lib", "--emit=metadata", "--error-format=short", f"--out-dir={folder}"]
    with log.open("wb") as errors:
        rustc = subprocess.Popen(["rustc", *generator.rustc_flags, *flags, source], stderr=errors)
        _, status, usage = os.wait4(rustc.pid, 0)
    if status != 0:
        return f"not compiled: {first_line(log, 'error')}"
    mebibytes = usage.ru_maxrss * BYTES_PER_UNIT >> 20
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {mebibytes:,} MiB"


def first_line(log: Path, start: str) -> str:
    """What follows `start` on the first line that has it."""
    lines = log.read_text(encoding="utf-8", errors="replace").splitlines()
    return next((line[line.index(start) :][:80] for line in lines if line and start in line), "")


def main() -> None:
    parser = argparse.ArgumentParser(prog="compile_time", description=__doc__)
    parser.add_argument("schemas", nargs="+", type=Path, metavar="XSD")
    parser.add_argument("--only", action="append", choices=GENERATORS, help="may be repeated")
    parser.add_argument("--root", action="append", default=[], help="for today's generator")
    parser.add_argument("--release", default="4a7e994", help="the commit to compare with")
    args = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    names = args.only or GENERATORS
    generators = [prepare(name, args.root, args.release) for name in names]
    print(f"| schema | {' | '.join(names)} |")
    for schema in args.schemas:
        with tempfile.TemporaryDirectory() as folder:
            figures = [measure(generator, schema, Path(folder)) for generator in generators]
        print(f"| {schema.name} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
