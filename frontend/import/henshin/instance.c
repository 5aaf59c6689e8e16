/* Reads the start instance: a tree of objects, each in a containment link of its parent. */
#include "frontend/import/henshin/grammar.h"

#include <math.h>

typedef struct {
    Grammar *grammar;
    Diagnostics *diag;
    Translator translator;
    Rewrite *rule;
    Interner object_elements;
    XmiObjects elements;
    Interner values; /* each attribute with each value that it has had */
} Instance;

static Term resolve_nothing(Translator *self, const Syntax *code)
{
    (void)self, (void)code;
    return NO_TERM;
}

static Index class_called(const Instance *instance, const XmlElement *element)
{
    const Schema *schema = &instance->grammar->schema;
    StringVec labels = {0};
    for (Index i = 0; i < schema->classes.count; i++) {
        if (string_equal(schema->classes.items[i].label, xmi_type(element)))
            return i;
        VEC_PUSH(schema->arena, &labels, schema->classes.items[i].label);
    }
    diag_error(instance->diag, element->position, "the metamodel has no class '%s'",
               xmi_type(element));
    diag_suggest(instance->diag, xmi_type(element), labels.items, labels.count);
    return NO_INDEX;
}

static void add_object(Instance *instance, const XmlElement *element, const SchemaField *container)
{
    Grammar *grammar = instance->grammar;
    const Index class = container && !xml_prefixed_attribute(element, "type")
                            ? container->domain
                            : class_called(instance, element);
    if (class == NO_INDEX)
        return;
    instance->rule->position = element->position;
    rewrite_object(instance->rule, PART_POST, NULL, class);
    xmi_intern(grammar->arena, &instance->object_elements, element);
    VEC_PUSH(grammar->arena, &instance->elements, element);
    for (Index i = 0; i < grammar->id_fields.keys.count; i++)
        if (xmi_text(element, intern_string_at(&grammar->id_fields, i)))
            xmi_identify(grammar->xmi, element,
                         xmi_text(element, intern_string_at(&grammar->id_fields, i)));
    const XmiObjects contents = xmi_contents(grammar->xmi, element);
    for (size_t i = 0; i < contents.count; i++) {
        const SchemaField *field = schema_field(&grammar->schema, class, contents.items[i]->name);
        if (field && field->is_containment)
            add_object(instance, contents.items[i], field);
        else if (!field)
            diag_note(instance->diag, contents.items[i]->position,
                      "'%s' is not in the model, and is left out", contents.items[i]->name);
    }
}

/* A number with a fraction is rounded. Then the attribute is no longer what the system has, so it
 * is hidden from the tests. */
static Term read_number(Instance *instance, SchemaField *field, const char *text, Position at)
{
    double number = 0;
    if (!string_to_real(text, &number) || fabs(number) > INT32_MAX)
        return NO_TERM;
    if (number != round(number)) {
        diag_note(instance->diag, at, "%s is read as %.0f, so tests do not compare '%s'", text,
                  round(number), field->label);
        field->is_hidden = true;
    }
    domain_mark(instance->grammar->domains, field->domain, DOMAIN_MEASURED);
    return term_integer(&instance->translator, (int64_t)round(number));
}

static void read_attribute(Instance *instance, const XmlElement *element,
                           const RewriteObject *object, SchemaField *field)
{
    Grammar *grammar = instance->grammar;
    const char *text = xmi_text(element, field->label);
    const Position at = xmi_text_position(element, field->label);
    const Term value = !text ? schema_blank(&grammar->schema, &instance->translator, field)
                       : field->sort == SORT_BOOL    ? term_truth(xmi_flag(element, field->label))
                       : field->sort == SORT_INTEGER ? read_number(instance, field, text, at)
                                                     : term_symbol(&instance->translator, text);
    if (!term_fits(&instance->translator, field->sort, field->domain, value)) {
        diag_error(instance->diag, at, "'%s' cannot be a value of '%s' in a model", text,
                   field->label);
        diag_hint(instance->diag,
                  "numbers have 32 bits, and strings cannot be true, false or null");
        return;
    }
    rewrite_field(instance->rule, PART_POST, object, field, value);
    const char *key = string_format(grammar->arena, "%u\n%s\n%s", field->owner, field->name,
                                    term_string(grammar->arena, value));
    field->may_repeat |= !intern_string(grammar->arena, &instance->values, key).is_new;
}

static void read_link(Instance *instance, const XmlElement *element, const RewriteObject *object,
                      const SchemaField *link)
{
    Grammar *grammar = instance->grammar;
    const XmiObjects targets = xmi_values(grammar->xmi, element, link->label);
    for (size_t i = 0; i < targets.count; i++) {
        const Index found = xmi_find(&instance->object_elements, targets.items[i]);
        if (found != NO_INDEX) {
            rewrite_link(instance->rule, object, link, instance->rule->objects.items[found]);
        } else {
            diag_error(instance->diag, xmi_text_position(element, link->label),
                       "'%s' leads to something that is no object of this file", link->label);
            diag_hint(instance->diag, "save all objects of the start instance in one file");
        }
    }
}

static void read_object(Instance *instance, const XmlElement *element, const RewriteObject *object)
{
    Grammar *grammar = instance->grammar;
    const SchemaClass *class = &grammar->schema.classes.items[object->class];
    instance->rule->position = element->position;
    for (size_t i = 0; i < class->fields.count; i++) {
        if (schema_field_is_link(class->fields.items[i]))
            read_link(instance, element, object, class->fields.items[i]);
        else
            read_attribute(instance, element, object, class->fields.items[i]);
    }
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const XmlAttribute *given = &element->attributes[i];
        if (!*given->prefix && !schema_field(&grammar->schema, object->class, given->name))
            diag_note(instance->diag, xml_attribute_position(element, given->name),
                      "'%s' is not in the model, and is left out", given->name);
    }
    for (size_t i = 0; grammar->domains && i < class->ancestors.count; i++)
        grammar->populations[class->ancestors.items[i]].start_count++;
}

Doc *grammar_describe_instance(Grammar *grammar, const XmlElement *root)
{
    Instance instance = {
        grammar,
        grammar->xmi->diag,
        {grammar->arena, DIALECT_JAVASCRIPT, grammar->domains, resolve_nothing, true},
        rewrite_new(&grammar->schema, root->position)};
    XmiObjects roots = {0};
    if (string_equal(root->name, "XMI"))
        roots = xmi_contents(grammar->xmi, root);
    else
        VEC_PUSH(grammar->arena, &roots, root);
    for (size_t i = 0; i < roots.count; i++)
        add_object(&instance, roots.items[i], NULL);
    for (size_t i = 0; i < instance.elements.count; i++)
        read_object(&instance, instance.elements.items[i], instance.rule->objects.items[i]);
    return instance.rule->parts[PART_POST];
}
