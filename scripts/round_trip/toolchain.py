"""Generates code, compiles it and runs it, with rustc itself so that each step can be timed."""

from __future__ import annotations

import json
import os
import resource
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent


class StepError(Exception):
    """A step failed. The message is what it printed."""


def run(*command: str | Path, stdin: str = "", batch: Path | None = None) -> str:
    done = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        check=False,
        cwd=PROJECT,
        env=os.environ | {"BATCH": str(batch)} if batch else None,
    )
    if done.returncode != 0:
        raise StepError(done.stderr.strip() or f"exit status {done.returncode}")
    return done.stdout


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Toolchain:
    xsdkit: Path
    rustc_flags: list[str]
    compiler: str

    @classmethod
    def build(cls, folder: Path, *, clippy: bool, with_json: bool) -> Toolchain:
        """Builds the xsdkit command and the runtime, unoptimised, and copies them to `folder`, where
        no later build changes them during a long run."""
        command = "cargo build -p xsdkit-cli --message-format json"
        messages = (json.loads(line) for line in run(*command.split()).splitlines())
        folder.mkdir(exist_ok=True)
        built = {
            message["target"]["name"]: [Path(shutil.copy(file, folder)) for file in message["filenames"]]
            for message in messages
            if "filenames" in message
        }
        flags = [
            "--edition=2024",
            "--error-format=short",
            "-Dwarnings",
            "--check-cfg=cfg(json)",
        ]
        for name in ("xsdkit_runtime", "serde_json"):
            library = next(file for file in built[name] if file.suffix == ".rlib")
            flags += [f"--extern={name}={library}", f"-L{library.parent}"]
        flags += ["--cfg=json"] if with_json else []
        compiler = "clippy-driver" if clippy else "rustc"
        return cls(built["xsdkit"][0], flags, compiler)

    def generate(self, arguments: list[str | Path]) -> str:
        return run(self.xsdkit, "generate", *arguments)

    def sample(self, arguments: list[str | Path], seed: int, destination: Path) -> None:
        run(self.xsdkit, "sample", *arguments, "--seed", str(seed), "--output", destination)

    def compile_library(self, batch: Path, modules: list[str]) -> float:
        """Compiles `batch/MODULE.rs` for each module, and returns the processor time."""
        (batch / "generated.rs").write_text("".join(f"pub mod {name};\n" for name in modules))
        start = processor_seconds()
        source = batch / "generated.rs"
        run(
            self.compiler,
            *self.rustc_flags,
            "--crate-type=lib",
            f"--out-dir={batch}",
            source,
        )
        return processor_seconds() - start

    def copy(self, batch: Path, jobs: list[tuple[str, bool, Path, Path]]) -> list[str]:
        """Copies each document through its module's types, tolerantly or not. Returns `ok` or a fault."""
        modules = " ".join(sorted({module for module, *_ in jobs}))
        (batch / "schemas.rs").write_text(f"schemas!({modules});\n")
        library = f"--extern=generated={batch / 'libgenerated.rlib'}"
        harness = HERE / "harness.rs"
        run(
            "rustc",
            *self.rustc_flags,
            library,
            f"--out-dir={batch}",
            harness,
            batch=batch,
        )
        lines = "".join("\t".join(map(str, job)) + "\n" for job in jobs)
        return run(batch / "harness", stdin=lines).split("\n")[:-1]
