/* Reads classes, their attributes and operations, generalizations and associations. Each end of an
 * association becomes a link of the class at the other end, since OCL may navigate either way. */
#include "frontend/import/uml/class_model.h"

typedef struct {
    ClassModel *model;
    Interner end_elements;
    SchemaFields ends;
} Reading;

static Index class_of(const ClassModel *model, const XmlElement *element)
{
    return xmi_find(&model->class_elements, element);
}

Index class_model_find(const ClassModel *model, const char *label)
{
    const Index found = intern_find_string(&model->class_labels, label);
    return found == NO_INDEX ? NO_INDEX : model->labelled_classes.items[found];
}

static void add_class(ClassModel *model, const XmlElement *element)
{
    const char *label = xmi_name(model->xmi, element);
    const Index class =
        schema_add_class(&model->schema, label, element->position, xmi_flag(element, "isAbstract"));
    xmi_intern(model->arena, &model->class_elements, element);
    VEC_PUSH(model->arena, &model->classes, element);
    if (intern_string(model->arena, &model->class_labels, label).is_new)
        VEC_PUSH(model->arena, &model->labelled_classes, class);
}

static void add_generalization(ClassModel *model, const XmlElement *element)
{
    const XmlElement *specific = xmi_value_or_proxy(model->xmi, element, "specific child subtype");
    const Index class = class_of(model, specific ? specific : xmi_container(element));
    if (class == NO_INDEX)
        return;
    const XmlElement *general = xmi_value_or_proxy(model->xmi, element, "general parent supertype");
    SchemaClass *extending = &model->schema.classes.items[class];
    if (class_of(model, general) == NO_INDEX)
        diag_note(model->diag, element->position,
                  "'%s' extends something that is no class of this file; that is left out",
                  extending->label);
    else
        index_vec_add_once(model->arena, &extending->supers, class_of(model, general));
}

/* Models have no reals, and money is the usual one. */
static ChartVariable data_of(ClassModel *model, const XmlElement *typed)
{
    ChartVariable data = uml_variable(model->xmi, typed);
    const char *type = xmi_name(model->xmi, uml_type_of(model->xmi, typed));
    if (primitive_is_real(model->arena, type) && !uml_is_many(model->xmi, typed)) {
        diag_note(model->diag, typed->position, "'%s' is a %s; it is given whole numbers only",
                  data.label, type);
        data.sort = SORT_INTEGER;
    }
    data.sort = data.sort == SORT_UNKNOWN ? SORT_OTHER : data.sort;
    return data;
}

static bool is_required(Xmi *xmi, const XmlElement *end)
{
    const char *lower = uml_property_text(xmi, end, "lowerValue", DIALECT_C).text;
    lower = lower ? lower : xml_attribute(end, "multiplicity");
    return !lower || *lower != '0';
}

/* An end without a name is called after its class, as in OCL. NULL if it does not join classes. */
static SchemaField *add_link(Reading *reading, const XmlElement *end, Index owner)
{
    ClassModel *model = reading->model;
    const Index known = xmi_find(&reading->end_elements, end);
    const Index target = class_of(model, uml_type_of(model->xmi, end));
    if (known != NO_INDEX || owner == NO_INDEX || target == NO_INDEX)
        return known == NO_INDEX ? NULL : reading->ends.items[known];
    const char *label = xmi_name(model->xmi, end);
    if (!*label)
        label = schema_role_name(model->arena, &model->schema.classes.items[target]);
    const SchemaField shape = {.label = label,
                               .position = end->position,
                               .owner = owner,
                               .sort = uml_is_many(model->xmi, end) ? SORT_OBJECTS : SORT_OBJECT,
                               .domain = target,
                               .is_required = is_required(model->xmi, end)};
    SchemaField *link = schema_add_field(&model->schema, shape, NULL);
    xmi_intern(model->arena, &reading->end_elements, end);
    VEC_PUSH(model->arena, &reading->ends, link);
    return link;
}

