/* What a rule changes: the difference between its two sides, whose nodes its mappings pair. A
 * multi-rule repeats its kernel's graphs, so what it shares with the kernel is left to that. */
#include "frontend/import/henshin/grammar.h"

/* What a rule and the kernels around it already do. */
typedef struct Changes {
    Edges before, after;
    XmiObjects left_nodes;
    const struct Changes *kernel;
} Changes;

bool rule_is_switched_off(const XmlElement *rule, const char *setting)
{
    return xmi_text(rule, setting) && !xmi_flag(rule, setting);
}

/* Edges. */

Edges rule_edges(RuleReading *reading, const XmlElement *graph)
{
    Edges edges = {0};
    const XmiObjects elements = xmi_values(reading->grammar->xmi, graph, "edges");
    for (size_t i = 0; i < elements.count; i++) {
        const Edge edge = rule_edge(reading, elements.items[i]);
        if (!edge.link)
            continue;
        VEC_PUSH(reading->grammar->arena, &edges, edge);
        if (edge.link->opposite)
            VEC_PUSH(reading->grammar->arena, &edges,
                     (Edge){edge.link->opposite, edge.target, edge.source});
    }
    return edges;
}

static bool has_edge(const Edges *edges, Edge wanted)
{
    for (size_t i = 0; i < edges->count; i++)
        if (edges->items[i].link == wanted.link &&
            edges->items[i].source.object == wanted.source.object &&
            edges->items[i].target.object == wanted.target.object)
            return true;
    return false;
}

static bool is_deleted(const RuleReading *reading, const RewriteObject *object)
{
    for (size_t i = 0; i < reading->deleted.count; i++)
        if (reading->deleted.items[i] == object)
            return true;
    return false;
}

/* Deleting an object takes its links away. */
static void change_edges(RuleReading *reading, const Changes *changes)
{
    const Changes *kernel = changes->kernel;
    for (size_t i = 0; i < changes->before.count; i++) {
        const Edge edge = changes->before.items[i];
        if (!has_edge(&changes->after, edge) && !(kernel && has_edge(&kernel->before, edge)) &&
            !is_deleted(reading, edge.source.object) && !is_deleted(reading, edge.target.object))
            rewrite_unlink(reading->rule, edge.source.object, edge.link, edge.target.object);
    }
    for (size_t i = 0; i < changes->after.count; i++) {
        const Edge edge = changes->after.items[i];
        if (!has_edge(&changes->before, edge) && !(kernel && has_edge(&kernel->after, edge)))
            rewrite_link(reading->rule, edge.source.object, edge.link, edge.target.object);
    }
}

/* Nodes. */

static const XmlElement *origin_of(Xmi *xmi, const XmlElement *rule, const char *mappings,
                                   const XmlElement *image)
{
    const XmiObjects all = xmi_values(xmi, rule, mappings);
    for (size_t i = 0; i < all.count; i++)
        if (xmi_value(xmi, all.items[i], "image") == image)
            return xmi_value(xmi, all.items[i], "origin");
    return NULL;
}

/* Whether the node says the same of that attribute. */
static bool repeats(Grammar *grammar, const XmlElement *node, const XmlElement *attribute)
{
    const XmiObjects others = xmi_values(grammar->xmi, node, "attributes");
    for (size_t i = 0; i < others.count; i++)
        if (grammar_field_of(grammar, others.items[i]) == grammar_field_of(grammar, attribute) &&
            string_equal(attribute_text(grammar, others.items[i]),
                         attribute_text(grammar, attribute)))
            return true;
    return false;
}

/* The attributes of a right-hand node that are neither the left-hand side's nor the kernel's. */
static XmiObjects new_attributes(Grammar *grammar, const XmlElement *rule, const XmlElement *node)
{
    XmiObjects changed = {0};
    const XmlElement *left = origin_of(grammar->xmi, rule, "mappings", node);
    const XmlElement *kernel = origin_of(grammar->xmi, rule, "multiMappings", node);
    const XmiObjects attributes = xmi_values(grammar->xmi, node, "attributes");
    for (size_t i = 0; i < attributes.count; i++)
        if (grammar_field_of(grammar, attributes.items[i]) &&
            !repeats(grammar, left, attributes.items[i]) &&
            !repeats(grammar, kernel, attributes.items[i]))
            VEC_PUSH(grammar->arena, &changed, attributes.items[i]);
    return changed;
}

