"""Generates code, compiles it and runs it, with rustc itself so that each step can be timed."""

from __future__ import annotations

import json
import os
import resource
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
    generator: Path
    xsdkit: Path
    rustc_flags: list[str]
    compiler: str

    @classmethod
    def build(cls, *, clippy: bool, with_json: bool) -> Toolchain:
        """Builds the generator, the runtime and the xsdkit command, unoptimised."""
        targets = "-p xsdkit-build --example generate -p xsdkit-cli --bin xsdkit"
        command = f"cargo build {targets} --message-format json"
        messages = (json.loads(line) for line in run(*command.split()).splitlines())
        built = {m["target"]["name"]: m["filenames"] for m in messages if "filenames" in m}
        flags = [
            "--edition=2024",
            "--error-format=short",
            "-Dwarnings",
            "--check-cfg=cfg(json)",
        ]
        for name in ("xsdkit_runtime", "serde_json"):
            library = next(Path(file) for file in built[name] if file.endswith(".rlib"))
            flags += [f"--extern={name}={library}", f"-L{library.parent}"]
        flags += ["--cfg=json"] if with_json else []
        compiler = "clippy-driver" if clippy else "rustc"
        return cls(Path(built["generate"][0]), Path(built["xsdkit"][0]), flags, compiler)

    def generate(self, schemas: list[Path]) -> str:
        return run(self.generator, *schemas)

    def sample(self, schemas: list[Path], seed: int, destination: Path) -> None:
        run(self.xsdkit, "sample", *schemas, "--seed", str(seed), "--output", destination)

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

    def copy(self, batch: Path, jobs: list[tuple[str, Path, Path]]) -> list[str]:
        """Copies each document through its module's types. Returns `ok` or the fault for each."""
        modules = " ".join(sorted({module for module, _, _ in jobs}))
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
        lines = "".join(f"{module}\t{source}\t{copy}\n" for module, source, copy in jobs)
        return run(batch / "harness", stdin=lines).split("\n")[:-1]
