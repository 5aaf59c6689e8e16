"""The manual page and the completion script say what --help says."""
import re
import subprocess

import pytest
from driver import prestate

COMMANDS = re.findall(r"^  ([\w-]+)  ", prestate("--help").stdout, re.MULTILINE)


def options_in_help(command):
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", prestate(command, "--help").stdout, re.MULTILINE)


def offered(*words):
    script = prestate("completion").stdout + """
        COMP_WORDS=(prestate "$@"); COMP_CWORD=$#; _prestate; printf '%s\\n' "${COMPREPLY[@]}" """
    return subprocess.run(["bash", "-c", script, "bash", *words], capture_output=True, text=True,
                          check=True).stdout.split()


def test_the_manual_page_has_every_option_and_formats_without_warnings():
    page = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"], text=True,
                          input=prestate("manual").stdout, capture_output=True, check=True)
    assert page.stderr == ""
    for command in COMMANDS:
        assert f"prestate {command} " in page.stdout
        assert all(option in page.stdout for option in options_in_help(command))


def test_completion_offers_every_command_and_its_options():
    assert offered("") == COMMANDS + ["--help", "--version"]
    for command in COMMANDS:
        assert offered(command, "--") == options_in_help(command)


@pytest.mark.parametrize("words, expected", [
    (["init", "ma"], ["machine"]),
    (["camp"], ["campaign"]),
    (["combine", "--layout", ""], ["text", "json"]),
    (["combine", "--layout", "=", "j"], ["json"]),
    (["combine", "--layout", "="], ["text", "json"]),
    (["combine", "mod"], []),
    (["run", "model.yaml", "--", "server", "--"], []),
])
def test_completion(words, expected):
    assert offered(*words) == expected