/* The attributes that a right-hand node has on the left only. */
static XmiObjects dropped_attributes(Grammar *grammar, const XmlElement *rule,
                                     const XmlElement *node)
{
    Xmi *xmi = grammar->xmi;
    XmiObjects dropped = {0};
    if (origin_of(xmi, rule, "multiMappings", node))
        return dropped;
    const XmiObjects before = xmi_values(xmi, origin_of(xmi, rule, "mappings", node), "attributes");
    const XmiObjects after = xmi_values(xmi, node, "attributes");
    for (size_t i = 0; i < before.count; i++) {
        const SchemaField *field = grammar_field_of(grammar, before.items[i]);
        bool is_kept = !field;
        for (size_t k = 0; k < after.count; k++)
            is_kept |= grammar_field_of(grammar, after.items[k]) == field;
        if (!is_kept)
            VEC_PUSH(grammar->arena, &dropped, before.items[i]);
    }
    return dropped;
}

static bool is_unsettable(Grammar *grammar, const XmlElement *attribute)
{
    return xmi_flag(xmi_value(grammar->xmi, attribute, "type"), "unsettable");
}

static void unset_attributes(RuleReading *reading, const XmlElement *element,
                             const RewriteObject *object)
{
    Grammar *grammar = reading->grammar;
    const XmiObjects dropped = dropped_attributes(grammar, reading->element, element);
    for (size_t i = 0; i < dropped.count; i++) {
        const SchemaField *field = grammar_field_of(grammar, dropped.items[i]);
        if (is_unsettable(grammar, dropped.items[i]))
            rewrite_field(reading->rule, PART_POST, object, field,
                          schema_blank(&grammar->schema, &reading->translator, field));
        else
            diag_note(grammar->xmi->diag, dropped.items[i]->position,
                      "'%s' is not unsettable, so Henshin may reject this rule; its value is kept",
                      field->label);
    }
}

static void create_node(RuleReading *reading, const XmlElement *element)
{
    const Index class = grammar_class_of(reading->grammar, element);
    if (class == NO_INDEX)
        return;
    const char *name = xmi_name(reading->grammar->xmi, element);
    const RewriteObject *object = rewrite_object(reading->rule, PART_POST, name, class);
    rule_set_node(reading, element, (RuleNode){rewrite_term(object), object});
    if (!rule_bound(reading, name).syntax)
        rule_bind(reading, name, rewrite_term(object));
}

static void set_attributes(RuleReading *reading, const XmlElement *element)
{
    Grammar *grammar = reading->grammar;
    const RewriteObject *object = rule_node(reading, element).object;
    if (!object)
        return;
    const XmiObjects attributes = new_attributes(grammar, reading->element, element);
    for (size_t i = 0; i < attributes.count; i++) {
        const SchemaField *field = grammar_field_of(grammar, attributes.items[i]);
        const Term value = rule_value(reading, attributes.items[i], field);
        if (object->rule != reading->rule)
            diag_note(grammar->xmi->diag, attributes.items[i]->position,
                      "Henshin may ignore what a multi-rule gives to a node of its kernel; here "
                      "'%s' is set",
                      field->label);
        if (value.syntax)
            rewrite_field(reading->rule, PART_POST, object, field, value);
    }
    unset_attributes(reading, element, object);
    if (object->is_created && object->rule == reading->rule)
        rewrite_give_defaults(reading->rule, &reading->translator, object);
}

static void delete_nodes(RuleReading *reading, const Changes *changes,
                         const XmiObjects *right_nodes)
{
    for (size_t i = 0; i < changes->left_nodes.count; i++) {
        const RewriteObject *object = rule_node(reading, changes->left_nodes.items[i]).object;
        bool is_kept = !object || is_deleted(reading, object);
        for (size_t j = 0; j < right_nodes->count; j++)
            is_kept |= rule_node(reading, right_nodes->items[j]).object == object;
        if (is_kept || object->rule != reading->rule)
            continue;
        rewrite_delete(reading->rule, object);
        VEC_PUSH(reading->grammar->arena, &reading->deleted, object);
    }
}

static void read_rule(RuleReading *reading, const Changes *kernel);

static void read_multi_rule(RuleReading *reading, const XmlElement *element, const Changes *kernel)
{
    const char *name = xmi_name(reading->grammar->xmi, element);
    const XmlElement *outer = reading->element;
    const RuleBinding *bindings = reading->bindings;
    reading->rule->position = element->position;
    reading->rule = rewrite_nested(reading->rule, PART_EACH, *name ? name : "multi");
    reading->rule->is_injective = !rule_is_switched_off(element, "injectiveMatching");
    reading->element = element;
    read_rule(reading, kernel);
    reading->element = outer;
    reading->bindings = bindings;
    reading->rule = reading->rule->outer;
}

