#include "frontend/import/uml/elements.h"

#include "frontend/import/code.h"
#include "frontend/language/lexer.h"

#include <string.h>

enum { DEEPEST_TEXT = 8 }; /* values hold values, and references can make a ring of them */

bool uml_is_class(const XmlElement *object)
{
    return xmi_is(object, "Class AssociationClass");
}

/* Texts. */

/* Leaves `dialect` as it is if the language is none that we read. */
static bool find_dialect(Arena *arena, const char *name, SnippetDialect *dialect)
{
    const char *language = string_lower(arena, name ? name : "");
    if (string_starts_with(language, "ocl"))
        *dialect = DIALECT_OCL;
    else if (word_is_any(language, "javascript js ecmascript"))
        *dialect = DIALECT_JAVASCRIPT;
    else if (word_is_any(language, "c c++ c# java alf"))
        *dialect = DIALECT_C;
    else
        return false;
    return true;
}

static Snippet snippet_of(Xmi *xmi, const XmlElement *object, const char *property,
                          SnippetDialect usual)
{
    find_dialect(xmi->arena, xmi_text(object, "language"), &usual);
    return (Snippet){xmi_prose(xmi, object, property), xmi_text_position(object, property), usual};
}

static const XmlElement *next_namesake(const XmlElement *element)
{
    const XmlElement *next = element->next;
    while (next && !string_equal(next->name, element->name))
        next = next->next;
    return next;
}

/* Bodies and languages come in pairs that say the same. The first in a known language is taken. */
static Snippet body_of(Xmi *xmi, const XmlElement *object, SnippetDialect usual)
{
    const XmlElement *language = xml_child(object, "language");
    for (const XmlElement *body = xml_child(object, "body"); body && language;
         body = next_namesake(body), language = next_namesake(language)) {
        if (*body->text && find_dialect(xmi->arena, language->text, &usual))
            return (Snippet){body->text, body->position, usual};
    }
    return snippet_of(xmi, object, "body", usual);
}

static Snippet literal_text(Xmi *xmi, const XmlElement *object, SnippetDialect usual)
{
    Snippet snippet = snippet_of(xmi, object, "value", usual);
    if (!snippet.text && xmi_is(object, "LiteralBoolean"))
        snippet.text = "false";
    if (!snippet.text && xmi_is(object, "LiteralInteger LiteralUnlimitedNatural LiteralReal"))
        snippet.text = "0";
    return snippet;
}

static Snippet property_text(Xmi *xmi, const XmlElement *object, const char *property,
                             SnippetDialect usual, unsigned depth);

static Snippet text_within(Xmi *xmi, const XmlElement *object, SnippetDialect usual, unsigned depth)
{
    static const char *const holders[] = {"specification", "expression", "expr",  "script",
                                          "body",          "instance",   "symbol"};
    if (!object || depth > DEEPEST_TEXT)
        return (Snippet){0};
    Snippet snippet = body_of(xmi, object, usual);
    if (snippet_is_empty(&snippet))
        snippet = literal_text(xmi, object, usual);
    for (size_t i = 0; i < COUNT_OF(holders) && snippet_is_empty(&snippet); i++)
        snippet = property_text(xmi, object, holders[i], usual, depth + 1);
    return snippet_is_empty(&snippet) ? snippet_of(xmi, object, "name", usual) : snippet;
}

/* Some tools write the text where the standard wants the id of a value. A constraint's
 * specification is always contained, so there even a plain word is text. */
static Snippet property_text(Xmi *xmi, const XmlElement *object, const char *property,
                             SnippetDialect usual, unsigned depth)
{
    const XmlElement *value = xmi_value_or_proxy(xmi, object, property);
    const char *written = xml_attribute(object, property);
    const bool may_be_id = written && word_is_any(property, "guard effect entry exit doActivity") &&
                           !strpbrk(written, " <>=!(&|+");
    if (value && xmi_is_proxy(value) && written && !may_be_id)
        return snippet_of(xmi, object, property, usual);
    if (value && xmi_is_proxy(value))
        value = xmi_value(xmi, object, property);
    return text_within(xmi, value, usual, depth);
}

Snippet uml_text(Xmi *xmi, const XmlElement *object, SnippetDialect usual)
{
    return text_within(xmi, object, usual, 0);
}

Snippet uml_property_text(Xmi *xmi, const XmlElement *object, const char *property,
                          SnippetDialect usual)
{
    return property_text(xmi, object, property, usual, 0);
}

/* Types. */

const XmlElement *uml_type_of(Xmi *xmi, const XmlElement *typed)
{
    return xmi_value_or_proxy(xmi, typed, "type participant");
}

/* ArgoUML links to its primitive types by ids, in a library that only it has. */
static const char *type_name_of(Xmi *xmi, const XmlElement *type)
{
    const char *name = xmi_name(xmi, type);
    if (!strstr(name, ":11466542d86:-8000:"))
        return name;
    return string_ends_with(name, "87C")   ? "Integer"
           : string_ends_with(name, "87E") ? "String"
           : string_ends_with(name, "880") ? "Boolean"
                                           : name;
}

