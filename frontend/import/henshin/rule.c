/* What a rule changes: the difference between its two sides, whose nodes its mappings pair. A
 * multi-rule repeats its kernel's graphs, so what it shares with the kernel is left to that. */
#include "frontend/import/henshin/grammar.h"

typedef VEC(Edge) Edges;

/* What a rule and the kernels around it already do. */
typedef struct Changes {
    Edges before, after;
    XmiObjects left_nodes;
    const struct Changes *kernel;
} Changes;

static bool is_switched_off(const XmlElement *rule, const char *setting)
{
    return xmi_text(rule, setting) && !xmi_flag(rule, setting);
}

/* Edges. */

static Edges read_edges(RuleReading *reading, const XmlElement *graph)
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

/* The dangling condition. */

/* That `other` is at the far end of one of the rule's own edges of this link. */
static Term is_drawn(RuleReading *reading, const Edges *edges, const SchemaField *link,
                     const RewriteObject *object, bool is_outgoing, Term other)
{
    Term drawn = term_truth(false);
    for (size_t i = 0; i < edges->count; i++) {
        const Edge edge = edges->items[i];
        if (edge.link == link && (is_outgoing ? edge.source : edge.target).object == object)
            drawn = term_logic(&reading->translator, SYNTAX_OR, drawn,
                               term_binary(&reading->translator, OP_EQUAL, other,
                                           (is_outgoing ? edge.target : edge.source).term));
    }
    return drawn;
}

/* No edge of this link but the drawn ones leaves the object, or arrives at it. */
static void forbid_other_edges(RuleReading *reading, const Edges *edges, const SchemaField *link,
                               const RewriteObject *object, bool is_outgoing)
{
    Translator *translator = &reading->translator;
    const Schema *schema = &reading->grammar->schema;
    Rewrite *dangling =
        rewrite_nested(reading->rule, PART_FORBID,
                       string_format(schema->arena, "dangling-%s-%s", object->name, link->name));
    dangling->is_injective = false;
    const RewriteObject *near = object;
    const Index near_class = is_outgoing ? link->owner : link->domain;
    if (!schema_is_a(schema, object->class, near_class)) {
        near = rewrite_object(dangling, PART_PRE, NULL, near_class);
        rewrite_require(
            dangling, term_binary(translator, OP_EQUAL, rewrite_term(near), rewrite_term(object)));
    }
    const RewriteObject *far =
        rewrite_object(dangling, PART_PRE, "other", is_outgoing ? link->domain : link->owner);
    rewrite_field(dangling, PART_PRE, is_outgoing ? near : far, link,
                  rewrite_term(is_outgoing ? far : near));
    rewrite_require(dangling, term_not(translator, is_drawn(reading, edges, link, object,
                                                            is_outgoing, rewrite_term(far))));
}

/* Where one object at most can be at the far end, a drawn edge leaves no room for another. */
static void forbid_dangling(RuleReading *reading, const Edges *edges, const RewriteObject *object)
{
    const Grammar *grammar = reading->grammar;
    const Term anyone = rewrite_term(object);
    for (size_t i = 0; i < grammar->fields.count; i++) {
        const SchemaField *link = grammar->fields.items[i];
        if (!schema_field_is_link(link))
            continue;
        if (schema_overlap(&grammar->schema, object->class, link->owner) &&
            (link->sort == SORT_OBJECTS ||
             is_drawn(reading, edges, link, object, true, anyone).is_constant))
            forbid_other_edges(reading, edges, link, object, true);
        if (!link->opposite && schema_overlap(&grammar->schema, object->class, link->domain) &&
            (!link->is_containment ||
             is_drawn(reading, edges, link, object, false, anyone).is_constant))
            forbid_other_edges(reading, edges, link, object, false);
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
        if (value.syntax)
            rewrite_field(reading->rule, PART_POST, object, field, value);
    }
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
        if (!is_switched_off(reading->element, "checkDangling"))
            forbid_dangling(reading, &changes->before, object);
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
    reading->rule->is_injective = !is_switched_off(element, "injectiveMatching");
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
    const Changes changes = {read_edges(reading, left), read_edges(reading, right),
                             xmi_values(xmi, left, "nodes"), kernel};
    delete_nodes(reading, &changes, &right_nodes);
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
    reading.rule->is_injective = !is_switched_off(element, "injectiveMatching");
    rule_add_parameters(&reading);
    read_rule(&reading, NULL);
    Doc *operation = rewrite_finish(reading.rule);
    doc_put_unless_empty(operation, "returns", rule_results(&reading));
    return operation;
}

static void survey_node(Grammar *grammar, const XmlElement *rule, const XmlElement *node,
                        size_t *created)
{
    const Index class = grammar_class_of(grammar, node);
    if (origin_of(grammar->xmi, rule, "mappings multiMappings", node)) {
        const XmiObjects attributes = new_attributes(grammar, rule, node);
        for (size_t i = 0; i < attributes.count; i++)
            grammar_field_of(grammar, attributes.items[i])->is_written = true;
    } else if (class != NO_INDEX) {
        const IndexVec *ancestors = &grammar->schema.classes.items[class].ancestors;
        for (size_t i = 0; i < ancestors->count; i++) {
            Population *population = &grammar->populations[ancestors->items[i]];
            if (++created[ancestors->items[i]] > population->created_count)
                population->created_count++;
        }
    }
}

void grammar_survey_rule(Grammar *grammar, const XmlElement *element)
{
    size_t *created = ARENA_ARRAY(grammar->arena, size_t, grammar->classes.count);
    for (const XmlElement *at = element; at; at = xmi_next(at, element))
        if (string_equal(at->name, "nodes") && string_equal(at->parent->name, "rhs"))
            survey_node(grammar, at->parent->parent, at, created);
}
