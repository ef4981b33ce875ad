"""Lists what a script can rely on in a command: its flags, their values, and its JSON keys."""

from __future__ import annotations

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from signatures import Json

FLAG = re.compile(r"(?m)^ {2,6}(?:(-\w), )?(--[\w-]+)( <)?(.*(?:\n(?: {8,}.*)?)*)")
# Each is run on every sample file.
JSON_CALLS = [
    ["check", "--format", "json"],
    ["validate", "--format", "json"],
    ["convert", "--to", "json"],
    ["replay", "--format", "json"],
]


def output(binary: Path, *arguments: str | Path) -> str:
    done = subprocess.run([binary, *arguments], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return done.stdout.decode()


def flags_in(help_text: str, call: str) -> Iterator[str]:
    for short, long, takes_value, description in FLAG.findall(help_text):
        yield f"{call} {long}{' VALUE' if takes_value else ''}"
        if short:
            yield f"{call} {short} is {long}"
        values = re.findall(r"(?m)^ +(?:- ([\w-]+)(?::|$)|([\w-]+)=\d)", description)
        for value in map("".join, values):
            yield f"{call} {long} {value}"
        for listed in re.findall(r"\[possible values: ([^\]]*)\]", description):
            yield from (f"{call} {long} {value.strip()}" for value in listed.split(","))
    usage = re.search(r"(?m)^Usage: .*", help_text)
    required = re.findall(r"--[\w-]+", usage[0]) if usage else []
    yield f"{call} needs just the flags {sorted(required)}"


def flags(binary: Path, *subcommand: str) -> Iterator[str]:
    help_text = output(binary, *subcommand, "--help")
    yield from flags_in(help_text, " ".join([binary.name, *subcommand]))
    listing = re.search(r"(?m)^Commands:\n((?: .*\n)*)", help_text)
    for name in re.findall(r"(?m)^  (\S+)", listing[1] if listing else ""):
        if name != "help":
            yield from flags(binary, *subcommand, name)


def keys(value: Json, path: str) -> Iterator[str]:
    yield f"{path} can be {type(value).__name__}"
    if isinstance(value, dict):
        for key, member in value.items():
            yield from keys(member, f"{path}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from keys(member, f"{path}[]")


def json_keys(binary: Path, samples: list[Path]) -> Iterator[str]:
    decoder = json.JSONDecoder()
    for call in JSON_CALLS:
        for sample in samples:
            text = output(binary, *call, sample)
            while text := text.lstrip():
                try:
                    value, end = decoder.raw_decode(text)
                except json.JSONDecodeError:
                    # The output of a sample that is faulty on purpose stops early.
                    break
                yield from keys(value, f"{binary.name} {' '.join(call)}: ")
                text = text[end:]
