#include "tools/draw/model_states.h"

#include "base/attempt.h"
#include "base/tunables.h"
#include "frontend/language/language.h"
#include "frontend/semantics/describe.h"
#include "frontend/semantics/explore.h"
#include "tools/draw/wording.h"

#include <string.h>

enum { LINE_WIDTH = 56 };

/* Up to the first comma outside brackets and quotes. */
static size_t facet_length(const char *text)
{
    const char *at = text;
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++) {
        const char *closer = strchr("'\"`", *at) ? strchr(at + 1, *at) : NULL;
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        at = closer ? closer : at;
    }
    return (size_t)(at - text);
}

static bool means_configuration(const Model *model, const char *text)
{
    for (size_t i = 0; i < model->variables.count; i++)
        if (string_equal(model->variables.items[i].name, text))
            return false;
    return model->states.count > 0 && string_equal(text, "active");
}

static bool read_facet(Arena *arena, const Model *model, Facet *facet, Diagnostics *diag)
{
    if (means_configuration(model, facet->text))
        return true;
    facet->expr =
        model_read_expression(model, source_from_string(arena, "--by", facet->text), NULL, diag);
    if (!facet->expr)
        return false;
    if (!type_holds_objects(facet->expr->type))
        return true;
    diag_error(diag, facet->expr->position, "states cannot be folded by objects");
    diag_hint(diag, "count them, as in len(%s)", facet->text);
    return false;
}

bool facets_read(Arena *arena, const Model *model, const StringVec *texts, Facets *facets,
                 Diagnostics *diag)
{
    bool ok = true;
    for (size_t i = 0; i < texts->count; i++) {
        const char *rest = texts->items[i];
        do {
            const size_t length = facet_length(rest);
            VEC_PUSH(arena, facets, (Facet){string_trim(arena, string_slice(arena, rest, length))});
            ok &= read_facet(arena, model, &VEC_LAST(facets), diag);
            rest += length;
        } while (*rest++ == ',');
    }
    return ok;
}

/* What became of an operation's calls. */
typedef struct {
    bool is_taken;
    const char *bound; /* why a call that was enabled is outside the bounds, or NULL */
} CallsSeen;

typedef struct {
    StateGraph *graph;
    const Model *model;
    const Facets *facets;
    GraphLimits limits;
    Budget *budget;
    Explorer *explorer;
    Diagnostics *diag;
    Arena *scratch; /* for one state */
    Interpreter *interp;
    Evaluator *evaluator;
    Interner folds;
    Interner tested_states, tested_steps; /* a step is a pair of the former */
    bool has_warned;
    CallsSeen *calls; /* for each operation */
} Gatherer;

static const char *facet_line(Gatherer *g, const Facet *facet, State state)
{
    if (!facet->expr) {
        const StringVec labels = active_labels(g->scratch, g->model, state);
        return string_join(g->scratch, &labels, ", ");
    }
    Value value;
    if (!eval_expr(g->evaluator, facet->expr, state, &value))
        return string_format(g->scratch, "%s has no value", facet->text);
    return string_format(g->scratch, "%s%s %s", facet->text, strchr(facet->text, ' ') ? ":" : " =",
                         describe_value(g->scratch, g->model, value));
}

static const char *node_text(Gatherer *g, State state)
{
    StringVec lines = {0};
    for (size_t i = 0; i < g->facets->count; i++)
        VEC_PUSH(g->scratch, &lines, facet_line(g, &g->facets->items[i], state));
    if (g->facets->count == 0 && !g->limits.only_counts)
        lines = describe_state(g->scratch, g->model, state, HIDDEN_INCLUDED);
    return lines.count == 0
               ? "(empty)"
               : wrap_lines(g->scratch, string_join(g->scratch, &lines, "\n"), LINE_WIDTH);
}

static Index node_for(Gatherer *g, State state)
{
    const char *text = node_text(g, state);
    if (g->graph->is_folded) {
        const Interned fold = intern_string(g->graph->arena, &g->folds, text);
        if (!fold.is_new)
            return fold.index;
    }
    return state_graph_add_node(g->graph, text);
}

static void tag_conditions(Gatherer *g, Index node, State state, const NamedConditions *conditions,
                           TagKind kind)
{
    for (size_t i = 0; i < conditions->count; i++) {
        Value value;
        if (eval_expr(g->evaluator, conditions->items[i].condition, state, &value) &&
            value_is_true(value) == (kind == TAG_GOAL))
            state_graph_tag(g->graph, node, kind, conditions->items[i].name);
    }
}

static void note_test(Gatherer *g, const Test *test)
{
    Arena *arena = g->graph->arena;
    Index pair[2] = {0};
    for (size_t i = 0; i <= test->steps.count; i++, pair[0] = pair[1], arena_clear(g->scratch)) {
        const InternKey key = interp_state_key(g->interp, g->scratch, test_state_before(test, i));
        pair[1] = intern_bytes(arena, &g->tested_states, key.bytes, key.size).index;
        if (i > 0 && test->steps.items[i - 1].outcome.kind == OUTCOME_TAKEN)
            intern_bytes(arena, &g->tested_steps, pair, sizeof pair);
    }
}

