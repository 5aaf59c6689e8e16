/* The left-hand side of a rule: its graph, its application conditions and its JavaScript.
 *
 * An attribute whose value is a parameter that has none yet binds it; any other is a condition.
 * Formulas need only `forbid` and `exists`, since those nest: `a or b` forbids that both fail. */
#include "frontend/import/henshin/grammar.h"

#include "frontend/import/code.h"

/* Names. */

void rule_bind(RuleReading *reading, const char *label, Term term)
{
    const RuleBinding binding = {label, term, reading->bindings};
    reading->bindings = ARENA_COPY(reading->grammar->arena, RuleBinding, &binding, 1);
}

Term rule_bound(const RuleReading *reading, const char *label)
{
    const RuleBinding *binding = reading->bindings;
    while (binding && !string_equal(binding->label, label))
        binding = binding->outer;
    return binding ? binding->term : NO_TERM;
}

static bool is_unbound_parameter(const RuleReading *reading, const char *label)
{
    return string_vec_find(&reading->labels, label) != NO_INDEX &&
           !rule_bound(reading, label).syntax;
}

void rule_set_node(RuleReading *reading, const XmlElement *element, RuleNode node)
{
    const Interned interned = xmi_intern(reading->grammar->arena, &reading->node_elements, element);
    if (interned.is_new)
        VEC_PUSH(reading->grammar->arena, &reading->nodes, node);
    reading->nodes.items[interned.index] = node;
}

RuleNode rule_node(const RuleReading *reading, const XmlElement *element)
{
    const Index found = xmi_find(&reading->node_elements, element);
    return found == NO_INDEX ? (RuleNode){0} : reading->nodes.items[found];
}

void rule_map_nodes(RuleReading *reading, const XmlElement *owner, const char *property)
{
    Xmi *xmi = reading->grammar->xmi;
    const XmiObjects mappings = xmi_values(xmi, owner, property);
    for (size_t i = 0; i < mappings.count; i++) {
        const RuleNode origin = rule_node(reading, xmi_value(xmi, mappings.items[i], "origin"));
        if (origin.term.syntax)
            rule_set_node(reading, xmi_value(xmi, mappings.items[i], "image"), origin);
    }
}

/* A graph may be read more than once, and its nodes are then other objects. */
static void forget_nodes(RuleReading *reading, const XmlElement *graph)
{
    const XmiObjects nodes = xmi_values(reading->grammar->xmi, graph, "nodes");
    for (size_t i = 0; i < nodes.count; i++)
        rule_set_node(reading, nodes.items[i], (RuleNode){0});
}

/* Expressions. */

const char *attribute_text(const Grammar *grammar, const XmlElement *attribute)
{
    const char *text = xmi_text(attribute, "value");
    return string_trim(grammar->arena, text ? text : "");
}

static Term translate_text(RuleReading *reading, const XmlElement *element, const char *property,
                           const SchemaField *place)
{
    Translator *translator = &reading->translator;
    const Snippet snippet = {xmi_text(element, property), xmi_text_position(element, property),
                             DIALECT_JAVASCRIPT};
    const Syntax *code = code_read_expression(translator->arena, &snippet);
    translator->obstacle = NULL;
    const Term term = !code   ? NO_TERM
                      : place ? term_translate(translator, code)
                              : term_condition(translator, code);
    if (term.syntax && (!place || term_fits(translator, place->sort, place->domain, term)))
        return term;
    Diagnostics *diag = reading->grammar->xmi->diag;
    if (term.syntax)
        diag_error(diag, snippet.position, "'%s' is not of this attribute's type", snippet.text);
    else
        diag_error(diag, snippet.position, "'%s' has no translation",
                   translator->obstacle ? syntax_text(translator->arena, translator->obstacle)
                   : snippet.text       ? snippet.text
                                        : "");
    diag_hint(diag, "use parameters that have a value, whole numbers, strings and operators, "
                    "or leave the rule out with --skip");
    return NO_TERM;
}

Term rule_value(RuleReading *reading, const XmlElement *attribute, const SchemaField *field)
{
    return translate_text(reading, attribute, "value", field);
}

/* Patterns. */

static void require(RuleReading *reading, Term condition)
{
    if (condition.syntax && reading->matches)
        reading->matches->filter =
            term_logic(&reading->translator, SYNTAX_AND, reading->matches->filter, condition);
    else if (condition.syntax)
        rewrite_require(reading->rule, condition);
}

