"""Writes Henshin rules over boxes that contain items, which may be paired."""

NAMESPACES = ('xmlns:xmi="http://www.omg.org/XMI" '
              'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"')
INT = "ecore:EDataType http://www.eclipse.org/emf/2002/Ecore#//EInt"
ECORE = f"""<ecore:EPackage {NAMESPACES} xmlns:ecore="urn:ecore" name="store" nsURI="urn:store">
  <eClassifiers xsi:type="ecore:EClass" name="Box">
    <eStructuralFeatures xsi:type="ecore:EReference" name="items" upperBound="-1" eType="#//Item"
                         containment="true"/>
  </eClassifiers>
  <eClassifiers xsi:type="ecore:EClass" name="Item">
    <eStructuralFeatures xsi:type="ecore:EAttribute" name="size" unsettable="true" eType="{INT}"/>
    <eStructuralFeatures xsi:type="ecore:EReference" name="next" eType="#//Item"
                         eOpposite="#//Item/last"/>
    <eStructuralFeatures xsi:type="ecore:EReference" name="last" eType="#//Item"
                         eOpposite="#//Item/next"/>
  </eClassifiers>
  <eClassifiers xsi:type="ecore:EClass" name="Tool" eSuperTypes="#//Item"/>
</ecore:EPackage>"""
START = f"""<xmi:XMI {NAMESPACES} xmlns:s="urn:store">
  <s:Box><items size="1" next="/0/@items.1"/><items size="2"/></s:Box>
  <s:Box><items xsi:type="s:Tool" size="3"/></s:Box>
</xmi:XMI>"""


def graph(tag, prefix, parts, inside=""):
    """Parts are 'name:Class', 'name:Class size' or 'source -link-> target'."""
    written = ""
    for words in map(str.split, parts):
        if len(words) == 3:
            link = words[1].strip("->")
            owner = "Box" if link == "items" else "Item"
            written += (f'<edges source="{prefix}{words[0]}" target="{prefix}{words[2]}">'
                        f'<type href="store.ecore#//{owner}/{link}"/></edges>\n')
        else:
            name, metaclass = words[0].split(":")
            sizes = "".join(f'<attributes value="{value}"><type href="store.ecore#//Item/size"/>'
                            "</attributes>" for value in words[1:])
            written += (f'<nodes xmi:id="{prefix}{name}" name="{name}">'
                        f'<type href="store.ecore#//{metaclass}"/>{sizes}</nodes>\n')
    return f"<{tag}>{written}{inside}</{tag}>"


def mappings(tag, origin, image, *graphs):
    shared = set.intersection(*({part.split(":")[0] for part in parts if ":" in part}
                                for parts in graphs))
    return "".join(f'<{tag} origin="{origin}{name}" image="{image}{name}"/>'
                   for name in sorted(shared))


def sides(left, right, formula="", prefix=""):
    return (graph("lhs", prefix + "L", left, formula) + graph("rhs", prefix + "R", right)
            + mappings("mappings", prefix + "L", prefix + "R", left, right))


def multi_rule(kernel, left, right, inside="", prefix="M", outer="", settings=""):
    """`kernel` is the two sides of the rule around it, whose prefix is `outer`."""
    return (f"<multiRules {settings}>{sides(left, right, prefix=prefix)}{inside}"
            + mappings("multiMappings", outer + "L", prefix + "L", kernel[0], left)
            + mappings("multiMappings", outer + "R", prefix + "R", kernel[1], right)
            + "</multiRules>")


def nested(tag, prefix, left, parts):
    return (f'<{tag} xsi:type="henshin:NestedCondition">{graph("conclusion", prefix, parts)}'
            f'{mappings("mappings", "L", prefix, left, parts)}</{tag}>')


def write_rule(folder, inside, settings=""):
    (folder / "store.ecore").write_text(ECORE)
    (folder / "start.xmi").write_text(START)
    (folder / "rules.henshin").write_text(
        f'<henshin:Module {NAMESPACES} xmlns:henshin="http://www.eclipse.org/emf/2011/Henshin">'
        '<imports href="store.ecore#/"/><units xsi:type="henshin:LoopUnit" name="again"/>\n'
        f'<units xsi:type="henshin:Rule" name="act" {settings}>{inside}</units></henshin:Module>')
    return folder / "rules.henshin", "--start", folder / "start.xmi"
