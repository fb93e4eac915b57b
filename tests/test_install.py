"""The package works once installed, away from this checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from support.paths import ROOT

PARTS = ("engine", "events", "projections", "pyproject.toml", "README.md", "LICENSE")


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **env}, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return str(next(source.glob("dist/*.whl")))


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    who = ("-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), (*who, "commit", "-m", "All")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [as_wheel, as_git_url])
def test_the_demo_runs_from_an_install(tmp_path, packaged):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for part in PARTS:
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, source / part)
    install = ("install", "--no-deps", "--no-build-isolation", "--no-compile", "--target", str(site))
    run(sys.executable, "-m", "pip", *install, packaged(source), cwd=tmp_path)

    def sources(folder):
        files = (file for part in PARTS[:3] for file in (folder / part).rglob("*") if file.is_file())
        # The pytest plugin installs beside the engine, and is run below.
        return {
            file.relative_to(folder)
            for file in files
            if file.suffix != ".pyc" and file.parent.name != "pytest_plugin"
        }

    assert sources(site / "fightlog") == sources(ROOT)
    # With -S no editable install is on the path, though the dependencies are.
    path = os.pathsep.join([str(site), *(folder for folder in sys.path if folder.endswith("-packages"))])
    told = run(sys.executable, "-S", "-m", "fightlog.engine.cli", "demo", cwd=tmp_path, PYTHONPATH=path)
    assert "undo" in told
    assert (tmp_path / "demo.fightlog").exists()

    (tmp_path / "fights").mkdir()
    (tmp_path / "fights" / "alone.fight").write_text("fighter Aiko HP=12\nexpect Aiko.hp 12\n")
    tested = run(sys.executable, "-S", "-m", "pytest", "--fightlog", "fights", cwd=tmp_path, PYTHONPATH=path)
    assert "1 passed" in tested