static Term compare(RuleReading *reading, ExprOperator op, Term left, Term right)
{
    return term_binary(&reading->translator, op, left, right);
}

static void expect(RuleReading *reading, RuleNode node, const SchemaField *field, Term value)
{
    const Term held = schema_read(&reading->grammar->schema, node.term, field);
    const SyntaxKind kind = value.syntax->kind;
    const bool is_plain = kind <= SYNTAX_CALL && value.number >= 0;
    if (!reading->matches && (schema_field_is_link(field) || is_plain))
        rewrite_field(reading->rule, PART_PRE, node.object, field, value);
    else if (field->sort == SORT_OBJECTS)
        require(reading, term_binary(&reading->translator, OP_IN, value, held));
    else
        require(reading, compare(reading, OP_EQUAL, held, value));
}

static RuleNode add_iterator(RuleReading *reading, Index class, const XmiObjects *siblings)
{
    const Schema *schema = &reading->grammar->schema;
    const RuleNode node = {
        term_name(schema->arena, rewrite_fresh_name(reading->rule, "x"), SORT_OBJECT, class)};
    const TermLoop loop = {node.term, schema_extent(schema, class), term_truth(true),
                           reading->matches->loop};
    reading->matches->loop = ARENA_COPY(schema->arena, TermLoop, &loop, 1);
    for (size_t i = 0; reading->rule->is_injective && i < siblings->count; i++) {
        const Term other = rule_node(reading, siblings->items[i]).term;
        if (other.syntax && schema_overlap(schema, class, other.domain))
            require(reading, compare(reading, OP_NOT_EQUAL, node.term, other));
    }
    return node;
}

/* A node that is mapped from one of a wider class needs a second name. */
static void match_node(RuleReading *reading, const XmlElement *element, const XmiObjects *siblings)
{
    const char *name = xmi_name(reading->grammar->xmi, element);
    const Index class = grammar_class_of(reading->grammar, element);
    const RuleNode origin = rule_node(reading, element);
    RuleNode node = origin;
    if (class == NO_INDEX)
        return;
    if (!origin.term.syntax && reading->matches) {
        node = add_iterator(reading, class, siblings);
    } else if (!origin.term.syntax ||
               (!reading->matches &&
                !schema_is_a(&reading->grammar->schema, origin.term.domain, class))) {
        const bool is_injective = reading->rule->is_injective;
        reading->rule->is_injective &= !origin.term.syntax;
        node.object = rewrite_object(reading->rule, PART_PRE, name, class);
        node.term = rewrite_term(node.object);
        reading->rule->is_injective = is_injective;
        require(reading, compare(reading, OP_EQUAL, node.term, origin.term));
    }
    rule_set_node(reading, element, node);
    if (is_unbound_parameter(reading, name))
        rule_bind(reading, name, node.term);
}

static void match_edge(RuleReading *reading, const XmlElement *edge)
{
    Xmi *xmi = reading->grammar->xmi;
    const Edge read = rule_edge(reading, edge);
    if (read.link)
        expect(reading, read.source, read.link, read.target.term);
    if (xmi_text(edge, "index") && *xmi_text(edge, "index"))
        diag_note(xmi->diag, edge->position, "links have no order; this edge's index is not used");
}

Edge rule_edge(RuleReading *reading, const XmlElement *element)
{
    Xmi *xmi = reading->grammar->xmi;
    const Edge edge = {grammar_field_of(reading->grammar, element),
                       rule_node(reading, xmi_value(xmi, element, "source")),
                       rule_node(reading, xmi_value(xmi, element, "target"))};
    if (edge.source.term.syntax && edge.target.term.syntax)
        return edge;
    if (xmi->diag->error_count == 0)
        diag_error(xmi->diag, element->position, "this edge does not join two nodes of its graph");
    return (Edge){0};
}

/* Returns the attributes that bind nothing. */
static XmiObjects bind_attributes(RuleReading *reading, const XmiObjects *nodes)
{
    Grammar *grammar = reading->grammar;
    XmiObjects rest = {0};
    for (size_t i = 0; i < nodes->count; i++) {
        const RuleNode node = rule_node(reading, nodes->items[i]);
        const XmiObjects attributes = xmi_values(grammar->xmi, nodes->items[i], "attributes");
        for (size_t j = 0; node.term.syntax && j < attributes.count; j++) {
            const SchemaField *field = grammar_field_of(grammar, attributes.items[j]);
            const char *text = attribute_text(grammar, attributes.items[j]);
            if (field && is_unbound_parameter(reading, text))
                rule_bind(reading, text, schema_read(&grammar->schema, node.term, field));
            else if (field)
                VEC_PUSH(grammar->arena, &rest, attributes.items[j]);
        }
    }
    return rest;
}

