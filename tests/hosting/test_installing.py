"""The package outside its checkout. Its dependencies are borrowed, so nothing is downloaded."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from harness.servers import ROOT, free_port, running

NOT_SOURCE = shutil.ignore_patterns(
    ".*", "node_modules", "build", "dist", "*.egg-info", "__pycache__"
)


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", cwd=source)  # by way of the sdist
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.org"
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        run(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_copy_serves_the_page(package, tmp_path, page):
    source = shutil.copytree(ROOT, tmp_path / "source", symlinks=True, ignore=NOT_SOURCE)
    place = tmp_path / "installed"
    venv.create(place, symlinks=True)
    site = next(place.glob("lib/*/site-packages"))
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = "--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed"
    run(place / "bin/python", "-m", "pip", "install", *options, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    where = "import descent_lab.components as c; print(c.__file__)"
    assert Path(run(place / "bin/python", "-c", where, cwd=tmp_path)).is_relative_to(site)
    assert (site / "descent_lab/data/sets/NOTICE.md").exists()
    port = free_port()
    with running(
        [place / "bin/descent-lab", "--no-browser", "--port", port], port, cwd=tmp_path
    ) as server:
        page.url = server.url
        assert page.open("lesson=too-large").verdict == "diverged"
