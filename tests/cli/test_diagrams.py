"""State diagrams in PlantUML and Mermaid, read and written."""
import pytest
from driver import MODELS, prestate, prestate_json

DOOR = """[*] --> Closed : / opened = 0
Closed --> Open : open [opened < 2] / opened++
Open --> Closed : close
Closed --> [*] : pull down
"""
PLAYER = """[*] --> Off
state "Switched on" as On {
  [*] --> Stopped
  Stopped --> Playing : play
  --
  [*] --> Quiet
  Quiet --> Loud : louder
}
Off --> On : on
On --> Off : off
"""


def write(folder, text, name="d.puml"):
    wrapped = {"puml": f"@startuml\n{text}@enduml\n", "mmd": f"stateDiagram-v2\n{text}"}
    (folder / name).write_text(wrapped.get(name.split(".")[-1], text))
    return folder / name


def last(path, *calls):
    return prestate_json("simulate", path, *calls)["steps"][-1]


def transitions(path):
    suite = prestate_json("generate", path, "--cover", "transitions")
    assert {target["status"] for target in suite["targets"]} == {"covered"}
    return sorted(target["name"].removeprefix("transition ") for target in suite["targets"])


@pytest.mark.parametrize("name, text", [
    ("d.puml", DOOR), ("d.mmd", DOOR),
    ("d.md", f"# Door\n\n```c\nint x;\n```\n\n```mermaid\nstateDiagram\n{DOOR}```\ntext\n"),
    ("d.md", f"```mermaid\npie\n```\n1. item\n   ~~~plantuml\n{DOOR}   ~~~\n"),
    ("d.txt", f"---\ntitle: a\n---\n%%{{init: {{\n}}}}%%\nstateDiagram-v2 %% new\n{DOOR}"),
    ("d.mmd", "direction LR\nclassDef a fill:#fff\nnote left of Open\n x --> y\nend note\n"
     + DOOR.replace(" --> Open :", "-->Open:::a :").replace("<", "#lt;")),
    ("d.puml", "!theme plain\ntitle A --> B\nskinparam state {\n A b\n}\n' x --> y\n/' x\n y '/\n"
     'note "a" as N\nN --> Open\nOpen -[hidden]-> Closed\nOpen : just a remark\n'
     + DOOR.replace("Open --> Closed", "Closed <-- Open").replace("-->", "-[#red]up->")
     .replace("pull down", "<b>pull</b>\\ndown").replace("\n", "\r\n")),
    ("d.puml", DOOR.replace("Open -->", "Open -r>").replace("Closed -->", "Closed -[dashed]>")),
], ids=range(8))
def test_ways_to_write_one_diagram(tmp_path, name, text):
    path = write(tmp_path, text, name)
    assert transitions(path) == ["Closed-open-Open", "Closed-pull down-end", "Open-close-Closed"]
    assert last(path, "open", "close", "open", "close", "open")["state"] == {
        "variables": {"opened": 2}, "active": ["Closed"], "objects": {}}


@pytest.mark.parametrize("name", ["d.puml", "d.mmd"])
def test_regions(tmp_path, name):
    path = write(tmp_path, PLAYER, name)
    assert set(last(path, "on", "play", "louder")["state"]["active"]) >= {"Playing", "Loud"}
    assert set(last(path, "on", "play", "off", "on")["state"]["active"]) >= {"Stopped", "Quiet"}


def test_history_completion_and_behaviours(tmp_path):
    path = write(tmp_path, """[*] --> Work
state Work {
  [*] --> One
  One --> Two : next
  Two --> [*] : finish
}
Work --> Paused : pause
Paused --> Work[H] : resume
Work --> Done
Done : entry / ring()
""")
    assert "Two" in last(path, "next", "pause", "resume")["state"]["active"]
    step = last(path, "next", "finish")
    assert (step["state"]["active"], step["actions"]) == (["Done"], ["ring"])


