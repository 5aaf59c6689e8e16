"""Compiles and runs the tests that `generate --emit` wrote into a folder."""
import os
import subprocess
import sys
from pathlib import Path

JARS = ":".join(f"/usr/share/java/{name}.jar" for name in [
    "junit-jupiter-api", "junit-jupiter-engine", "junit-platform-commons", "junit-platform-console",
    "junit-platform-engine", "junit-platform-launcher", "junit-platform-reporting", "opentest4j",
    "apiguardian-api", "picocli"])
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def execute(*words, **options):
    return subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          text=True, errors="replace", timeout=600, **options)


def compile_c(program, *words):
    done = execute("cc", "-std=c11", "-D_XOPEN_SOURCE=700", "-Wall", "-Wextra", "-Wpedantic",
                   "-Werror", "-o", program, *words, "-lm")
    assert done.returncode == 0, done.stdout
    return program


def run_c(folder, *sources, libraries=()):
    """With these sources, or else with the adapter that is in the folder."""
    sources = sources or Path(folder).glob("*_adapter.c")
    return execute(compile_c(folder / "tests", f"-I{folder}", *folder.glob("*_test.c"), *sources,
                             "-lcmocka", *libraries), env={**os.environ, "TMPDIR": str(folder)})


def run_pytest(folder):
    return execute(sys.executable, "-m", "pytest", "-q", "--tb=line", "-rf",
                   "-p", "no:cacheprovider", cwd=folder,
                   env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})


def compile_junit(folder):
    done = execute("javac", *(f"-J{flag}" for flag in QUICK_JVM), "-encoding", "US-ASCII",
                   "-cp", JARS, "-d", folder / "classes", *folder.glob("*.java"))
    assert done.returncode == 0, done.stdout


def run_junit(folder):
    compile_junit(folder)
    return rerun_junit(folder)


def rerun_junit(folder):
    return execute("java", *QUICK_JVM, "-cp", f"{JARS}:{folder / 'classes'}",
                   "org.junit.platform.console.ConsoleLauncher", "--scan-classpath",
                   folder / "classes", "--disable-ansi-colors", "--details=summary",
                   "--fail-if-no-tests")


def run_js(folder):
    return execute("node", "--test", "--test-reporter=spec", *folder.glob("*.test.mjs"))


def server_command(language, folder, name):
    """Once the tests have been built."""
    return {"c": [folder / "tests", "--serve"],
            "pytest": [sys.executable, "-B", folder / f"{name}_serve.py"],
            "junit": ["java", *QUICK_JVM, "-cp", f"{JARS}:{folder / 'classes'}",
                      f"{name.title()}Serve"],
            "js": ["node", folder / f"{name}_serve.cjs"]}[language]


RUNNERS = {"c": run_c, "pytest": run_pytest, "junit": run_junit, "js": run_js}