static Index find_tested(Gatherer *g, State state)
{
    const InternKey key = interp_state_key(g->interp, g->scratch, state);
    return intern_find_bytes(&g->tested_states, key.bytes, key.size);
}

static const char *step_label(Gatherer *g, const Step *step)
{
    if (g->limits.only_counts)
        return "";
    const Operation *operation = &g->model->operations.items[step->call.operation];
    const char *label = wording_of_actor(
        g->scratch, operation,
        g->graph->is_folded ? operation->name : describe_call(g->scratch, g->model, &step->call));
    const char *outcome = outcome_name(operation, step->outcome.taken);
    if (outcome)
        label = string_format(g->scratch, "%s as %s", label, outcome);
    return step->outcome.code ? string_format(g->scratch, "%s: %s", label,
                                              describe_codes(g->scratch, &step->outcome))
                              : label;
}

static void warn_of_fault(Gatherer *g, const Step *step)
{
    if (g->has_warned)
        return;
    g->has_warned = true;
    diag_warning(g->diag, step->outcome.why.position, "calls that fault are left out: %s",
                 step->outcome.why.message);
    diag_hint(g->diag, "'prestate check' shows the way there");
}

static void add_visit(Gatherer *g, const Visit *visit)
{
    StateGraph *graph = g->graph;
    const Index node = node_for(g, visit->state);
    state_graph_visit(graph, visit->id, node);
    if (visit_is_dead_end(g->model, visit))
        state_graph_tag(graph, node, TAG_DEAD_END, NULL);
    const Index tested = graph->shows_coverage ? find_tested(g, visit->state) : NO_INDEX;
    graph->nodes.items[node].is_covered |= tested != NO_INDEX;
    for (size_t i = 0; i < visit->steps.count; i++) {
        const Step *step = &visit->steps.items[i];
        if (step->outcome.kind == OUTCOME_FAULT)
            warn_of_fault(g, step);
        CallsSeen *seen = &g->calls[step->call.operation];
        if (step->outcome.kind == OUTCOME_OUT_OF_BOUNDS && !seen->bound)
            seen->bound = string_format(graph->arena, "%s", step->outcome.why.message);
        if (step->outcome.kind != OUTCOME_TAKEN)
            continue;
        seen->is_taken = true;
        const Index pair[] = {tested,
                              tested == NO_INDEX ? NO_INDEX : find_tested(g, step->outcome.state)};
        state_graph_add_step(graph, node, visit->ids[i], step_label(g, step),
                             intern_find_bytes(&g->tested_steps, pair, sizeof pair) != NO_INDEX);
    }
    tag_conditions(g, node, visit->state, &g->model->goals, TAG_GOAL);
    tag_conditions(g, node, visit->state, &g->model->invariants, TAG_BROKEN);
}

static void gather(void *context)
{
    Gatherer *g = context;
    Visit visit;
    while (g->graph->states < g->limits.max_states &&
           state_graph_has_time(g->graph, g->limits, g->budget) &&
           (!g->limits.wants_all || explorer_has_room(g->explorer, BYTES_EXPLORED, g->budget)) &&
           explorer_next(g->explorer, g->budget, &visit) && visit.cost <= g->limits.max_depth) {
        add_visit(g, &visit);
        state_graph_limit_work(g->limits, explorer_seen_count(g->explorer), g->budget);
        arena_clear(g->scratch);
    }
}

static void report_blocked(const Gatherer *g)
{
    for (size_t i = 0; i < g->model->operations.count; i++) {
        const Operation *operation = &g->model->operations.items[i];
        if (g->calls[i].is_taken || !g->calls[i].bound)
            continue;
        VEC_PUSH(g->graph->arena, &g->graph->blocked, operation->name);
        diag_warning(g->diag, operation->position,
                     "the bounds keep '%s' out of the graph: where it is enabled, %s",
                     operation->name, g->calls[i].bound);
        diag_hint(g->diag, "widen them with --max or --range");
    }
}

StateGraph *model_state_graph(Arena *arena, const Model *model, const Facets *facets,
                              const Suite *suite, GraphLimits limits, Budget *budget,
                              Diagnostics *diag)
{
    Outcome reset;
    if (!interp_start(interp_new(arena, model), arena, &reset, diag))
        return NULL;
    StateGraph *graph = ARENA_NEW(arena, StateGraph);
    *graph = (StateGraph){arena, .is_folded = facets->count > 0, .shows_coverage = suite != NULL};
    Arena *work = arena_new(arena);
    Explorer *explorer = explorer_new(work, model, reset.state);
    Gatherer gatherer = {.graph = graph,
                         .model = model,
                         .facets = facets,
                         .limits = limits,
                         .budget = budget,
                         .explorer = explorer,
                         .diag = diag,
                         .calls = ARENA_ARRAY(work, CallsSeen, model->operations.count),
                         .scratch = arena_new(work),
                         .interp = explorer_interpreter(explorer),
                         .evaluator = evaluator_new(work, model)};
    for (size_t i = 0; suite && i < suite->tests.count; i++)
        note_test(&gatherer, &suite->tests.items[i]);
    attempt_run(budget, gather, &gatherer);
    report_blocked(&gatherer);
    arena_destroy(work);
    state_graph_finish(graph, budget);
    return graph;
}
