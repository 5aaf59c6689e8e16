/* What a call of a rule passes and gets back. Henshin picks any match; a test must say which. So
 * the input parameters are followed by objects, until every node of the left-hand side is fixed: by
 * being passed, by a key attribute, by being the only one of its class, or by a link that only one
 * object can have with a fixed node. */
#include "frontend/import/henshin/grammar.h"

#include "frontend/import/code.h"
#include "frontend/model/value.h"

typedef struct {
    RuleReading *reading;
    Grammar *grammar;
    XmiObjects nodes, edges, parameters;
    Interner fixed;
} Signature;

static bool is_of_kind(const XmlElement *parameter, const char *kinds)
{
    const char *kind = xmi_text(parameter, "kind");
    return word_is_any(kind ? kind : "UNKNOWN", kinds);
}

static bool is_key(const SchemaField *field)
{
    return field && !field->may_repeat && !field->is_written && field->sort != SORT_BOOL;
}

/* Data. */

typedef struct {
    const SchemaField *field; /* one that has it as its whole value */
    bool names_node, is_matched, is_matched_by_key, is_used;
} Usage;

static bool mentions(Arena *arena, const char *text, const char *label)
{
    const Tokens tokens = code_tokens(arena, text ? text : "", DIALECT_JAVASCRIPT);
    for (size_t i = 0; i < tokens.count; i++)
        if (token_is(&tokens.items[i], label))
            return true;
    return false;
}

static Usage usage_of(const Signature *signature, const char *label)
{
    Grammar *grammar = signature->grammar;
    const XmlElement *rule = signature->reading->element;
    Usage usage = {0};
    for (const XmlElement *at = rule; at; at = xmi_next(at, rule)) {
        usage.names_node |=
            string_equal(at->name, "nodes") && string_equal(xmi_name(grammar->xmi, at), label);
        usage.is_used |= mentions(grammar->arena, xml_attribute(at, "conditionText"), label);
        if (!string_equal(at->name, "attributes"))
            continue;
        const XmlElement *graph = at->parent->parent;
        usage.is_used |= string_equal(graph->name, "rhs") &&
                         mentions(grammar->arena, attribute_text(grammar, at), label);
        if (!string_equal(attribute_text(grammar, at), label))
            continue;
        usage.field = grammar_field_of(grammar, at);
        usage.is_matched |= string_equal(graph->name, "lhs");
        usage.is_matched_by_key |=
            string_equal(graph->name, "lhs") && graph->parent == rule && is_key(usage.field);
    }
    usage.names_node &= !usage.field; /* a value that is merely spelt like a node */
    return usage;
}

/* Older files state no kinds. There an input is what the match cannot find, or looks
 * things up by. */
static bool is_input(const XmlElement *parameter, Usage usage)
{
    if (usage.names_node || !is_of_kind(parameter, "UNKNOWN"))
        return !usage.names_node && is_of_kind(parameter, "IN INOUT");
    return usage.is_matched ? usage.is_matched_by_key : usage.is_used;
}

static void add_data_parameter(Signature *signature, const XmlElement *parameter)
{
    Grammar *grammar = signature->grammar;
    Rewrite *rule = signature->reading->rule;
    const char *label = xmi_name(grammar->xmi, parameter);
    const Usage usage = usage_of(signature, label);
    if (!is_input(parameter, usage))
        return;
    StringVec literals = {0};
    const XmlElement *type = xmi_value(grammar->xmi, parameter, "type");
    const SnippetSort sort = usage.field ? usage.field->sort
                             : type      ? ecore_sort(grammar, type, &literals)
                                         : SORT_INTEGER;
    if (sort == SORT_OTHER) {
        diag_note(grammar->xmi->diag, parameter->position,
                  "the parameter '%s' is left out: its values cannot be tracked", label);
        return;
    }
    const Interned known = xmi_intern(grammar->arena, &grammar->parameter_elements, parameter);
    if (known.is_new)
        VEC_PUSH(grammar->arena, &grammar->parameter_domains,
                 domain_of_enumeration(&grammar->schema.domains, &literals));
    const Quantity quantity = {rewrite_fresh_name(rule, label),
                               NULL,
                               parameter->position,
                               sort,
                               grammar->parameter_domains.items[known.index],
                               true};
    domain_mark(grammar->domains, quantity.domain, DOMAIN_ARGUMENT);
    if (!grammar->domains)
        doc_put(rule->parts[PART_PARAMS], quantity.name,
                domain_type(&grammar->schema.domains, &quantity, grammar->xmi->diag));
    rule_bind(signature->reading, label,
              term_name(grammar->arena, quantity.name, sort, quantity.domain));
}

/* Objects. */

static bool is_fixed(const Signature *signature, const XmlElement *node)
{
    return xmi_find(&signature->fixed, node) != NO_INDEX;
}

static bool fix(Signature *signature, const XmlElement *node)
{
    return xmi_intern(signature->grammar->arena, &signature->fixed, node).is_new;
}

