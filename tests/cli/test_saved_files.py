"""Every reader, on its files as people's editors, systems and clipboards leave them."""
import codecs
import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache

import pytest
from driver import prestate, prestate_json
from henshin_files import ECORE, NAMESPACES, START, sides
from xmi_files import arrow, element, machine, region, start, state, typed, uml_text

NO_BREAK = "\u00a0"
XML_ENDINGS = (".uml", ".scxml", ".graphml", ".henshin", ".ecore", ".xmi", ".xml")
COMMENTS = {".yaml": "# {}", ".pict": "# {}", ".pddl": "; {}", ".plan": "; {}", ".ocl": "-- {}",
            ".json": "// {}", ".dot": "// {}", ".tsv": "",
            **dict.fromkeys(XML_ENDINGS, "<!-- {} -->")}

MODEL = """model: door
variables:
  tries: {type: 0..3, initial: 0}
functions:
  half: {value: int(2.5 * 1.2)}
operations:
  öffne:
    requires:
      - tries < half  # as often as that
    ensures: {tries: tries + 1}
"""
SCXML = """<scxml xmlns="http://www.w3.org/2005/07/scxml" name="door">
  <datamodel><data id="tries" expr="0"/></datamodel>
  <state id="Tür">
    <transition event="öffne push" cond="tries &lt; 3"><script>tries = tries + 1;
      beep();</script></transition>
  </state>
</scxml>
"""
DOT = """// a door
digraph door {
  __start0 [shape=none, label=""]
  __start0 -> Shut
  Shut -> Open [label="öffnen / déjà vu"]
  Open -> Shut [label="close / ok"]
}
"""
GRAPHWALKER = """{"models": [{"name": "door", "startElementId": "a", "actions": ["tries = 0;"],
  "vertices": [{"id": "a", "name": "Tür"}],
  "edges": [{"id": "e", "name": "öffne", "sourceVertexId": "a", "targetVertexId": "a",
             "weight": 0.5, "guard": "tries < 3", "actions": ["tries = tries + 1;"]}]}]}
"""
GRAPHML = """<graphml>
  <graph>
    <node id="s"><NodeLabel>Start</NodeLabel></node>
    <node id="a"><NodeLabel>Tür REQTAG: one, two
      INIT: tries = 0;</NodeLabel></node>
    <edge source="s" target="a"><EdgeLabel>begin</EdgeLabel></edge>
    <edge source="a" target="a"><EdgeLabel>öffne [tries &lt; 3] / tries++;</EdgeLabel></edge>
  </graph>
</graphml>
"""
MACHINE = uml_text(machine("door", region(
    start("Tür", "tries = 0"), state("Tür"),
    arrow("Tür", "Tür", "öffne", guard="tries < 3 && isReady()", effect="tries = tries + 1"))))
CLASSES = uml_text(element("packagedElement", "Class", typed("ownedAttribute", "tries", "Integer"),
                           element("ownedOperation", name="öffne"), name="Door"))
OCL = "context Door::öffne()\n  pre: tries < 3\n  post: tries = tries@pre + 1\n"
RULES = (f'<henshin:Module {NAMESPACES} xmlns:henshin="http://www.eclipse.org/emf/2011/Henshin">\n'
         '<imports href="store.ecore#/"/><units xsi:type="henshin:Rule" name="öffne">'
         f'{sides(["i:Item 1"], ["i:Item 2"])}</units></henshin:Module>\n')
DOMAIN = """(define (domain door) (:requirements :typing :action-costs)
  (:types door) (:predicates (open ?d - door)) (:functions (total-cost))
  (:action push :parameters (?d - door) ; any door
    :effect (and (open ?d) (increase (total-cost) 2.0))))
"""
PROBLEM = """(define (problem one) (:domain door) (:objects front back - door)
  (:init (= (total-cost) 0)) (:goal (and (open front) (open back))) (:metric minimize (total-cost)))
"""
PLAN = "0.5: (push front) [1.0]\n1.5: (push back)\n"
PICT = """Tür: oak, glass | pane
Width: 0.5, 1.25, 2
Lock: yes (2), no

IF [Tür] = "glass" THEN [Width] < 1.5 AND
  [Lock] IN {"no"};
"""
ROWS = "Tür\tWidth\tLock\noak\t1.25\tno\n"
CAMPAIGN = """campaign: door
domain: domain.pddl
problem: problem.pddl
limits: {seconds: 20.5}
parameters:
  side: [front, back]
  both: [true, false]
constraints:
  - IF [side] = "front" THEN [both] = "false"
requirements:
  pushed: for each push(?d) eventually open(?d)
"""
TEMPLATE = """(define (problem one) (:domain door) (:objects front back - door)
  (:init) (:goal (and (open {{ side }}) {% if both %} (open front) {% endif %})))
"""
BENCH = """name: Türen
limits: {seconds: 20.5}
planners:
  - {name: ours, command: 'builtin:optimal'}
problems:
  - name: door
    sizes:
      - name: two
        pddl: {domain: domain.pddl, problem: problem.pddl}
"""
BENCH_XML = """<bench name="Türen">
  <limits seconds="20.5"/>
  <planner name="ours" command="builtin:optimal"/>
  <problem name="door"><size name="two"><instance type="pddl">
    <file name="domain"> domain.pddl </file><file name="problem">problem.pddl</file>
  </instance></size></problem>
</bench>
"""
TASK = {"domain.pddl": DOMAIN, "problem.pddl": PROBLEM}


