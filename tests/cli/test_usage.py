"""What holds for the program as a whole and for every command."""
import re

import pytest
from driver import prestate

COMMANDS = re.findall(r"^  (\w+)  ", prestate("--help").stdout, re.MULTILINE)


def test_version():
    assert re.fullmatch(r"prestate \d+\.\d+\.\d+\n", prestate("--version").stdout)


def test_no_command_is_bad_usage():
    done = prestate(expect=2)
    assert done.stdout == "" and "Usage:" in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"Example:\n  prestate {command} " in prestate(command, "--help").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_misspelt_option_gets_a_suggestion(command):
    assert "did you mean '--time-limit'?" in prestate(command, "--time-limt", 1, expect=2).stderr
