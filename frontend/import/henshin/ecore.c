/* Reads Ecore packages into a Schema. A file that a class refers to is read whole. */
#include "frontend/import/henshin/grammar.h"

#include <string.h>

typedef struct {
    Grammar *grammar;
    Interner roots;
} Metamodel;

static void add_file_of(Metamodel *metamodel, const XmlElement *element)
{
    Grammar *grammar = metamodel->grammar;
    if (!element || xmi_is_proxy(element))
        return;
    const XmlElement *root = element;
    while (root->parent)
        root = root->parent;
    if (!xmi_intern(grammar->arena, &metamodel->roots, root).is_new)
        return;
    if (xmi_text(root, "nsURI"))
        xmi_name_file(grammar->xmi, xmi_text(root, "nsURI"), root);
    for (const XmlElement *at = root; at; at = xmi_next(at, root)) {
        if (!xmi_is(at, "EClass"))
            continue;
        xmi_intern(grammar->arena, &grammar->class_elements, at);
        VEC_PUSH(grammar->arena, &grammar->classes, at);
        schema_add_class(&grammar->schema, xmi_name(grammar->xmi, at), at->position,
                         xmi_flag(at, "abstract") || xmi_flag(at, "interface"));
    }
}

static Index class_named_by(Metamodel *metamodel, const XmlElement *type)
{
    add_file_of(metamodel, type);
    return xmi_find(&metamodel->grammar->class_elements, type);
}

SnippetSort ecore_sort(Grammar *grammar, const XmlElement *type, StringVec *literals)
{
    const XmiObjects declared = xmi_values(grammar->xmi, type, "eLiterals");
    for (size_t i = 0; i < declared.count; i++) {
        const char *literal = xmi_text(declared.items[i], "literal");
        literal = literal && *literal ? literal : xmi_name(grammar->xmi, declared.items[i]);
        VEC_PUSH(grammar->arena, literals, literal);
    }
    if (declared.count > 0)
        return SORT_SYMBOL;
    const char *name = xmi_text(type, "instanceClassName");
    name = !name                ? xmi_name(grammar->xmi, type)
           : strrchr(name, '.') ? strrchr(name, '.') + 1
                                : name;
    return primitive_is_real(grammar->arena, name) ? SORT_INTEGER
                                                   : sort_of_primitive(grammar->arena, name);
}

static const XmlElement *type_of(Xmi *xmi, const XmlElement *feature)
{
    const XmlElement *type = xmi_value(xmi, feature, "eType");
    return type ? type : xmi_value(xmi, xmi_value(xmi, feature, "eGenericType"), "eClassifier");
}

static void add_feature(Metamodel *metamodel, const XmlElement *feature, Index owner)
{
    Grammar *grammar = metamodel->grammar;
    const XmlElement *type = type_of(grammar->xmi, feature);
    const char *upper = xmi_text(feature, "upperBound");
    const bool is_many = upper && !string_equal(upper, "1");
    SchemaField shape = {.label = xmi_name(grammar->xmi, feature),
                         .position = feature->position,
                         .owner = owner,
                         .is_containment = xmi_flag(feature, "containment")};
    StringVec literals = {0};
    if (xmi_is(feature, "EReference")) {
        shape.domain = class_named_by(metamodel, type);
        shape.sort = shape.domain == NO_INDEX ? SORT_OTHER : is_many ? SORT_OBJECTS : SORT_OBJECT;
    } else {
        shape.sort = is_many ? SORT_OTHER
                     : type  ? ecore_sort(grammar, type, &literals)
                             : SORT_SYMBOL;
        shape.type_name = literals.count > 0 ? xmi_name(grammar->xmi, type) : NULL;
        shape.initial = (Snippet){xmi_text(feature, "defaultValueLiteral"), feature->position};
    }
    if (shape.sort == SORT_OTHER) {
        diag_note(grammar->xmi->diag, feature->position,
                  "'%s' is left out: models have no type such as it has", shape.label);
        return;
    }
    if (xmi_flag(feature, "iD"))
        intern_string(grammar->arena, &grammar->id_fields, shape.label);
    SchemaField *field = schema_add_field(&grammar->schema, shape, &literals);
    xmi_intern(grammar->arena, &grammar->field_elements, feature);
    VEC_PUSH(grammar->arena, &grammar->fields, field);
}

