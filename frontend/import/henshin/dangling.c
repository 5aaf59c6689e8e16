/* The dangling condition: a rule that deletes an object applies only if it draws all its edges, or
 * one of its multi-rules does. For each link that could dangle there is a `forbid` of a further
 * edge, and within that, one for each multi-rule that might match this edge. */
#include "frontend/import/henshin/grammar.h"

/* The edges of one link that leave a deleted object, or arrive at it. */
typedef struct {
    const RewriteObject *object;
    const SchemaField *link;
    bool is_outgoing;
} Incidence;

/* That `other` is at the far end of one of these edges. */
static Term is_drawn(RuleReading *reading, const Edges *edges, Incidence at, Term other)
{
    Term drawn = term_truth(false);
    for (size_t i = 0; i < edges->count; i++) {
        const Edge edge = edges->items[i];
        if (edge.link == at.link &&
            (at.is_outgoing ? edge.source : edge.target).object == at.object)
            drawn = term_logic(&reading->translator, SYNTAX_OR, drawn,
                               term_binary(&reading->translator, OP_EQUAL, other,
                                           (at.is_outgoing ? edge.target : edge.source).term));
    }
    return drawn;
}

static bool has_edge_of(Grammar *grammar, const XmlElement *rule, const SchemaField *link)
{
    const XmiObjects edges =
        xmi_values(grammar->xmi, xmi_value(grammar->xmi, rule, "lhs"), "edges");
    for (size_t i = 0; i < edges.count; i++) {
        const SchemaField *drawn = grammar_field_of(grammar, edges.items[i]);
        if (drawn && (drawn == link || drawn->opposite == link))
            return true;
    }
    return false;
}

/* Opens a pattern for each multi-rule from the rule at hand down to this one, whose edges result.
 */
static Edges match_down_to(RuleReading *reading, const XmlElement *multi_rule)
{
    Xmi *xmi = reading->grammar->xmi;
    const bool is_first = multi_rule->parent == reading->element;
    if (!is_first)
        match_down_to(reading, multi_rule->parent);
    reading->rule = rewrite_nested(reading->rule, is_first ? PART_FORBID : PART_EXISTS, "matched");
    reading->rule->is_injective = !rule_is_switched_off(multi_rule, "injectiveMatching");
    reading->element = multi_rule;
    rule_match(reading);
    const Edges edges = rule_edges(reading, xmi_value(xmi, multi_rule, "lhs"));
    rule_forbid_dangling(reading, &edges);
    return edges;
}

static void spare_multi_rules(RuleReading *reading, Rewrite *dangling, Incidence at, Term far)
{
    const RuleReading kernel = *reading;
    if (kernel.dangling_depth == HENSHIN_MAX_DANGLING_DEPTH) {
        if (xml_child(kernel.element, "multiRules"))
            diag_error(kernel.grammar->xmi->diag, kernel.element->position,
                       "multi-rules that delete are nested more than %d deep",
                       HENSHIN_MAX_DANGLING_DEPTH);
        return;
    }
    reading->dangling_depth++;
    for (const XmlElement *multi = kernel.element; multi; multi = xmi_next(multi, kernel.element)) {
        if (multi == kernel.element || !string_equal(multi->name, "multiRules") ||
            !has_edge_of(reading->grammar, multi, at.link))
            continue;
        reading->rule = dangling;
        const Edges edges = match_down_to(reading, multi);
        rewrite_require(reading->rule, is_drawn(reading, &edges, at, far));
        reading->rule = kernel.rule;
        reading->element = kernel.element;
        reading->bindings = kernel.bindings;
    }
    reading->dangling_depth--;
}

static void forbid_other_edges(RuleReading *reading, const Edges *edges, Incidence at)
{
    Translator *translator = &reading->translator;
    const Schema *schema = &reading->grammar->schema;
    Rewrite *dangling = rewrite_nested(
        reading->rule, PART_FORBID,
        string_format(schema->arena, "dangling-%s-%s", at.object->name, at.link->name));
    dangling->is_injective = false;
    const RewriteObject *near = at.object;
    const Index near_class = at.is_outgoing ? at.link->owner : at.link->domain;
    if (!schema_is_a(schema, at.object->class, near_class)) {
        near = rewrite_object(dangling, PART_PRE, NULL, near_class);
        rewrite_require(dangling, term_binary(translator, OP_EQUAL, rewrite_term(near),
                                              rewrite_term(at.object)));
    }
    RewriteObject *far = rewrite_object(dangling, PART_PRE, "other",
                                        at.is_outgoing ? at.link->domain : at.link->owner);
    far->is_shared = true;
    rewrite_field(dangling, PART_PRE, at.is_outgoing ? near : far, at.link,
                  rewrite_term(at.is_outgoing ? far : near));
    rewrite_require(dangling,
                    term_not(translator, is_drawn(reading, edges, at, rewrite_term(far))));
    spare_multi_rules(reading, dangling, at, rewrite_term(far));
}

/* Where one object at most can be at the far end, a drawn edge leaves no room for another. */
static void forbid_edges_of(RuleReading *reading, const Edges *edges, const RewriteObject *object)
{
    const Grammar *grammar = reading->grammar;
    const Term anyone = rewrite_term(object);
    for (size_t i = 0; i < grammar->fields.count; i++) {
        const SchemaField *link = grammar->fields.items[i];
        const Incidence out = {object, link, true};
        const Incidence in = {object, link, false};
        if (!schema_field_is_link(link))
            continue;
        if (schema_overlap(&grammar->schema, object->class, link->owner) &&
            (link->sort == SORT_OBJECTS || is_drawn(reading, edges, out, anyone).is_constant))
            forbid_other_edges(reading, edges, out);
        if (!link->opposite && schema_overlap(&grammar->schema, object->class, link->domain) &&
            (!link->is_containment || is_drawn(reading, edges, in, anyone).is_constant))
            forbid_other_edges(reading, edges, in);
    }
}

static bool is_preserved(Xmi *xmi, const XmlElement *rule, const XmlElement *node)
{
    const XmiObjects mappings = xmi_values(xmi, rule, "mappings");
    for (size_t i = 0; i < mappings.count; i++)
        if (xmi_value(xmi, mappings.items[i], "origin") == node)
            return true;
    return false;
}

void rule_forbid_dangling(RuleReading *reading, const Edges *edges)
{
    Xmi *xmi = reading->grammar->xmi;
    if (rule_is_switched_off(reading->element, "checkDangling"))
        return;
    const XmiObjects nodes = xmi_values(xmi, xmi_value(xmi, reading->element, "lhs"), "nodes");
    for (size_t i = 0; i < nodes.count; i++) {
        const RewriteObject *object = rule_node(reading, nodes.items[i]).object;
        if (object && object->rule == reading->rule &&
            !is_preserved(xmi, reading->element, nodes.items[i]))
            forbid_edges_of(reading, edges, object);
    }
}
