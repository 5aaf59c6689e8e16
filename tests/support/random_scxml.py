"""Random SCXML charts. Each block logs a label of its own and cancels a timer of that name, so its
place in the order shows both in an engine's log and in a model's actions."""
import collections
import itertools

EVENTS = ["a", "b", "c", "a.x", "a.x.y", "ab", "r", "s"]
DESCRIPTORS = [*EVENTS, "a", "b", "c", "r", "s", "a.*", "*", "b c", "r s", "done", "done.state"]
Transition = collections.namedtuple("Transition", "source events targets")


class State:
    def __init__(self, tag, name, parent):
        self.tag, self.name, self.parent, self.children = tag, name, parent, []

    def lineage(self):
        return [*self.parent.lineage(), self] if self.parent else [self]

    def descendants(self):
        return [state for child in self.children for state in [child, *child.descendants()]]

    def proper_descendants(self):
        return [state for state in self.descendants() if state.tag != "history"]


def may_coincide(events, others):
    """Whether one event can match both lists of descriptors; an empty list is eventless."""
    def parts(descriptor):
        return descriptor.rstrip(".*") and descriptor.rstrip(".*") + "."
    return events == others or any(parts(a).startswith(parts(b)) or parts(b).startswith(parts(a))
                                   for a in events for b in others)


def qt_orders_differently(early, late):
    """Of transitions that are enabled at once, W3C takes first that of the first leaf, and Qt the
    deepest. `early` stands before `late` in the file."""
    outer, inner = early.source.lineage(), late.source.lineage()
    if len(outer) >= len(inner) or not may_coincide(early.events, late.events):
        return False
    if early.source in inner:
        return (any(state.tag == "parallel" for state in inner[len(outer) - 1:-1])
                and not (early.targets and late.targets))
    return [state for state in outer if state in inner][-1].tag == "parallel"


class Chart:
    def __init__(self, random):
        self.random = random
        self.numbers = itertools.count()
        self.transitions = []
        self.root = State("scxml", None, None)
        self.grow(self.root, 0)
        self.states = self.root.descendants()

    def grow(self, state, depth):
        tags = ["state", "state", "parallel"] if depth < 3 else ["state"]
        chosen = [self.random.choice(tags) for _ in range(self.random.choice([1, 2, 2, 3]))]
        if state.tag != "parallel" and self.random.random() < (0.6 if depth else 0.2):
            chosen.append("final")
        if depth and self.random.random() < 0.25:
            chosen.append("history")
        for tag in chosen:
            child = State(tag, f"S{next(self.numbers)}", state)
            state.children.append(child)
            odds = 0.8 if state.tag == "parallel" else 0.4
            if tag == "parallel" or (tag == "state" and depth < 4 and self.random.random() < odds):
                self.grow(child, depth + 1 + self.random.randrange(2))

    def condition(self):
        other = self.random.choice(self.root.proper_descendants()).name
        return self.random.choice(["x == 0", "x != 1", "x > 1", f"In('{other}')",
                                   f"!In('{other}')"])

    def statement(self):
        """No <send> to #_internal: Qt 5.15 puts that on the external queue."""
        return self.random.choice([
            '<raise event="r"/>', '<raise event="s"/>', '<send event="s"/>', '<send event="r"/>',
            '<send event="b"/><raise event="r"/>',
            '<assign location="x" expr="(x + 1) % 3"/>', '<assign location="x" expr="0"/>'])

    def block(self):
        label = f"m{next(self.numbers)}"
        text = f'<log label="{label}"/><cancel sendid="{label}"/>'
        if self.random.random() < 0.12:
            text += self.statement()
        if self.random.random() < 0.05:
            text += f'<if cond="{self.condition()}">{self.statement()}<else/>{self.block()}</if>'
        return text

    def targets(self, source):
        """Not a history far above the source: W3C's algorithm then enters active states."""
        target = self.random.choice([
            state for state in self.states
            if state.tag != "history" or state.parent not in source.lineage()[:-2]])
        if target.tag == "parallel" and self.random.random() < 0.5:
            regions = [child for child in target.children if child.tag != "history"]
            return " ".join(self.random.choice([region, *region.proper_descendants()]).name
                            for region in regions)
        return target.name

    def transition(self, source):
        events = self.random.choice(DESCRIPTORS).split()
        if source.children and self.random.random() < 0.25:
            events = [f"done.state.{source.name}"]
        elif self.random.random() < 0.04:
            events = []
        finals = [state.name for state in source.parent.children if state.tag == "final"]
        targets = finals[0] if finals and self.random.random() < 0.4 else self.targets(source)
        made = Transition(source, events, "" if events and self.random.random() < 0.2 else targets)
        if any(qt_orders_differently(early, made) for early in self.transitions):
            return ""
        self.transitions.append(made)
        is_sibling_history = any(state.tag == "history" and state.name == targets
                                 for state in source.parent.children)
        attributes = {
            "event": " ".join(events), "target": made.targets,
            "cond": (not events or self.random.random() < 0.25) and self.condition(),
            "type": not is_sibling_history and self.random.random() < 0.25 and "internal"}
        written = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
        return f"<transition{written}>{self.block()}</transition>"

    def default(self, within):
        target = self.random.choice(within.proper_descendants()).name
        return f'<transition target="{target}">{self.block()}</transition>'

    def element(self, state):
        if state.tag == "history":
            return (f'<history id="{state.name}" type="{self.random.choice(["deep", "shallow"])}">'
                    f"{self.default(state.parent)}</history>\n")
        inside = f"<onentry>{self.block()}</onentry><onexit>{self.block()}</onexit>"
        if state.tag == "state" and state.children and self.random.random() < 0.3:
            inside += f"<initial>{self.default(state)}</initial>"
        for _ in range(0 if state.tag == "final" else self.random.randrange(3)):
            inside += "\n" + self.transition(state)
        inside += "\n" + "".join(map(self.element, state.children))
        return f'<{state.tag} id="{state.name}">{inside}</{state.tag}>\n'

    def text(self):
        return ('<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" '
                'datamodel="ecmascript"><datamodel><data id="x" expr="0"/></datamodel>\n'
                + "".join(map(self.element, self.root.children)) + "</scxml>\n")
