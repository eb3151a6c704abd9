"""Looks at the wheel as it is installed. There is no Go on the PATH."""

import importlib.metadata
import subprocess
import sys
from pathlib import Path

PACKAGE = importlib.metadata.distribution("relight")


def test_the_command_is_on_the_path_and_shares_the_version() -> None:
    assert subprocess.check_output(["relight", "--version"], text=True).startswith(f"relight {PACKAGE.version} (go")


def test_the_licences_are_there() -> None:
    assert "MIT" in PACKAGE.read_text("licenses/LICENSE")
    for name in ("Go", "the Go font", "github.com/crillab/gophersat", "github.com/spf13/pflag"):
        assert f"==> {name}\n" in PACKAGE.read_text("licenses/THIRD-PARTY-LICENSES")


def test_a_build_without_go_says_so_in_one_line(tmp_path: Path) -> None:
    build = [sys.executable, "-B", "-m", "hatchling", "build", "--directory", str(tmp_path)]
    done = subprocess.run(build, cwd=Path(__file__).parents[1], capture_output=True, text=True, check=False)
    (line,) = done.stderr.removeprefix("[sdist]\n").splitlines()
    assert done.returncode == 1 and "needs Go 1.26" in line


def test_other_packages_stay_optional() -> None:
    hide = "import sys; sys.modules.update(numpy=None, scipy=None, stim=None, sinter=None); import relight; "
    subprocess.run(
        [sys.executable, "-c", hide + "assert relight.Decoder([[1, 1]], [2, 1]).decode([1]).errors == [1]"], check=True
    )
