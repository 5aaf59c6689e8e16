"""Input files of any size. Each function gives the names and texts of the files for a size."""
import json
from collections.abc import Callable, Iterable, Iterator

Files = dict[str, str]
Maker = Callable[[int], Files]

EVENTS = 20
XMI = ('xmlns:xmi="http://www.omg.org/XMI" '
       'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"')


def lines(parts: Iterable[str]) -> str:
    return "".join(part + "\n" for part in parts)


def arrows(states: int) -> Iterator[tuple[int, int, str, int]]:
    """A number, a source, an event and a target: each state has two, and all can be reached."""
    for number in range(2 * states):
        source = number // 2
        yield number, source, f"e{number % EVENTS}", (number + 1) % states


def yaml_machine(states: int) -> Files:
    return {"model": lines([
        "model: large", "otherwise: undefined", "variables:", "  on: {type: bool, initial: true}",
        "operations:", *(f"  e{event}: {{}}" for event in range(EVENTS)),
        "machine:", "  initial: S0", "  states:", *(f"    S{s}: {{}}" for s in range(states)),
        "  transitions:",
        *(f"    t{n}: {{from: S{source}, event: {event}, when: on, to: S{target}}}"
          for n, source, event, target in arrows(states))])}


def yaml_operations(count: int) -> Files:
    return {"model": lines([
        "model: large", "variables:",
        *(f"  v{n}: {{type: 0..3, initial: 0}}" for n in range(count)),
        "operations:", *(f"  set{n}: {{params: {{to: 0..3}}, requires: v{n} != to,"
                         f" ensures: {{v{n}: to}}}}" for n in range(count))])}


def scxml(states: int) -> Files:
    inside = [""] * states
    for n, source, event, target in arrows(states):
        inside[source] += (f'<transition event="{event}" cond="on &amp;&amp; isReady{n}()"'
                           f' target="S{target}"><script>beep{n}()</script></transition>')
    return {"model": lines([
        '<scxml xmlns="http://www.w3.org/2005/07/scxml">',
        '<datamodel><data id="on" expr="true"/></datamodel>',
        *(f'<state id="S{s}">{inside[s]}</state>' for s in range(states)), "</scxml>"])}


def graphwalker_json(states: int) -> Files:
    return {"model": json.dumps({"models": [{
        "name": "large", "startElementId": "n0", "actions": ["on = true;"],
        "vertices": [{"id": f"n{s}", "name": f"v_{s}"} for s in range(states)],
        "edges": [{"id": f"t{n}", "name": f"e_{n}", "guard": "on", "sourceVertexId": f"n{source}",
                   "targetVertexId": f"n{target}"} for n, source, _, target in arrows(states)]}]},
        indent=1)}


def graphml(states: int) -> Files:
    """All vertices have one name, as names may repeat."""
    return {"model": lines([
        '<graphml><graph><node id="start"><NodeLabel>Start</NodeLabel></node>',
        '<edge source="start" target="n0"><EdgeLabel>begin / on = true;</EdgeLabel></edge>',
        *(f'<node id="n{s}"><NodeLabel>v_page</NodeLabel></node>' for s in range(states)),
        *(f'<edge source="n{source}" target="n{target}"><EdgeLabel>{event} [on]</EdgeLabel></edge>'
          for _, source, event, target in arrows(states)), "</graph></graphml>"])}


def uml(*inside: str) -> str:
    return lines([f'<uml:Model {XMI} xmlns:uml="http://www.omg.org/spec/UML/20131001">', *inside,
                  "</uml:Model>"])


def uml_machine_lines(states: int, prefix: str) -> list[str]:
    """With a tool's own layout data, about 2 kB a state."""
    layout = '<xmi:Extension>' + '<point x="120" y="240"/>' * 11 + "</xmi:Extension>"
    return [
        f'<packagedElement xmi:type="uml:StateMachine" name="{prefix}"><region>',
        f'<subvertex xmi:type="uml:Pseudostate" xmi:id="{prefix}i"/>',
        f'<transition source="{prefix}i" target="{prefix}s0"/>',
        *(f'<subvertex xmi:type="uml:State" xmi:id="{prefix}s{s}" name="S{s}">'
          f'<entry xmi:type="uml:OpaqueBehavior" name="show{s}"/>{layout}</subvertex>'
          for s in range(states)),
        *(f'<transition xmi:type="uml:Transition" xmi:id="{prefix}t{n}" source="{prefix}s{source}"'
          f' target="{prefix}s{target}"><trigger xmi:type="uml:Trigger" event="{event}"/>'
          '<guard xmi:type="uml:Constraint"><specification xmi:type="uml:OpaqueExpression">'
          '<body>n &lt; 3</body></specification></guard><effect xmi:type="uml:OpaqueBehavior">'
          f'<body>n = (n + 1) % 3</body></effect>{layout}</transition>'
          for n, source, event, target in arrows(states)),
        "</region></packagedElement>"]


UML_EVENTS = [f'<packagedElement xmi:type="uml:SignalEvent" xmi:id="e{event}" name="e{event}"/>'
              for event in range(EVENTS)]


def uml_machine(megabytes: int) -> Files:
    return {"model": uml(*UML_EVENTS, *uml_machine_lines(575 * megabytes, "m"))}


