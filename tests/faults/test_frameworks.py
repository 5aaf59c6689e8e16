"""Emitted tests under other people's frameworks: green on a right system, red on a faulty one."""
import os
import re
import shutil
import subprocess

from adapters import ADAPTERS, WALKS, emit_with_adapter
from driver import PRESTATE, ROOT, prestate
from emitted import compile_c, execute
from npm import installed

HANDLES = ADAPTERS / "handles"
NPM_PACKAGES = ["vitest@2.1.9", "jest@29.7.0", "typescript@5.6.3"]


def succeed(*words, **options):
    done = execute(*words, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def check_colours(*words, **options):
    green = succeed(*words, **options)
    red = execute(*words, env={**os.environ, "FAULT": "refusals"}, **options)
    assert red.returncode != 0 and "999" in red.stdout, red.stdout
    return green


def test_cmake_registers_googletest_with_ctest(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
cmake_minimum_required(VERSION 3.18)
project(handles C CXX)
enable_testing()
find_package(Prestate REQUIRED)
prestate_add_tests(handles MODEL {HANDLES}/handles.yaml SOURCES {HANDLES}/handles_adapter.c
                   FRAMEWORK gtest OPTIONS --cover operations)
""")
    succeed("cmake", "-S.", "-Bout", f"-DPrestate_DIR={ROOT}/tools/make",
            f"-DPRESTATE_EXECUTABLE={PRESTATE}", cwd=tmp_path)
    succeed("cmake", "--build", "out", cwd=tmp_path)
    assert "handles.paint" in check_colours("ctest", "--output-on-failure", cwd=tmp_path / "out")


def test_cmake_writes_the_first_adapter_and_then_leaves_it(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
cmake_minimum_required(VERSION 3.18)
project(handles C)
find_package(Prestate REQUIRED)
prestate_add_tests(handles MODEL {HANDLES}/handles.yaml SOURCES handles_adapter.c
                   OPTIONS --cover operations)
""")
    adapter = tmp_path / "handles_adapter.c"
    succeed("cmake", "-S.", "-Bout", f"-DPrestate_DIR={ROOT}/tools/make",
            f"-DPRESTATE_EXECUTABLE={PRESTATE}", cwd=tmp_path)
    assert "not_adapted" in adapter.read_text()
    adapter.write_text("/* mine */")
    succeed("cmake", "out", cwd=tmp_path)
    assert adapter.read_text() == "/* mine */"
    without_headers = ["-UCMOCKA_INCLUDE_DIR", "-DCMAKE_FIND_ROOT_PATH=nowhere",
                       "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    refused = subprocess.run(["cmake", *without_headers, "out"], cwd=tmp_path, capture_output=True)
    assert refused.returncode != 0 and b"libcmocka-dev" in refused.stderr


def test_one_macro_ties_the_tests_to_cpputest(tmp_path):
    emit_with_adapter("handles", "c", tmp_path, *WALKS, "--framework", "none")
    (tmp_path / "mine.cc").write_text("""#include "prestate_cases.h"
#include <CppUTest/CommandLineTestRunner.h>
TEST_GROUP(Model) {};
TEST(Model, conforms) { PRESTATE_RUN_ALL(FAIL); }
int main(int argc, char **argv) { return RUN_ALL_TESTS(argc, argv); }
""")
    objects = [compile_c(source.with_suffix(".o"), "-DPRESTATE_NO_MAIN", "-c", source)
               for source in tmp_path.glob("*.c")]
    succeed("c++", "mine.cc", *objects, "-lCppUTest", cwd=tmp_path)
    check_colours(tmp_path / "a.out")


def test_vitest_jest_and_the_type_declarations(tmp_path):
    (tmp_path / "node_modules").symlink_to(installed("js-frameworks", NPM_PACKAGES))
    (tmp_path / "package.json").write_text("{}")
    programs = tmp_path / "node_modules/.bin"
    for framework in "vitest", "jest":
        prestate("generate", HANDLES / "handles.yaml", "--emit", "js", "--framework", framework,
                 "-o", tmp_path / framework, *WALKS)
    succeed(programs / "tsc", "--allowJs", "--checkJs", "--noEmit", "--strict", "--module",
            "node16", "--skipLibCheck", "vitest/handles_adapter.mjs", cwd=tmp_path)
    shutil.copy(HANDLES / "handles_adapter.mjs", tmp_path / "vitest")
    check_colours(programs / "vitest", "run", "--dir", "vitest", cwd=tmp_path)
    (tmp_path / "jest/handles_adapter.cjs").write_text(
        re.sub(r"import (.*) from (.*);", r"const \1 = require(\2);",
               (HANDLES / "handles_adapter.mjs").read_text())
        .replace("export class", "exports.Adapter = class"))
    check_colours(programs / "jest", "--roots", "jest", cwd=tmp_path)
