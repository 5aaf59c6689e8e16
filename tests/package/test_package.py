"""Each way of installing gives a program that works away from the checkout."""
import os
import shutil
import subprocess

import pytest
from driver import ROOT, prestate

BUILD = ROOT / os.environ.get("BUILD", "build")
VERSION = prestate("--version").stdout.split()[1]
# The variables of the make that runs these tests must not reach the makes that they start.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if name not in ("BUILD", "MAKEFLAGS", "MFLAGS", "MAKELEVEL")}
QUICKLY = [f"-j{os.cpu_count()}", "CFLAGS=-O0 -Werror"]


def run(*words, cwd):
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT, capture_output=True,
                          text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def check_installed(prefix, tmp_path):
    elsewhere = tmp_path / "a user's földer"
    elsewhere.mkdir()
    program = prefix / "bin" / "prestate"
    (elsewhere / "shop.yaml").write_text(run(program, "init", "contracts", cwd=elsewhere))
    run(program, "generate", "shop.yaml", "--emit", "c", "-o", "tests", cwd=elsewhere)
    assert any(name.endswith(".c") for name in files_in(elsewhere / "tests"))
    run(program, "report", "shop.yaml", "-o", "shop.html", cwd=elsewhere)
    assert "<svg" in (elsewhere / "shop.html").read_text()
    # Its arguments are too wide for tables, so this needs the solver's library.
    run(program, "generate", prefix / "share/doc/prestate/models/bank.yaml", "--cover", "goals",
        cwd=elsewhere)
    assert {"bash-completion/completions/prestate", "doc/prestate/docs/model-language.md",
            "doc/prestate/docs/model.schema.json",
            "doc/prestate/models/hotel.yaml"} <= files_in(prefix / "share")
    assert list((prefix / "share/man/man1").glob("prestate.1*"))


def test_the_debian_package(tmp_path):
    run("make", "deb", f"BUILD={BUILD}", cwd=ROOT)
    package, = BUILD.glob(f"prestate_{VERSION}_*.deb")
    assert "libyaml" in run("dpkg-deb", "--field", package, "Depends", cwd=tmp_path)
    run("apt-get", "--simulate", "install", package, cwd=tmp_path)
    run("dpkg-deb", "--extract", package, "root", cwd=tmp_path)
    check_installed(tmp_path / "root/usr", tmp_path)


def test_the_tarball_with_clang(tmp_path):
    tarball = BUILD / f"prestate-{VERSION}.tar.gz"
    run("make", "dist", f"BUILD={BUILD}", cwd=ROOT)
    first = tarball.read_bytes()
    run("make", "dist", f"BUILD={BUILD}", cwd=ROOT)
    assert tarball.read_bytes() == first
    run("tar", "-xf", tarball, cwd=tmp_path)
    sources, prefix = tmp_path / f"prestate-{VERSION}", tmp_path / "my prefix"
    run("make", "install", "CC=clang", f"PREFIX={prefix}", *QUICKLY, cwd=sources)
    shutil.rmtree(sources)
    check_installed(prefix, tmp_path)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_a_clone_with_gcc(tmp_path):
    run("git", "clone", "--quiet", ROOT.as_uri(), "clone", cwd=tmp_path)
    staging = [f"DESTDIR={tmp_path / 'stage'}", "PREFIX=/opt/tools"]
    run("make", "install", "CC=gcc", *staging, *QUICKLY, cwd=tmp_path / "clone")
    check_installed(tmp_path / "stage/opt/tools", tmp_path)
    run("make", "uninstall", *staging, cwd=tmp_path / "clone")
    assert files_in(tmp_path / "stage") == set()