def as_yaml(folder, *words):
    prestate("compile", *words, "--to", "yaml", "-o", folder / "out")
    return (folder / "out" / "model.yaml").read_text(encoding="utf-8").replace(NO_BREAK, " ")


def printed(_, *words):
    return prestate(*words).stdout


def bench_runs(folder, path):
    result = prestate_json("bench", path, "-o", folder / "out")
    return [(run["problem"], run["size"], run["planner"], run["cost"]) for run in result["runs"]]


def campaign_cases(folder, path):
    prestate("campaign", path, "-o", folder / "out")
    return printed(folder, "campaign", path, "--list")


@dataclass
class Sample:
    files: dict
    read: callable
    words: str = ""  # by default, the first file

    def result(self, folder, save=lambda text, ending: text.encode()):
        folder.mkdir(exist_ok=True)
        for name, text in self.files.items():
            (folder / name).write_bytes(save(text, os.path.splitext(name)[1]))
        words = self.words.split() or list(self.files)[:1]
        return self.read(folder, *(folder / w if w in self.files else w for w in words))


SAMPLES = {
    "yaml": Sample({"door.yaml": MODEL}, printed, "graph door.yaml"),
    "scxml": Sample({"door.scxml": SCXML}, as_yaml),
    "graphwalker": Sample({"door.json": GRAPHWALKER}, as_yaml),
    "graphml": Sample({"door.graphml": GRAPHML}, as_yaml),
    "dot": Sample({"door.dot": DOT}, as_yaml),
    "machine": Sample({"door.uml": MACHINE}, as_yaml),
    "classes": Sample({"door.uml": CLASSES, "door.ocl": OCL}, as_yaml),
    "henshin": Sample({"door.henshin": RULES, "store.ecore": ECORE, "start.xmi": START}, as_yaml,
                      "door.henshin --start start.xmi"),
    "pddl": Sample(TASK, printed, "plan domain.pddl problem.pddl"),
    "plan": Sample({**TASK, "door.plan": PLAN}, printed,
                   "validate domain.pddl problem.pddl door.plan"),
    "pict": Sample({"door.pict": PICT, "rows.tsv": ROWS}, printed,
                   "combine door.pict --rows rows.tsv --effort 0"),
    "campaign": Sample({"door.yaml": CAMPAIGN, **TASK, "problem.pddl": TEMPLATE}, campaign_cases),
    "bench": Sample({"door.yaml": BENCH, **TASK}, bench_runs),
    "bench-xml": Sample({"door.xml": BENCH_XML, **TASK}, bench_runs),
}


def with_tabs(text, ending):
    """YAML cannot be indented with them, and in XML's markup and JSON's strings they mean more."""
    if ending == ".yaml":
        return text.replace(": ", ":\t").replace(", ", ",\t").encode()
    if ending in (*XML_ENDINGS, ".json"):
        return re.sub(r"(?m)^ +", "\t", text).encode()
    return text.replace(" ", "\t").encode()


def with_no_break_spaces(text, ending):
    """Everywhere but in XML's markup, ids and lists of them."""
    if ending not in XML_ENDINGS:
        return text.replace(" ", NO_BREAK).encode()
    return re.sub(r'>[^<]*|(cond|event)="[^"]*"', lambda found: found[0].replace(" ", NO_BREAK),
                  text).encode()


def in_latin_1(text, ending):
    declaration = '<?xml version="1.0" encoding="ISO-8859-1"?>\n' * (ending in XML_ENDINGS)
    return (declaration + text + "\n" + COMMENTS[ending].format("déjà vu")).encode("latin-1")


WAYS = {
    "crlf": lambda text, _: text.replace("\n", "\r\n").encode(),
    "cr": lambda text, _: text.replace("\n", "\r").encode(),
    "bom": lambda text, _: text.encode("utf-8-sig"),
    "utf-16": lambda text, _: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text, _: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-32": lambda text, _: text.encode("utf-32"),
    "latin-1": in_latin_1,
    "latin-1-comment": lambda text, ending: (
        text.encode() + b"\n" + COMMENTS[ending].format("déjà vu").encode("latin-1")),
    "no-final-newline": lambda text, _: text.rstrip().encode(),
    "blanks-around": lambda text, _: ("\n" + text.replace("\n", "  \n") + "\n\n").encode(),
    "tabs": with_tabs,
    "no-break-spaces": with_no_break_spaces,
}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return cache(lambda name: SAMPLES[name].result(tmp_path_factory.mktemp("clean")))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", SAMPLES)
def test_the_way_of_saving_makes_no_difference(name, way, clean, tmp_path):
    assert SAMPLES[name].result(tmp_path, WAYS[way]) == clean(name)


