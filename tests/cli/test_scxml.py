"""A transition of an SCXML file that matches several events counts as one."""
import pytest
from driver import prestate, prestate_json

COVERED = {
    "a wildcard behind a name": """
        <state id="a"><transition event="coin" target="b"/><transition event="*" target="b"/>
        </state><state id="b"><transition event="push" target="a"/></state>""",
    "a prefix behind a longer name": """
        <state id="a"><transition event="key.up" target="b"/><transition event="key" target="b"/>
        </state><state id="b"><transition event="key.down" target="a"/></state>""",
    "a wildcard around states that take an event": """
        <state id="p"><transition event="*" target="b"/>
        <state id="a"><transition event="coin" target="a"/></state></state>
        <state id="b"><transition event="push" target="a"/></state>""",
    "a wildcard that no completion meets": """
        <state id="a"><transition event="*" target="p"/></state>
        <state id="p"><transition event="done.state.p" target="a"/>
        <state id="b"><transition event="push" target="f"/></state><final id="f"/></state>""",
}


def write(folder, inside):
    path = folder / "chart.scxml"
    path.write_text(f'<scxml xmlns="http://www.w3.org/2005/07/scxml">{inside}</scxml>')
    return path


@pytest.mark.parametrize("name", COVERED)
def test_each_transition_fires(name, tmp_path):
    chart = write(tmp_path, COVERED[name])
    prestate("compile", chart, "--to", "yaml", "-o", tmp_path)
    for model in chart, tmp_path / "model.yaml":
        assert prestate_json("check", model)["findings"] == []
        prestate("generate", model, "--fail-under", 100)
    prestate("generate", chart, "--fail-under", 100, "--style", "tour")


def test_one_that_no_event_fires_is_reported_once(tmp_path):
    chart = write(tmp_path, """<state id="p"><transition event="x y" target="a"/>
                               <state id="a"><transition event="*" target="a"/></state></state>""")
    assert [finding["message"] for finding in prestate_json("check", chart)["findings"]] == [
        "the transition 'p-x,y-a' is unreachable"]
    prestate("generate", chart, "--fail-under", 100, expect=1)
