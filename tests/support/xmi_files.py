"""Writes small UML files for the tests. An element's id is its name."""
from xml.sax.saxutils import escape, quoteattr


def element(tag, metaclass=None, *inside, **attributes):
    if metaclass:
        attributes = {"xmi:type": f"uml:{metaclass}", **attributes}
    if "name" in attributes:
        attributes.setdefault("xmi:id", attributes["name"])
    written = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items() if value)
    return f"<{tag}{written}>{''.join(inside)}</{tag}>\n"


def body(tag, text, metaclass="OpaqueBehavior"):
    return element(tag, metaclass, f"<body>{escape(text)}</body>") if text else ""


def constraint(tag, text):
    return element(tag, "Constraint", body("specification", text, "OpaqueExpression")) * bool(text)


def region(*inside):
    return element("region", "Region", *inside)


def state(name, *inside, entry=None, exit=None, **attributes):
    return element("subvertex", "State", body("entry", entry), body("exit", exit), *inside,
                   name=name, **attributes)


def final(name):
    return element("subvertex", "FinalState", name=name)


def pseudo(name, kind, tag="subvertex"):
    return element(tag, "Pseudostate", name=name, kind=kind)


def arrow(source, target, event=None, guard=None, effect=None, inside="", **attributes):
    trigger = element("trigger", "Trigger", **{"name": event, "xmi:id": ""}) if event else ""
    return element("transition", "Transition", trigger, constraint("guard", guard),
                   body("effect", effect), inside, source=source, target=target, **attributes)


def start(target, effect=None):
    return pseudo(f"to {target}".replace(" ", "_"), "initial") + arrow(f"to_{target}", target,
                                                                       effect=effect)


def machine(name, *inside):
    return element("packagedElement", "StateMachine", *inside, name=name)


def typed(tag, name, type_name, *inside, **attributes):
    """A primitive type is linked from the library; any other is an id."""
    if type_name in ("Integer", "Boolean", "String"):
        inside += (f'<type href="pathmap://LIBRARY/Types.uml#{type_name}"/>',)
    else:
        attributes["type"] = type_name
    return element(tag, None, *inside, **{"name": name, "xmi:id": "", **attributes})


def uml_text(*inside):
    return ('<uml:Model xmlns:xmi="http://www.omg.org/spec/XMI/20131001" name="Model"\n'
            ' xmlns:uml="http://www.omg.org/spec/UML/20131001">\n'
            + "".join(inside) + "</uml:Model>\n")


def write_uml(folder, *inside, name="model.uml"):
    path = folder / name
    path.write_text(uml_text(*inside))
    return path