static void read_class(Metamodel *metamodel, Index class)
{
    Grammar *grammar = metamodel->grammar;
    const XmlElement *element = grammar->classes.items[class];
    const XmiObjects supers = xmi_values(grammar->xmi, element, "eSuperTypes eGenericSuperTypes");
    for (size_t i = 0; i < supers.count; i++) {
        const XmlElement *generic = xmi_value(grammar->xmi, supers.items[i], "eClassifier");
        const Index super = class_named_by(metamodel, generic ? generic : supers.items[i]);
        if (super != NO_INDEX)
            VEC_PUSH(grammar->arena, &grammar->schema.classes.items[class].supers, super);
    }
    const XmiObjects features = xmi_values(grammar->xmi, element, "eStructuralFeatures");
    for (size_t i = 0; i < features.count; i++)
        add_feature(metamodel, features.items[i], class);
}

static SchemaField *field_named_by(const Grammar *grammar, const XmlElement *feature)
{
    const Index found = xmi_find(&grammar->field_elements, feature);
    return found == NO_INDEX ? NULL : grammar->fields.items[found];
}

static void pair_opposites(Grammar *grammar, const XmlElement *class)
{
    const XmiObjects features = xmi_values(grammar->xmi, class, "eStructuralFeatures");
    for (size_t i = 0; i < features.count; i++) {
        SchemaField *link = field_named_by(grammar, features.items[i]);
        SchemaField *opposite =
            field_named_by(grammar, xmi_value(grammar->xmi, features.items[i], "eOpposite"));
        if (link && opposite && schema_field_is_link(link) && schema_field_is_link(opposite)) {
            link->opposite = opposite;
            opposite->opposite = link;
        }
    }
}

bool grammar_read_metamodel(Grammar *grammar, const XmiObjects *packages)
{
    Diagnostics *diag = grammar->xmi->diag;
    const size_t error_count = diag->error_count;
    Metamodel metamodel = {grammar};
    for (size_t i = 0; i < packages->count; i++)
        add_file_of(&metamodel, packages->items[i]);
    for (Index i = 0; i < grammar->classes.count; i++)
        read_class(&metamodel, i);
    for (size_t i = 0; i < grammar->classes.count; i++)
        pair_opposites(grammar, grammar->classes.items[i]);
    grammar->populations = ARENA_ARRAY(grammar->arena, Population, grammar->classes.count);
    return schema_inherit(&grammar->schema, diag) && diag->error_count == error_count;
}

static void report_type(Grammar *grammar, const XmlElement *typed, const XmlElement *type)
{
    if (type && !xmi_require(grammar->xmi, type))
        return;
    diag_error(grammar->xmi->diag, typed->position,
               "the type of this element is missing, or is one that is left out");
    diag_hint(grammar->xmi->diag, "leave its rule out with --skip");
}

Index grammar_class_of(Grammar *grammar, const XmlElement *typed)
{
    const XmlElement *type = xmi_value(grammar->xmi, typed, "type");
    const Index class = xmi_find(&grammar->class_elements, type);
    if (class == NO_INDEX)
        report_type(grammar, typed, type);
    return class;
}

SchemaField *grammar_field_of(Grammar *grammar, const XmlElement *typed)
{
    const XmlElement *type = xmi_value(grammar->xmi, typed, "type");
    SchemaField *field = field_named_by(grammar, type);
    if (field && schema_field_is_link(field) == string_equal(typed->name, "edges"))
        return field;
    report_type(grammar, typed, type);
    return NULL;
}
