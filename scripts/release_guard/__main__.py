"""Holds today's code to the promises of every release.

Run it as `python3 scripts/release_guard FOLDER`, where FOLDER has today's built commands.
It compares the crates' API, the commands' flags and JSON keys, and the default generated code.
"""

from __future__ import annotations

import argparse
import difflib
import hashlib
import json
import subprocess
import sys
from pathlib import Path

from checkout import Checkout
from signatures import Json

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "target/release-guard"


def exported(commit: str) -> Checkout:
    release = Checkout(WORK / commit / "source", WORK / commit)
    if not release.source.exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        release.source.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", release.source], input=archive, check=True)
    return release


def released_promises(release: Checkout) -> Json:
    """Kept on disk until the toolchain or this program changes."""
    inputs = [subprocess.check_output(["rustc", "-V"]), *map(Path.read_bytes, sorted(HERE.glob("*.py")))]
    cache = release.work / f"{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}.json"
    if not cache.exists():
        cache.write_text(json.dumps(release.promises(release.build_commands(), release.source, [])))
    return json.loads(cache.read_text())


def is_kept(commit: str, binaries: Path) -> bool:
    release = exported(commit)
    promised = released_promises(release)
    today = Checkout(ROOT, WORK / "today").promises(binaries, release.source, promised["paths"])
    old, new = set(promised["lines"]), set(today["lines"])
    for line in sorted(old - new):
        print(f"broken: {line}")
        for nearest in difflib.get_close_matches(line, list(new - old), n=1, cutoff=0.8):
            print(f"   now: {nearest}")
    print(f"release {commit}: {len(old & new)} of {len(old)} promises kept, and {len(new - old)} added")
    return old <= new


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", type=Path)
    binaries = parser.parse_args().binaries.resolve()
    commits = (ROOT / ".ci/releases").read_text().split()
    kept = [is_kept(commit, binaries) for commit in commits]
    sys.exit(0 if all(kept) else 1)


if __name__ == "__main__":
    main()