static void add_attribute(Reading *reading, const XmlElement *element, Index owner)
{
    ClassModel *model = reading->model;
    if (add_link(reading, element, owner))
        return;
    const ChartVariable data = data_of(model, element);
    if (data.sort == SORT_OTHER || !*data.label) {
        diag_note(
            model->diag, element->position,
            "the attribute '%s' is left out: it is not one boolean, number, string or literal",
            data.label);
        return;
    }
    const char *type_name = xmi_name(model->xmi, uml_type_of(model->xmi, element));
    const SchemaField shape = {.label = data.label,
                               .position = element->position,
                               .owner = owner,
                               .sort = data.sort,
                               .type_name =
                                   data.literals.count > 0 && *type_name ? type_name : NULL,
                               .initial = data.initial};
    schema_add_field(&model->schema, shape, &data.literals);
}

static void add_association(Reading *reading, const XmlElement *element)
{
    ClassModel *model = reading->model;
    XmiObjects ends = xmi_values(model->xmi, element, "memberEnd connection");
    if (ends.count < 2)
        ends = xmi_values(model->xmi, element, "ownedEnd");
    if (ends.count != 2) {
        diag_note(model->diag, element->position,
                  "this association is left out: it does not have two ends");
        return;
    }
    SchemaField *links[2];
    for (size_t i = 0; i < 2; i++)
        links[i] = add_link(reading, ends.items[i],
                            class_of(model, uml_type_of(model->xmi, ends.items[1 - i])));
    if (links[0] && links[1] && links[0]->owner == links[1]->domain &&
        links[1]->owner == links[0]->domain) {
        links[0]->opposite = links[1];
        links[1]->opposite = links[0];
    }
}

static ContractParameter read_parameter(ClassModel *model, const XmlElement *element)
{
    const ChartVariable data = data_of(model, element);
    const Index class = class_of(model, uml_type_of(model->xmi, element));
    if (class != NO_INDEX && !uml_is_many(model->xmi, element))
        return (ContractParameter){data.label, element->position, SORT_OBJECT, class};
    for (size_t i = 0; i < data.literals.count; i++)
        intern_string(model->arena, &model->schema.literals, data.literals.items[i]);
    return (ContractParameter){data.label, element->position, data.sort,
                               domain_of_enumeration(&model->schema.domains, &data.literals)};
}

static void add_operation(ClassModel *model, const XmlElement *element, Index class)
{
    Xmi *xmi = model->xmi;
    const char *scope = xmi_text(element, "ownerScope");
    Contract contract = {
        .label = xmi_name(xmi, element),
        .position = element->position,
        .class = class,
        .is_static = xmi_flag(element, "isStatic") || (scope && string_equal(scope, "classifier")),
        .result_class = class_of(model, uml_type_of(xmi, uml_result(xmi, element)))};
    const XmiObjects params = uml_parameters(xmi, element);
    for (size_t i = 0; i < params.count; i++) {
        const ContractParameter param = read_parameter(model, params.items[i]);
        VEC_PUSH(model->arena, &contract.params, param);
    }
    xmi_intern(model->arena, &model->operation_elements, element);
    VEC_PUSH(model->arena, &model->contracts, contract);
}

static void add_features(Reading *reading, Index class)
{
    ClassModel *model = reading->model;
    const XmiObjects attributes = uml_attributes(model->xmi, model->classes.items[class]);
    for (size_t i = 0; i < attributes.count; i++)
        add_attribute(reading, attributes.items[i], class);
    const XmiObjects operations = uml_operations(model->xmi, model->classes.items[class]);
    for (size_t i = 0; i < operations.count; i++)
        add_operation(model, operations.items[i], class);
}

bool class_model_read(ClassModel *model, const XmlElement *root)
{
    Reading reading = {model};
    const size_t error_count = model->diag->error_count;
    for (const XmlElement *at = root; at; at = xmi_next(at, root))
        if (uml_is_class(at))
            add_class(model, at);
    for (Index i = 0; i < model->classes.count; i++)
        add_features(&reading, i);
    for (const XmlElement *at = root; at; at = xmi_next(at, root)) {
        if (xmi_is(at, "Generalization generalization"))
            add_generalization(model, at);
        else if (xmi_is(at, "Association AssociationClass"))
            add_association(&reading, at);
    }
    return schema_inherit(&model->schema, model->diag) && model->diag->error_count == error_count;
}