static void match_formula(RuleReading *reading, const XmlElement *formula, bool holds,
                          unsigned depth);

static void match_graph(RuleReading *reading, const XmlElement *graph, unsigned depth)
{
    Grammar *grammar = reading->grammar;
    const XmiObjects nodes = xmi_values(grammar->xmi, graph, "nodes");
    for (size_t i = 0; i < nodes.count; i++)
        match_node(reading, nodes.items[i], &nodes);
    const XmiObjects edges = xmi_values(grammar->xmi, graph, "edges");
    for (size_t i = 0; i < edges.count; i++)
        match_edge(reading, edges.items[i]);
    const XmiObjects tests = bind_attributes(reading, &nodes);
    for (size_t i = 0; i < tests.count; i++) {
        const SchemaField *field = grammar_field_of(grammar, tests.items[i]);
        const Term value = field ? rule_value(reading, tests.items[i], field) : NO_TERM;
        if (value.syntax)
            expect(reading, rule_node(reading, tests.items[i]->parent), field, value);
    }
    match_formula(reading, xmi_value(grammar->xmi, graph, "formula"), true, depth);
}

static void enter(RuleReading *reading, const XmlElement *element, bool holds, const char *name)
{
    reading->rule->position = element->position;
    reading->rule = rewrite_nested(reading->rule, holds ? PART_EXISTS : PART_FORBID,
                                   *name   ? name
                                   : holds ? "required"
                                           : "forbidden");
}

static void match_nested(RuleReading *reading, const XmlElement *condition, bool holds,
                         unsigned depth)
{
    Xmi *xmi = reading->grammar->xmi;
    const XmlElement *graph = xmi_value(xmi, condition, "conclusion");
    const RuleBinding *bindings = reading->bindings;
    enter(reading, condition, holds, xmi_name(xmi, graph));
    reading->rule->is_injective = true; /* Henshin applies the rule's setting only to its LHS */
    forget_nodes(reading, graph);
    rule_map_nodes(reading, condition, "mappings");
    match_graph(reading, graph, depth);
    reading->rule = reading->rule->outer;
    reading->bindings = bindings;
}

/* That the left operand is `left` and the right one `right`; or unless `holds`, that
 * they are not. */
static void match_pair(RuleReading *reading, const XmlElement *formula, bool left, bool right,
                       bool holds, unsigned depth)
{
    if (!holds)
        enter(reading, formula, false, "");
    match_formula(reading, xmi_value(reading->grammar->xmi, formula, "left"), left, depth);
    match_formula(reading, xmi_value(reading->grammar->xmi, formula, "right"), right, depth);
    if (!holds)
        reading->rule = reading->rule->outer;
}

static void match_formula(RuleReading *reading, const XmlElement *formula, bool holds,
                          unsigned depth)
{
    Xmi *xmi = reading->grammar->xmi;
    if (!formula)
        return;
    if (depth > HENSHIN_MAX_FORMULA_DEPTH) {
        diag_error(xmi->diag, formula->position, "conditions are nested more than %d deep",
                   HENSHIN_MAX_FORMULA_DEPTH);
    } else if (xmi_is(formula, "Not")) {
        match_formula(reading, xmi_value(xmi, formula, "child"), !holds, depth + 1);
    } else if (xmi_is(formula, "And")) {
        match_pair(reading, formula, true, true, holds, depth + 1);
    } else if (xmi_is(formula, "Or")) {
        match_pair(reading, formula, false, false, !holds, depth + 1);
    } else if (xmi_is(formula, "Xor")) { /* each operand is written twice, so it counts as deep */
        match_pair(reading, formula, true, holds, false, depth + HENSHIN_MAX_FORMULA_DEPTH / 4);
        match_pair(reading, formula, false, !holds, false, depth + HENSHIN_MAX_FORMULA_DEPTH / 4);
    } else if (xmi_is(formula, "NestedCondition")) {
        match_nested(reading, formula, holds, depth + 1);
    } else if (xmi_is(formula, "True False") && xmi_is(formula, "True") != holds) {
        require(reading, term_truth(false));
    }
}

