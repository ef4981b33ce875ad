"""Builds one state of the project, and collects its promises."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import commands
from rust_api import Api
from signatures import Json

# rustdoc's JSON is unstable, and this is how the stable toolchain is asked for it.
RUSTDOC_JSON = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}


@dataclass
class Checkout:
    source: Path
    work: Path

    def cargo(self, *arguments: str | Path) -> str:
        environment = os.environ | RUSTDOC_JSON | {"CARGO_TARGET_DIR": str(self.work / "target")}
        call = ["cargo", "--quiet", *arguments]
        return subprocess.check_output(call, cwd=self.source, env=environment, text=True)

    def packages(self) -> list[Json]:
        listed = json.loads(self.cargo("metadata", "--no-deps", "--format-version", "1"))["packages"]
        return [package for package in listed if package["publish"] != []]

    def targets(self, kind: str) -> list[str]:
        return [t["name"] for package in self.packages() for t in package["targets"] if kind in t["kind"]]

    def build_commands(self) -> Path:
        self.cargo("build", "--locked", "--workspace", "--bins")
        return self.work / "target/debug"

    def document_generated(self, binary: Path, schemas: list[Path]) -> None:
        """Documents the crate `generated`, which has a module with the default code of each schema."""
        crate = self.work / "generated"
        (crate / "src").mkdir(parents=True, exist_ok=True)
        for schema in schemas:
            subprocess.run([binary, "generate", schema, "-o", crate / f"src/{schema.stem}.rs"], check=True)
        (crate / "src/lib.rs").write_text("".join(f"pub mod {schema.stem};\n" for schema in schemas))
        runtime = json.dumps(str(self.source / "codegen/runtime"))
        (crate / "Cargo.toml").write_text(
            '[package]\nname = "generated"\nedition = "2024"\n[workspace]\n[profile.dev]\ndebug = false\n'
            f"[dependencies]\nxsdkit-runtime.path = {runtime}\n"
        )
        shutil.copy(self.source / "Cargo.lock", crate)
        self.cargo("doc", "--no-deps", "--manifest-path", crate / "Cargo.toml")

    def promises(self, binaries: Path, release: Path, released_paths: list[str]) -> Json:
        """The schemas and sample files are those of the `release`, so that both states get the same."""
        self.cargo("doc", "--locked", "--workspace", "--lib", "--no-deps", "--all-features")
        schemas = [*release.glob("schema/*.xsd"), *release.glob("codegen/build/tests/golden/*.xsd")]
        self.document_generated(binaries / "problemkit", sorted(schemas))
        crates = [*self.targets("lib"), "generated"]
        api = Api((self.work / f"target/doc/{crate}.json" for crate in crates), released_paths)

        lines = api.promises()
        lines.update(f"feature {p['name']}/{name}" for p in self.packages() for name in p["features"])
        for name in self.targets("bin"):
            lines.update(commands.flags(binaries / name))
        folders = ("examples", "tests/versions", "tests/cases")
        samples = [file for folder in folders for file in (release / folder).rglob("*.*")]
        lines.update(commands.json_keys(binaries / "problemkit", sorted(samples)))
        return {"lines": sorted(lines), "paths": sorted(api.public_paths())}