static StringVec literals_of(Xmi *xmi, const XmlElement *type)
{
    StringVec literals = {0};
    const XmiObjects objects = xmi_values(xmi, type, "ownedLiteral literal");
    for (size_t i = 0; i < objects.count; i++) {
        const char *name = xmi_name(xmi, objects.items[i]);
        VEC_PUSH(xmi->arena, &literals, name);
    }
    return literals;
}

/* A string's default is written with or without quotes. */
static Snippet default_of(Xmi *xmi, const XmlElement *typed, const ChartVariable *variable)
{
    Snippet value = uml_property_text(xmi, typed, "defaultValue", DIALECT_C);
    if (snippet_is_empty(&value))
        value = uml_property_text(xmi, typed, "initialValue", DIALECT_C);
    if (snippet_is_empty(&value))
        value = snippet_of(xmi, typed, "default", DIALECT_C);
    if (variable->sort == SORT_SYMBOL && variable->literals.count == 0 &&
        !snippet_is_empty(&value) && !strpbrk(value.text, "\"'\\(") &&
        !string_equal(value.text, "null"))
        value.text = string_format(xmi->arena, "'%s'", value.text);
    return value;
}

ChartVariable uml_variable(Xmi *xmi, const XmlElement *typed)
{
    const XmlElement *type = uml_type_of(xmi, typed);
    ChartVariable variable = {.label = xmi_name(xmi, typed),
                              .position = typed->position,
                              .literals = literals_of(xmi, type)};
    variable.sort = uml_is_many(xmi, typed)       ? SORT_OTHER
                    : variable.literals.count > 0 ? SORT_SYMBOL
                    : type ? sort_of_primitive(xmi->arena, type_name_of(xmi, type))
                           : SORT_UNKNOWN;
    variable.initial = default_of(xmi, typed, &variable);
    return variable;
}

bool uml_is_many(Xmi *xmi, const XmlElement *typed)
{
    const char *upper = uml_property_text(xmi, typed, "upperValue", DIALECT_C).text;
    const XmlElement *multiplicity = xmi_value_or_proxy(xmi, typed, "multiplicity");
    if (!upper && multiplicity)
        upper = xmi_is_proxy(multiplicity)
                    ? xml_attribute(typed, "multiplicity")
                    : xmi_text(xmi_value(xmi, multiplicity, "range"), "upper");
    if (!upper)
        upper = xmi_text(typed, "upper");
    const char *dot = upper ? strrchr(upper, '.') : NULL;
    return upper && *upper && !word_is_any(dot ? dot + 1 : upper, "0 1");
}

/* Features. */

static XmiObjects contents_that_are(const Xmi *xmi, const XmlElement *classifier, const char *types)
{
    XmiObjects contents = xmi_contents(xmi, classifier);
    size_t kept = 0;
    for (size_t i = 0; i < contents.count; i++)
        if (xmi_is(contents.items[i], types))
            contents.items[kept++] = contents.items[i];
    contents.count = kept;
    return contents;
}

XmiObjects uml_attributes(const Xmi *xmi, const XmlElement *classifier)
{
    return contents_that_are(xmi, classifier, "ownedAttribute Property Attribute");
}

XmiObjects uml_operations(const Xmi *xmi, const XmlElement *classifier)
{
    return contents_that_are(xmi, classifier, "ownedOperation Operation");
}

static const char *direction_of(const XmlElement *parameter)
{
    const char *direction = xmi_text(parameter, "direction");
    direction = direction ? direction : xmi_text(parameter, "kind");
    return direction ? direction : "in";
}

XmiObjects uml_parameters(Xmi *xmi, const XmlElement *operation)
{
    XmiObjects passed = {0};
    const XmiObjects all = xmi_values(xmi, operation, "ownedParameter parameter");
    for (size_t i = 0; i < all.count; i++)
        if (!word_is_any(direction_of(all.items[i]), "return out"))
            VEC_PUSH(xmi->arena, &passed, all.items[i]);
    return passed;
}

const XmlElement *uml_result(Xmi *xmi, const XmlElement *operation)
{
    const XmiObjects all = xmi_values(xmi, operation, "ownedParameter parameter");
    for (size_t i = 0; i < all.count; i++)
        if (string_equal(direction_of(all.items[i]), "return"))
            return all.items[i];
    return NULL;
}

XmiObjects uml_generals(Xmi *xmi, const XmlElement *classifier)
{
    XmiObjects generals = {0};
    const XmiObjects generalizations = xmi_values(xmi, classifier, "generalization");
    for (size_t i = 0; i < generalizations.count; i++) {
        const XmlElement *general =
            xmi_value_or_proxy(xmi, generalizations.items[i], "general parent supertype");
        if (general)
            VEC_PUSH(xmi->arena, &generals, general);
    }
    return generals;
}