void rule_match(RuleReading *reading)
{
    Grammar *grammar = reading->grammar;
    const XmlElement *graph = xmi_value(grammar->xmi, reading->element, "lhs");
    const XmiObjects parameters = xmi_values(grammar->xmi, reading->element, "parameters");
    for (size_t i = 0; i < parameters.count; i++) {
        const char *label = xmi_name(grammar->xmi, parameters.items[i]);
        VEC_PUSH(grammar->arena, &reading->labels, label);
    }
    if (string_equal(reading->element->name, "multiRules")) {
        forget_nodes(reading, graph);
        rule_map_nodes(reading, reading->element, "multiMappings");
    }
    match_graph(reading, graph, 0);
    const XmiObjects conditions = xmi_values(grammar->xmi, reading->element, "attributeConditions");
    for (size_t i = 0; i < conditions.count; i++) {
        reading->rule->position = conditions.items[i]->position;
        require(reading, translate_text(reading, conditions.items[i], "conditionText", NULL));
    }
}

/* Aggregations. */

static Term fold(RuleReading *reading, const MultiMatches *matches, const char *function,
                 Term element)
{
    Arena *arena = reading->grammar->arena;
    if (element.sort != SORT_INTEGER)
        return NO_TERM;
    if (string_equal(function, "sum"))
        domain_multiply(reading->translator.domains, element.domain, 0);
    matches->loop->filter = matches->filter;
    return term_fold(arena, function, matches->loop, element);
}

static Term aggregate(RuleReading *reading, const Syntax *call, const MultiMatches *matches,
                      Term element)
{
    Translator *translator = &reading->translator;
    if (!word_is_any(code_name(call), "COUNT AVG"))
        return fold(reading, matches, string_lower(translator->arena, code_name(call)), element);
    const Term count = fold(reading, matches, "sum", term_integer(translator, 1));
    domain_join(translator->domains, count.domain,
                domain_of_integer(translator->domains, reading->grammar->largest_population));
    if (string_equal(code_name(call), "COUNT"))
        return count;
    diag_note(reading->grammar->xmi->diag, reading->element->position,
              "this rule's average is rounded towards 0");
    const Term total = fold(reading, matches, "sum", element);
    Translator unlearning = {translator->arena}; /* the count is no value that the total takes */
    const Term divisor = term_binary(&unlearning, OP_MAX, count, term_integer(&unlearning, 1));
    Term average = term_binary(&unlearning, OP_QUOT, total, divisor);
    average.domain = total.domain;
    return average;
}

/* Aggregations.SUM(a) ranges over the matches of the multi-rule that binds a. */
static Term resolve_aggregation(RuleReading *reading, const Syntax *call)
{
    Xmi *xmi = reading->grammar->xmi;
    const XmlElement *kernel = reading->element;
    const RuleBinding *bindings = reading->bindings;
    const XmiObjects multi_rules = xmi_values(xmi, kernel, "multiRules");
    Term result = NO_TERM;
    for (size_t i = 0; i < multi_rules.count && !result.syntax && !reading->matches; i++) {
        if (xmi_value(xmi, xmi_value(xmi, multi_rules.items[i], "lhs"), "formula"))
            continue;
        MultiMatches matches = {NULL, term_truth(true)};
        reading->matches = &matches;
        reading->element = multi_rules.items[i];
        rule_match(reading);
        const Term element = term_translate(&reading->translator, code_argument(call, 0));
        reading->matches = NULL;
        reading->element = kernel;
        reading->bindings = bindings;
        if (element.syntax && matches.loop)
            result = aggregate(reading, call, &matches, element);
    }
    return result;
}

static Term resolve(Translator *self, const Syntax *code)
{
    RuleReading *reading = (RuleReading *)self;
    if (code_is_call(code, "COUNT SUM MIN MAX AVG", 1))
        return resolve_aggregation(reading, code);
    const Term bound = code->kind == SYNTAX_NAME ? rule_bound(reading, code_name(code)) : NO_TERM;
    const bool is_literal =
        !bound.syntax && code->op == OP_COUNT && code->kind != SYNTAX_CALL &&
        intern_find_string(&reading->grammar->schema.literals, code_name(code)) != NO_INDEX;
    return is_literal ? term_symbol(self, code_name(code)) : bound;
}

RuleReading rule_reading_new(Grammar *grammar, const XmlElement *element)
{
    return (RuleReading){{grammar->arena, DIALECT_JAVASCRIPT, grammar->domains, resolve, true},
                         grammar,
                         element,
                         rewrite_new(&grammar->schema, element->position)};
}
