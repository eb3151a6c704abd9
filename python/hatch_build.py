"""Puts the command's Go source into a source archive, and the command into a wheel. GOOS and GOARCH choose its system."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The command needs no C library, so on Linux it runs with any. Go 1.26 needs macOS 12.
PLATFORMS = {
    ("linux", "amd64"): "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}

# For go list: the files of a package, with those that only other systems use, and without its tests.
SOURCES = "".join(
    "{{range ." + kind + "}}{{$.Dir}}/{{.}}\n{{end}}"
    for kind in ("GoFiles", "SFiles", "HFiles", "EmbedFiles", "IgnoredGoFiles", "IgnoredOtherFiles")
)


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if shutil.which("go") is None:
            sys.exit("relight: building this package needs Go 1.26 or later, and there is no go on the PATH")
        root = Path(self.root).resolve()
        self.module = root / "go" if (root / "PKG-INFO").exists() else root.parent
        self.folder = tempfile.TemporaryDirectory()
        if self.target_name == "sdist":
            self.add_source(build_data)
        else:
            self.add_command(build_data)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()

    def go(self, *words: str, **variables: str) -> str:
        environment = os.environ | {"CGO_ENABLED": "0", "PWD": str(self.module)} | variables
        done = subprocess.run(["go", *words], cwd=self.module, env=environment, stdout=subprocess.PIPE, check=False)
        if done.returncode != 0:
            sys.exit(f"relight: go {words[0]} failed, and building this package needs Go 1.26 or later")
        return done.stdout.decode()

    def add_source(self, build_data: dict[str, Any]) -> None:
        names = ["go.mod", "go.sum", "LICENSE", "scripts/licenses.go", *self.go("list", "-f", SOURCES, "./...").splitlines()]
        paths = [self.module / name for name in names if not name.endswith("_test.go")]
        build_data["force_include"] |= {str(path): f"go/{path.relative_to(self.module).as_posix()}" for path in paths}

    def add_command(self, build_data: dict[str, Any]) -> None:
        system, processor, *host = self.go("env", "GOOS", "GOARCH", "GOHOSTOS", "GOHOSTARCH").split()
        if (system, processor) not in PLATFORMS and [system, processor] != host:
            sys.exit(f"relight: a wheel for {system}/{processor} can only be built on such a machine")
        platform = PLATFORMS.get((system, processor), sysconfig.get_platform().replace("-", "_").replace(".", "_"))

        command = Path(self.folder.name, "relight.exe" if system == "windows" else "relight")
        self.go("build", "-trimpath", "-ldflags=-s -w", "-o", str(command), ".")
        licenses = Path(self.folder.name, "THIRD-PARTY-LICENSES")
        licenses.write_bytes(self.go("run", "scripts/licenses.go", system, processor, ".", GOOS=host[0], GOARCH=host[1]).encode())

        for path in (self.module / "LICENSE", licenses):
            build_data["force_include"][str(path)] = f"relight-{self.metadata.version}.dist-info/licenses/{path.name}"
        build_data |= {"shared_scripts": {str(command): command.name}, "pure_python": False, "tag": f"py3-none-{platform}"}