static void spread(Signature *signature)
{
    Grammar *grammar = signature->grammar;
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (size_t i = 0; i < signature->edges.count; i++) {
            const XmlElement *edge = signature->edges.items[i];
            const SchemaField *link = grammar_field_of(grammar, edge);
            const XmlElement *source = xmi_value(grammar->xmi, edge, "source");
            const XmlElement *target = xmi_value(grammar->xmi, edge, "target");
            if (link && link->sort == SORT_OBJECT && is_fixed(signature, source))
                has_spread |= fix(signature, target);
            if (link && is_fixed(signature, target) &&
                (link->is_containment || (link->opposite && link->opposite->sort == SORT_OBJECT)))
                has_spread |= fix(signature, source);
        }
    }
}

static bool fixes_itself(const Signature *signature, const XmlElement *node, Index class)
{
    Grammar *grammar = signature->grammar;
    const Population population = grammar->populations[class];
    bool is_fixed = population.start_count <= 1 && population.created_count == 0;
    const XmiObjects attributes = xmi_values(grammar->xmi, node, "attributes");
    for (size_t i = 0; i < attributes.count; i++)
        is_fixed |=
            is_key(grammar_field_of(grammar, attributes.items[i])) &&
            rule_bound(signature->reading, attribute_text(grammar, attributes.items[i])).syntax;
    return is_fixed;
}

/* The order in which nodes are passed: first what the rule's author named, last what others fix. */
typedef enum { RANK_INPUT, RANK_PARAMETER, RANK_SOURCE, RANK_OTHER } Rank;

static Rank rank_of(const Signature *signature, const XmlElement *node)
{
    Grammar *grammar = signature->grammar;
    const char *name = xmi_name(grammar->xmi, node);
    const bool may_be_parameter = *name && !rule_bound(signature->reading, name).syntax;
    for (size_t i = 0; may_be_parameter && i < signature->parameters.count; i++)
        if (string_equal(xmi_name(grammar->xmi, signature->parameters.items[i]), name))
            return is_of_kind(signature->parameters.items[i], "IN INOUT") ? RANK_INPUT
                                                                          : RANK_PARAMETER;
    for (size_t i = 0; i < signature->edges.count; i++) {
        const XmlElement *edge = signature->edges.items[i];
        const SchemaField *link = grammar_field_of(grammar, edge);
        if (link &&
            ((link->sort == SORT_OBJECT && xmi_value(grammar->xmi, edge, "target") == node) ||
             (link->is_containment && xmi_value(grammar->xmi, edge, "source") == node)))
            return RANK_OTHER;
    }
    return RANK_SOURCE;
}

static void pass_nodes(Signature *signature, Rank rank)
{
    Grammar *grammar = signature->grammar;
    for (size_t i = 0; i < signature->nodes.count; i++) {
        const XmlElement *node = signature->nodes.items[i];
        const Index class = grammar_class_of(grammar, node);
        if (class == NO_INDEX)
            continue;
        if (rank == RANK_INPUT && fixes_itself(signature, node, class))
            fix(signature, node);
        if ((rank != RANK_INPUT && is_fixed(signature, node)) || rank_of(signature, node) != rank)
            continue;
        const RewriteObject *object = rewrite_object(signature->reading->rule, PART_PARAMS,
                                                     xmi_name(grammar->xmi, node), class);
        rule_set_node(signature->reading, node, (RuleNode){rewrite_term(object), object});
        fix(signature, node);
        spread(signature);
    }
    spread(signature);
}

void rule_add_parameters(RuleReading *reading)
{
    Xmi *xmi = reading->grammar->xmi;
    const XmlElement *graph = xmi_value(xmi, reading->element, "lhs");
    Signature signature = {reading, reading->grammar, xmi_values(xmi, graph, "nodes"),
                           xmi_values(xmi, graph, "edges"),
                           xmi_values(xmi, reading->element, "parameters")};
    for (size_t i = 0; i < signature.parameters.count; i++)
        add_data_parameter(&signature, signature.parameters.items[i]);
    for (Rank rank = RANK_INPUT; rank <= RANK_OTHER; rank++)
        pass_nodes(&signature, rank);
}

Doc *rule_results(const RuleReading *reading)
{
    Xmi *xmi = reading->grammar->xmi;
    Doc *results = doc_at(doc_map(xmi->arena), reading->element->position);
    const XmiObjects parameters = xmi_values(xmi, reading->element, "parameters");
    for (size_t i = 0; i < parameters.count; i++) {
        const char *label = xmi_name(xmi, parameters.items[i]);
        const Term value = rule_bound(reading, label);
        if (value.syntax && is_of_kind(parameters.items[i], "OUT INOUT") &&
            !doc_get(results, label))
            doc_put(results, label, term_doc(xmi->arena, value, parameters.items[i]->position));
    }
    return results;
}
