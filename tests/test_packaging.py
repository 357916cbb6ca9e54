"""The package carries everything: it plays from a wheel or a git URL, outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CHECK = """
import sketchglass, sketchglass_host
from sketchglass_host.drive import KINDS, drive_files
print(sketchglass.__file__, sketchglass_host.__file__, *(sorted(drive_files(k)) for k in KINDS))
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-build-isolation")


def files_under(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def from_wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    """Of the working tree, so that the test sees what is about to be committed."""
    git = ("git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}")
    run("git", "init", "--quiet", folder)
    run(*git, "add", "pyproject.toml", "README.md", "LICENSE", "firmware", "host_tools", cwd=ROOT)
    run(*git, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "test")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_a_demo_runs_from_an_install_outside_the_checkout(tmp_path, source):
    site = tmp_path / "site"
    pip("install", source(tmp_path / "source"), "--target", site)
    assert files_under(ROOT / "host_tools/sketchglass_host") <= files_under(
        site / "sketchglass_host"
    )

    # -S keeps the editable install of the checkout out; the dependencies stay.
    paths = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": paths}}
    installed = run(sys.executable, "-S", "-c", CHECK, **outside).split(" ", 2)
    assert all(path.startswith(str(site)) for path in installed[:2])
    assert installed[2] == run(sys.executable, "-c", CHECK).split(" ", 2)[2]

    demo = ("demo", "glass", "--seed", "2", "--json")
    summary = json.loads(run(sys.executable, "-S", "-m", "sketchglass_host", *demo, **outside))
    assert summary["finished"] and any(summary["guesses"])