@pytest.fixture(scope="module")
def german_locale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"], check=True)
    settings = {"LOCPATH": str(folder), "LC_ALL": "de_DE"}
    shown = subprocess.run(["locale", "decimal_point"], env=os.environ | settings, text=True,
                           capture_output=True)
    assert shown.stdout == ",\n"
    return settings


@pytest.mark.parametrize("name", SAMPLES)
def test_nor_do_odd_paths_and_a_decimal_comma(name, clean, german_locale, tmp_path, monkeypatch):
    expected = clean(name)
    for variable, value in german_locale.items():
        monkeypatch.setenv(variable, value)
    assert SAMPLES[name].result(tmp_path / "José's 100% {new} $files #2") == expected


@pytest.mark.parametrize("name", ["pddl", "plan"])
def test_pddl_and_plans_may_be_in_capitals(name, clean, tmp_path):
    assert SAMPLES[name].result(tmp_path, lambda text, _: text.upper().encode()) == clean(name)


def test_pict_s_constraints_and_rows_may_be_in_another_case(clean, tmp_path):
    def recased(text, ending):
        values, _, constraints = text.partition("\n\n") if ending == ".pict" else ("", "", text)
        swapped = re.sub("[A-Za-z]", lambda letter: letter[0].swapcase(), constraints)
        return f"{values}\n{swapped}".encode()
    assert SAMPLES["pict"].result(tmp_path, recased) == clean("pict")


@pytest.mark.parametrize("name, plain, shared", [
    ("yaml", "{type: 0..3, initial: 0}", "{<<: {type: 0..3, initial: 1}, initial: 0}"),
    ("yaml", "initial: 0}\nfunctions:", "initial: &none 0}\nfunctions:\n  nought: {value: *none}"),
    ("campaign", "  side: [front, back]", "  side: {<<: &sides {values: [front, back]}}"),
    ("bench", "{name: ours, command: 'builtin:optimal'}",
     "{<<: [&ours {command: 'builtin:optimal'}, *ours], name: ours}")])
def test_yaml_may_have_anchors_merge_keys_and_document_marks(name, plain, shared, clean, tmp_path):
    def rewritten(text, ending):
        assert ending != ".yaml" or plain in text
        marked = f"%YAML 1.1\n---\n{text.replace(plain, shared)}...\n---\n"
        return (marked if ending == ".yaml" else text).encode()
    assert SAMPLES[name].result(tmp_path, rewritten) == clean(name)


@pytest.mark.parametrize("name, content, cause", [
    ("door.yaml", MODEL.replace("\n  tries", "\n\ttries").encode(), "not tabs"),
    ("door.yaml", f"```yaml\n{MODEL}```\n".encode(), "Markdown"),
    ("door.yaml", (MODEL + "---\n" + MODEL).encode(), "a second YAML document"),
    ("door.scxml", SCXML.replace("<state ", f"<state{NO_BREAK}").encode(), "no-break space"),
    ("door.scxml", ('\n<?xml version="1.0"?>' + SCXML).encode(), "before '<?xml'"),
    ("door.mdzip", b"PK\3\4\x14\0\0\0", "unpack"),
    ("door.uml", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "git lfs"),
    ("door.uml", b"", "empty")])
def test_what_cannot_be_read_has_its_cause_named(name, content, cause, tmp_path):
    (tmp_path / name).write_bytes(content)
    assert cause in prestate("check", tmp_path / name, expect=2).stderr


def combined(folder, values, encoding, *options, expect=0):
    (folder / "m.pict").write_bytes(f"A: {values}\nB: x\n".encode(encoding))
    return prestate("combine", folder / "m.pict", *options, expect=expect)


@pytest.mark.parametrize("values, encoding", [
    ("красный, зелёный, синий", "KOI8-R"), ("открыта, закрыта", "WINDOWS-1251"),
    ("żółty, błękitny, różowy", "WINDOWS-1250"), ("año, niño", "WINDOWS-1252"),
    ("Åre, Malmö, Tromsø", "WINDOWS-1252"), ("あかい, あおい, みどり", "SHIFT_JIS")])
def test_a_note_names_the_encoding_that_was_taken(values, encoding, tmp_path):
    done = combined(tmp_path, values, encoding)
    assert done.stdout == combined(tmp_path, values, "utf-8").stdout
    assert f"read as {encoding}" in done.stderr and "--encoding" in done.stderr


def test_the_encoding_can_be_named(tmp_path):
    clean = combined(tmp_path, "да, я", "utf-8", "--encoding", "koi8-r")
    done = combined(tmp_path, "да, я", "koi8-r", "--encoding", "koi8-r")
    assert "да" in done.stdout and (done.stdout, done.stderr) == (clean.stdout, clean.stderr)
    assert "m.pict:1:4: warning" in combined(tmp_path, "я", "koi8-r", "--encoding", "ascii").stderr
    assert "'koi9' is" in combined(tmp_path, "a", "ascii", "--encoding=koi9", expect=2).stderr