@pytest.mark.parametrize("history", ["[H]", "[H*]"])
def test_the_history_of_a_state_remembers_all_its_regions(tmp_path, history):
    path = write(tmp_path, f"""[*] --> Off
Off --> On{history} : resume
state On {{
  [*] --> A1
  A1 --> A2 : a
  --
  [*] --> B1
  B1 --> B2 : b
}}
On --> Off : off
""")
    assert {"A1", "B1"} <= set(last(path, "resume")["state"]["active"])
    assert {"A2", "B2"} <= set(last(path, "resume", "a", "b", "off", "resume")["state"]["active"])


def test_every_arrow_of_an_informal_diagram_can_be_taken(tmp_path):
    path = write(tmp_path, """state first <<choice>>
state second <<choice>>
[*] --> 草稿
草稿 --> first : 提交 (on/off)
first --> second : yes
first --> 草稿 : no
second --> Good : no
second --> Bad : yes
Good --> Bad : GET /check
Good --> 草稿 : GET /check
Bad --> Good
Bad --> 草稿
Bad --> Good : buy [stock > 0] / stock--
""", "d.mmd")
    names = transitions(path)
    assert len(names) == 10 and {"Bad-to_Good-Good", "Good-GET /check to Bad-Bad"} < set(names)


def test_each_diagram_and_each_state_that_stands_apart_is_a_machine(tmp_path):
    bell = "state Bell {\n[*] --> Still\nStill --> Rung : ring\n}\n"
    path = write(tmp_path, f"## Door\n```mermaid\nstateDiagram\n{DOOR}{bell}```\n"
                           f"## Player\n```puml\n{PLAYER}```\n", "d.md")
    assert "--machine: Door, Bell, Player" in prestate("simulate", path, expect=2).stderr
    assert last(path, "--machine", "Bell", "ring")["state"]["active"] == ["Rung"]


@pytest.mark.parametrize("name, text, message", [
    ("d.puml", "Ann -> Bob : hello\n", "d.puml:1:1: error: this is a PlantUML sequence diagram"),
    ("d.puml", "class A\nA --> B\n", "PlantUML class diagram"),
    ("d.md", "```mermaid\ngraph TD\nA --> B\n```\n", "2:1: error: this is a Mermaid flowchart"),
    ("d.md", "# Nothing\n", "no PlantUML or Mermaid diagram"),
    ("d.mmd", "[*] --> A\n  A => B\n", "3:3: error: this is no line of a Mermaid state diagram"),
    ("d.mmd", "state A {\n[*] --> B\n", "2:1: error: the '{' of this state is never closed"),
    ("d.mmd", "note left of A\n", "never ended"), ("d.mmd", "", "has no states"),
    ("d.mmd", "".join(f"state S{i} {{\n" for i in range(50)) + "}\n" * 50, "nested more than"),
], ids=range(9))
def test_refusals_name_the_cause(tmp_path, name, text, message):
    assert message in prestate("check", write(tmp_path, text, name), expect=2).stderr


@pytest.mark.parametrize("text", [DOOR, PLAYER, '[*] --> A\nA --> B : a #59; "b" #lt;i#gt; %\n'],
                         ids=range(3))
def test_a_machine_that_is_written_as_mermaid_reads_the_same(tmp_path, text):
    path = write(tmp_path, text, "d.mmd")
    prestate("graph", path, "--view", "machine", "-o", tmp_path / "out.md")
    written = (tmp_path / "out.md").read_text()
    assert written.startswith("```mermaid\nstateDiagram-v2\n") and "<i>" not in written
    assert transitions(tmp_path / "out.md") == transitions(path)


def test_other_views_are_written_as_flowcharts(tmp_path):
    prestate("graph", MODELS / "hotel.yaml", "--view", "classes", "-o", tmp_path / "out.mmd")
    lines = (tmp_path / "out.mmd").read_text().splitlines()
    assert lines[0] == "flowchart TD" and any("<br>Customer<br>id" in line for line in lines)
