/* What machines and class diagrams read alike, in UML 1 and UML 2: texts, types and features. */
#ifndef FRONTEND_IMPORT_UML_ELEMENTS_H
#define FRONTEND_IMPORT_UML_ELEMENTS_H

#include "frontend/import/chart.h"
#include "frontend/import/xmi.h"

bool uml_is_class(const XmlElement *object);

/* The text of a constraint, a behaviour or a value: its body, or failing that its name. */
Snippet uml_text(Xmi *xmi, const XmlElement *object, SnippetDialect usual);

/* The text of a property whose value is one of those, or is the text itself. */
Snippet uml_property_text(Xmi *xmi, const XmlElement *object, const char *property,
                          SnippetDialect usual);

/* The type of an attribute, a parameter or an association's end. It may be a proxy or NULL. */
const XmlElement *uml_type_of(Xmi *xmi, const XmlElement *typed);

/* An attribute or a parameter as a variable, with its sort, literals and default value. */
ChartVariable uml_variable(Xmi *xmi, const XmlElement *typed);

bool uml_is_many(Xmi *xmi, const XmlElement *typed);

XmiObjects uml_attributes(const Xmi *xmi, const XmlElement *classifier);
XmiObjects uml_operations(const Xmi *xmi, const XmlElement *classifier);

/* The parameters that are passed in. */
XmiObjects uml_parameters(Xmi *xmi, const XmlElement *operation);
const XmlElement *uml_result(Xmi *xmi, const XmlElement *operation);

/* Its direct supertypes, where the classifier names its generalizations itself. */
XmiObjects uml_generals(Xmi *xmi, const XmlElement *classifier);

#endif
