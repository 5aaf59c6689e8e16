"""The JSON Schema of the model language is held to the reader."""
import json
import re
from pathlib import Path

import pytest
import yaml
from driver import MODELS, ROOT, prestate
from jsonschema import Draft7Validator

SCHEMA = json.loads((ROOT / "docs" / "model.schema.json").read_text())
VALIDATOR = Draft7Validator(SCHEMA)


class Loader(yaml.CSafeLoader):
    """As editors read YAML: `on` and `no` are text, and so is every key."""

    def construct_mapping(self, node, deep=False):
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


Loader.add_constructor("tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(
    node.value, node.value))


def complaints(text):
    return [(list(error.path), error.message)
            for error in VALIDATOR.iter_errors(yaml.load(text, Loader))]


def titled_parts(part):
    if isinstance(part, dict):
        if "title" in part:
            yield part["title"], part["properties"]
        for inner in part.values():
            yield from titled_parts(inner)


def keys_of_the_reader():
    """By what the reader calls each mapping in its messages."""
    code = "".join(path.read_text() for path in (ROOT / "frontend" / "language").glob("*.[ch]"))
    code = code.replace("\\\n", "")
    for name, words in reversed(re.findall(r"#define (\w+_KEYS) (.*)", code)):
        code = code.replace(name, words)
    code = re.sub(r"\*keys = (WORDS\(.*?\));(.*?), keys\)", r"\2, \1)", code, flags=re.S)
    return {what: set(re.findall(r'"(.*?)"', words)) for what, words
            in re.findall(r'check_keys\(\s*builder,[^;"]*"(.*?)",([^;{]*)', code)}


def test_it_has_the_keys_of_the_reader_and_explains_each():
    Draft7Validator.check_schema(SCHEMA)
    parts = dict(titled_parts(SCHEMA))
    expected = keys_of_the_reader()
    expected["a variable"] |= expected.pop("an input")
    expected["a field"] = expected["a type"] | {"hidden"}
    assert {title: set(keys) for title, keys in parts.items()} == expected
    assert all(key["description"].endswith(".") for keys in parts.values() for key in keys.values())


@pytest.mark.parametrize("path", sorted(MODELS.glob("*.yaml")), ids=lambda path: path.name)
def test_the_examples_are_valid(path):
    assert complaints(path.read_text()) == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("tools/commands/starters/*")),
                         ids=lambda p: p.stem)
def test_a_starter_names_it_and_is_valid(path):
    text = prestate("init", path.stem).stdout
    named = re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
    assert json.loads(Path(named).read_text()) == SCHEMA
    assert complaints(text) == []


@pytest.mark.parametrize("text", [
    "operation: {}",
    "operations: {a: {require: true}}",
    "operations: {a: {cases: {b: {params: {}}}}}",
    "operations: {a: {cost: cheap}}",
    "operations: {a: {forbid: {b: {pre: {}, post: {}}}}}",
    "otherwise: fail",
    "variables: {v: {type: {seq: bool, maximum: 2}}}",
    "machine: {states: {A: {kind: last}}}",
    "machine: {states: {A: {entry: [{call: f}]}}}",
    "machine: {states: {A: {}}, transitions: {t: {to: A}}}"])
def test_it_rejects_what_the_reader_does(text, tmp_path):
    (tmp_path / "model.yaml").write_text(text)
    prestate("check", tmp_path / "model.yaml", expect=2)
    assert complaints(text)