def uml_machines(count: int) -> Files:
    return {"model": uml(*UML_EVENTS,
                         *(line for m in range(count) for line in uml_machine_lines(5, f"m{m}")))}


def uml_classes(count: int) -> Files:
    return {
        "model": uml(*(
            f'<packagedElement xmi:type="uml:Class" xmi:id="c{n}" name="C{n}">'
            '<ownedAttribute name="count"><type href="pathmap://types#Integer"/></ownedAttribute>'
            f'<ownedAttribute name="next" type="c{(n + 1) % count}"/>'
            f'<ownedOperation name="add{n}"/></packagedElement>' for n in range(count))),
        "model.ocl": lines(f"context C{n}::add{n}() pre: count < 3 post: count = count@pre + 1"
                           for n in range(count))}


def henshin(rules: int, objects: int) -> Files:
    def side(tag: str, rule: int, size: int) -> str:
        return (f'<{tag}><nodes xmi:id="{tag}{rule}"><type href="store.ecore#//Item"/>'
                f'<attributes value="{size}"><type href="store.ecore#//Item/size"/></attributes>'
                f'</nodes></{tag}>')
    return {
        "store.ecore": lines([
            f'<EPackage {XMI} name="store"><eClassifiers xsi:type="EClass" name="Box">',
            '<eStructuralFeatures xsi:type="EReference" name="items" upperBound="-1"'
            ' eType="#//Item" containment="true"/></eClassifiers>',
            '<eClassifiers xsi:type="EClass" name="Item">',
            '<eStructuralFeatures xsi:type="EAttribute" name="size" eType="urn:ecore#//EInt"/>',
            '<eStructuralFeatures xsi:type="EReference" name="next" eType="#//Item"/>',
            "</eClassifiers></EPackage>"]),
        "start": lines(["<Box>", *(f'<items size="{n % 4}" next="//@items.{(n + 1) % objects}"/>'
                                   for n in range(objects)), "</Box>"]),
        "model": lines([
            f'<Module {XMI} xmlns:henshin="http://www.eclipse.org/emf/2011/Henshin">',
            '<imports href="store.ecore#/"/>',
            *(f'<units xsi:type="henshin:Rule" name="r{n}">{side("lhs", n, n % 4)}'
              f'{side("rhs", n, (n + 1) % 4)}<mappings origin="lhs{n}" image="rhs{n}"/></units>'
              for n in range(rules)), "</Module>"])}


def corridor(steps: int) -> Files:
    """A task whose only plan has that many steps, and the plan."""
    return {
        "domain": "(define (domain corridor) (:predicates (at ?a) (next ?a ?b))\n"
                  " (:action move :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b))\n"
                  "  :effect (and (not (at ?a)) (at ?b))))\n",
        "problem": lines([
            "(define (problem long) (:domain corridor) (:objects",
            *(f"p{n}" for n in range(steps + 1)), ") (:init (at p0)",
            *(f"(next p{n} p{n + 1})" for n in range(steps)), f") (:goal (at p{steps})))"]),
        "plan": lines(f"(move p{n} p{n + 1})" for n in range(steps))}


def pddl_actions(count: int) -> Files:
    """A domain that is ground already, as other tools write them."""
    return {
        "domain": lines([
            "(define (domain ground) (:predicates", *(f"(at{n})" for n in range(count + 1)), ")",
            *(f"(:action move{n} :precondition (at{n}) :effect (and (not (at{n})) (at{n + 1})))"
              for n in range(count)), ")"]),
        "problem": f"(define (problem long) (:domain ground) (:init (at0)) (:goal (at{count})))",
        "plan": lines(f"(move{n})" for n in range(count))}


def pict_parameters(count: int) -> Files:
    return {"model": lines([*(f"P{n}: a, b, c" for n in range(count)),
                            *(f'IF [P{n}] = "a" THEN [P{n + 1}] <> "b";'
                              for n in range(0, count - 1, 2))])}


def pict_rows(count: int) -> Files:
    parameters = range(10)
    return {"model": lines(f"P{p}: a, b, c" for p in parameters),
            "rows": lines(["\t".join(f"P{p}" for p in parameters),
                           *("\t".join("abc"[(n // 3**p + n) % 3] for p in parameters)
                             for n in range(count))])}


def campaign_cases(count: int) -> Files:
    return {"domain": corridor(1)["domain"],
            "problem": "(define (problem p) (:domain corridor) (:objects p{{ n }})"
                       " (:init (at p{{ n }})) (:goal (at p{{ n }})))",
            "model": lines(["campaign: large", "domain: domain", "problem: problem", "suites: []",
                            "parameters: {n: 0..9999}", "cases:",
                            *(f"  case{n}: {{n: {n}}}" for n in range(count))])}


def bench_sizes(count: int) -> Files:
    """Only the first planner has an instance, so one run is made."""
    return {"model": lines([
        "planners:", "  - {name: one, type: rare, command: 'true'}",
        "  - {name: two, type: common, command: 'true'}",
        "problems:", "  - name: many", "    sizes:",
        "      - {name: first, rare: {n: {text: 0}}}",
        *(f"      - {{name: s{n}, common: {{n: {{text: {n}}}}}}}" for n in range(count))])}
