"""The file system's suites against the kernel."""
from driver import MODELS, prestate_json
from emitted import run_c


def covered(suite):
    return {target["name"] for target in suite["targets"] if target["status"] == "covered"}


def green_suite(model, folder):
    suite = prestate_json("generate", model, "--emit", "c", "-o", folder, "--allow-unknown")
    done = run_c(folder, MODELS / "files-large/fs_adapter.c")
    assert f"[  PASSED  ] {len(suite['tests'])} test(s)" in done.stdout, done.stdout
    return suite


def test_the_large_suite_covers_what_the_small_one_does_and_both_pass(tmp_path):
    small_suite = green_suite(MODELS / "files.yaml", tmp_path / "small")
    large_suite = green_suite(MODELS / "files-large.yaml", tmp_path / "large")
    assert small_suite["coverage"]["unknown"] == 0
    assert covered(small_suite) - covered(large_suite) == set()