static void read_rule(RuleReading *reading, const Changes *kernel)
{
    Xmi *xmi = reading->grammar->xmi;
    const XmlElement *left = xmi_value(xmi, reading->element, "lhs");
    const XmlElement *right = xmi_value(xmi, reading->element, "rhs");
    rule_match(reading);
    rule_map_nodes(reading, reading->element, "mappings");
    const XmiObjects right_nodes = xmi_values(xmi, right, "nodes");
    for (size_t i = 0; i < right_nodes.count; i++) {
        reading->rule->position = right_nodes.items[i]->position;
        if (!rule_node(reading, right_nodes.items[i]).object)
            create_node(reading, right_nodes.items[i]);
    }
    for (size_t i = 0; i < right_nodes.count; i++)
        set_attributes(reading, right_nodes.items[i]);
    reading->rule->position = reading->element->position;
    const Changes changes = {rule_edges(reading, left), rule_edges(reading, right),
                             xmi_values(xmi, left, "nodes"), kernel};
    delete_nodes(reading, &changes, &right_nodes);
    rule_forbid_dangling(reading, &changes.before);
    change_edges(reading, &changes);
    XML_FOR_CHILDREN(child, reading->element)
    {
        if (string_equal(child->name, "multiRules"))
            read_multi_rule(reading, child, &changes);
    }
}

Doc *grammar_describe_rule(Grammar *grammar, const XmlElement *element)
{
    RuleReading reading = rule_reading_new(grammar, element);
    reading.rule->is_injective = !rule_is_switched_off(element, "injectiveMatching");
    rule_add_parameters(&reading);
    read_rule(&reading, NULL);
    Doc *operation = rewrite_finish(reading.rule);
    doc_put_unless_empty(operation, "returns", rule_results(&reading));
    return operation;
}

static void survey_attributes(Grammar *grammar, const XmlElement *rule, const XmlElement *node)
{
    const XmiObjects changed = new_attributes(grammar, rule, node);
    for (size_t i = 0; i < changed.count; i++)
        grammar_field_of(grammar, changed.items[i])->is_written = true;
    const XmiObjects dropped = dropped_attributes(grammar, rule, node);
    for (size_t i = 0; i < dropped.count; i++)
        grammar_field_of(grammar, dropped.items[i])->is_written |=
            is_unsettable(grammar, dropped.items[i]);
}

/* An estimate for the start instance: as many as there are candidates for one of its own nodes. */
static size_t match_count(Grammar *grammar, const XmlElement *rule)
{
    Xmi *xmi = grammar->xmi;
    size_t count = 1;
    for (; string_equal(rule->name, "multiRules"); rule = rule->parent) {
        const XmiObjects nodes = xmi_values(xmi, xmi_value(xmi, rule, "lhs"), "nodes");
        for (size_t i = 0; i < nodes.count; i++) {
            const Index class = grammar_class_of(grammar, nodes.items[i]);
            if (class != NO_INDEX && !origin_of(xmi, rule, "multiMappings", nodes.items[i]) &&
                grammar->populations[class].start_count > count)
                count = grammar->populations[class].start_count;
        }
    }
    return count;
}

/* Whether it is an object of its own that has to exist for the top rule to apply. */
static bool is_needed(Xmi *xmi, const XmlElement *top, const XmlElement *node)
{
    const XmlElement *at = node->parent;
    bool is_positive = true;
    for (; at != top && at->parent != top; at = at->parent)
        is_positive ^= xmi_is(at, "Not");
    return is_positive && string_equal(at->name, "lhs") &&
           !origin_of(xmi, node->parent->parent, "mappings", node);
}

static void survey_node(Grammar *grammar, const XmlElement *top, const XmlElement *node,
                        Population *own)
{
    const XmlElement *rule = node->parent->parent;
    const bool is_right = string_equal(node->parent->name, "rhs");
    const Index class = grammar_class_of(grammar, node);
    if (is_right && origin_of(grammar->xmi, rule, "mappings multiMappings", node)) {
        survey_attributes(grammar, rule, node);
    } else if (class != NO_INDEX) {
        const size_t created = is_right ? match_count(grammar, rule) : 0;
        const bool is_matched = !is_right && is_needed(grammar->xmi, top, node);
        for (Index other = 0; other < grammar->classes.count; other++) {
            const bool is_ancestor = schema_is_a(&grammar->schema, class, other);
            own[other].created_count += is_ancestor ? created : 0;
            own[other].matched_count +=
                is_matched && (is_ancestor || schema_is_a(&grammar->schema, other, class));
        }
    }
}

void grammar_survey_rule(Grammar *grammar, const XmlElement *element)
{
    Population *own = ARENA_ARRAY(grammar->arena, Population, grammar->classes.count);
    for (const XmlElement *at = element; at; at = xmi_next(at, element))
        if (string_equal(at->name, "nodes") && at->parent != element)
            survey_node(grammar, element, at, own);
    for (size_t i = 0; i < grammar->classes.count; i++) {
        Population *most = &grammar->populations[i];
        most->created_count = MAX(most->created_count, own[i].created_count);
        most->matched_count = MAX(most->matched_count, own[i].matched_count);
    }
}
