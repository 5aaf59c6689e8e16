/* Each finding is reported once, for the first state that shows it. */
#include "testgen/check/survey.h"

#include "base/attempt.h"
#include "testgen/check/restlessness.h"
#include "testgen/cover/condition.h"

typedef struct {
    Arena *arena;
    Check *check;
    const Model *model;
    Explorer *explorer;
    Evaluator *evaluator;
    Seen seen;
    Interner reported;
    Index visiting;
    size_t dead_ends, dead_end_finding;
    GraphCursor cursor;
    OwnGraph *own;
    Budget *budget;
} Survey;

static bool is_news(Survey *survey, FindingKind kind, uint32_t first, uint32_t second)
{
    const uint32_t key[] = {kind, first, second};
    return intern_bytes(survey->arena, &survey->reported, key, sizeof key).is_new;
}

static void report(Survey *survey, Finding finding, const Call *call)
{
    Arena *arena = survey->arena;
    const Calls path = explorer_path(survey->explorer, arena, survey->visiting);
    finding.has_way = finding.is_shortest = true;
    finding.way = interp_replay(explorer_interpreter(survey->explorer), arena,
                                survey->check->reset.state, &path);
    if (call) {
        const Call copy = call_copy(arena, survey->model, call);
        finding.call = ARENA_COPY(arena, Call, &copy, 1);
    }
    VEC_PUSH(arena, &survey->check->findings, finding);
}

static void report_fault(Survey *survey, const char *name, Fault fault, const Call *call)
{
    if (is_news(survey, FINDING_FAULT, fault.position.line, fault.position.column))
        report(survey,
               (Finding){FINDING_FAULT, name, fault.position,
                         string_copy(survey->arena, fault.message)},
               call);
}

/* False on a fault, which is reported. */
static bool evaluate_in(Survey *survey, const NamedCondition *named, State state, bool *truth)
{
    Value value;
    if (eval_expr(survey->evaluator, named->condition, state, &value)) {
        *truth = value_is_true(value);
        return true;
    }
    Arena *scratch = arena_new(survey->arena);
    report_fault(survey, named->name, eval_fault(survey->evaluator, scratch), NULL);
    arena_destroy(scratch);
    return false;
}

Finding finding_of_broken_invariant(Arena *arena, const NamedCondition *invariant)
{
    return (Finding){FINDING_BROKEN_INVARIANT, invariant->name, invariant->position,
                     string_format(arena, "the invariant '%s' is broken", invariant->name)};
}

static void note_conditions(Survey *survey, State state)
{
    const Model *model = survey->model;
    bool holds;
    for (size_t i = 0; i < model->invariants.count; i++) {
        const NamedCondition *invariant = &model->invariants.items[i];
        if (survey->seen.broken[i])
            continue;
        const bool has_value = evaluate_in(survey, invariant, state, &holds);
        survey->seen.faulty[i] |= !has_value;
        if (has_value && !holds) {
            report(survey, finding_of_broken_invariant(survey->arena, invariant), NULL);
            survey->seen.broken[i] = true;
        }
    }
    for (size_t i = 0; i < model->goals.count; i++) {
        const bool has_value = evaluate_in(survey, &model->goals.items[i], state, &holds);
        survey->seen.faulty_goals[i] |= !has_value;
        survey->seen.goals_met[i] |= has_value && holds;
    }
}

static void note_overlap(Survey *survey, Overlap overlap, const Call *call)
{
    const Transition *winner = &survey->model->transitions.items[overlap.winner];
    const Transition *loser = &survey->model->transitions.items[overlap.loser];
    const bool is_default = loser->defers || loser->is_else || loser->group;
    if (is_default || !is_news(survey, FINDING_OVERLAP, overlap.winner, overlap.loser))
        return;
    const char *message = string_format(
        survey->arena, "the guards of '%s' and '%s' overlap; '%s' wins by standing first",
        winner->name, loser->name, winner->name);
    report(survey, (Finding){FINDING_OVERLAP, loser->name, loser->position, message}, call);
}

static void note_machine(Survey *survey, const Outcome *outcome, const Call *call)
{
    for (size_t i = 0; i < outcome->entered.count; i++)
        survey->seen.entered[outcome->entered.items[i]] = true;
    for (size_t i = 0; i < outcome->fired.count; i++)
        survey->seen.fired[outcome->fired.items[i]] = true;
    for (size_t i = 0; i < outcome->overlaps.count; i++)
        note_overlap(survey, outcome->overlaps.items[i], call);
}

static void note_step(Survey *survey, const Step *step)
{
    const Outcome *outcome = &step->outcome;
    const char *name = survey->model->operations.items[step->call.operation].name;
    OperationSeen *seen = &survey->seen.operations[step->call.operation];
    if (outcome->kind == OUTCOME_TAKEN) {
        seen->is_taken = seen->cases_taken[outcome->taken] = true;
        note_machine(survey, outcome, &step->call);
        return;
    }
    if (!seen->obstacle)
        seen->obstacle = string_copy(survey->arena, outcome->why.message);
    survey->seen.has_faulty_call |= outcome->kind == OUTCOME_FAULT;
    if (outcome->kind == OUTCOME_FAULT)
        report_fault(survey, name, outcome->why, &step->call);
    if (outcome->kind == OUTCOME_AMBIGUOUS &&
        is_news(survey, FINDING_AMBIGUOUS, step->call.operation, outcome->taken))
        report(survey,
               (Finding){FINDING_AMBIGUOUS, name, outcome->why.position,
                         string_format(survey->arena, "the contract of '%s' is ambiguous: %s", name,
                                       outcome->why.message)},
               &step->call);
}

static void note_visit(Survey *survey, const Visit *visit)
{
    survey->visiting = visit->id;
    survey->check->explored++;
    note_conditions(survey, visit->state);
    for (size_t i = 0; i < visit->steps.count; i++)
        note_step(survey, &visit->steps.items[i]);
    const bool has_all_calls = !survey->check->is_sampled;
    if (!has_all_calls || !visit_is_dead_end(survey->model, visit))
        return;
    if (survey->dead_ends == 0) {
        survey->dead_end_finding = survey->check->findings.count;
        report(survey, (Finding){FINDING_DEAD_END, .position = {survey->model->source}}, NULL);
    }
    survey->dead_ends++;
}

static void report_restless(Survey *survey, FindingKind kind, Restless found, const char *message)
{
    const Operation *step = &survey->model->operations.items[found.operation];
    survey->visiting = found.state;
    report(survey, (Finding){kind, step->name, step->position, message}, NULL);
}

static void note_restlessness(Survey *survey, const OwnGraph *own)
{
    Arena *arena = survey->arena;
    const Operation *operations = survey->model->operations.items;
    const Restless lock = own_graph_time_lock(own), endless = own_graph_endless(own);
    if (lock.state != NO_INDEX) {
        const char *obstacle = survey->seen.operations[lock.operation].obstacle;
        report_restless(survey, FINDING_TIME_LOCK, lock,
                        string_format(arena,
                                      "time cannot pass: the system must take '%s' first, %s%s",
                                      operations[lock.operation].name,
                                      obstacle ? "but " : "and then always another step",
                                      obstacle ? obstacle : ""));
    }
    if (endless.state != NO_INDEX)
        report_restless(survey, FINDING_ENDLESS, endless,
                        string_format(arena,
                                      "the system can go on by itself for ever, starting with "
                                      "'%s', while no time passes",
                                      operations[endless.operation].name));
}

static void note_gaps(Survey *survey, Arena *scratch, const Visit *visit)
{
    for (size_t i = 0; i < survey->model->operations.count; i++) {
        const Operation *operation = &survey->model->operations.items[i];
        OperationSeen *seen = &survey->seen.operations[i];
        Step step;
        if (!seen->gap || !interp_meets_among(explorer_interpreter(survey->explorer), scratch,
                                              visit->state, &visit->steps, seen->gap, &step))
            continue;
        seen->gap = NULL;
        const char *message =
            string_format(survey->arena,
                          "a call of '%s' matches no case only because different names are "
                          "different objects; 'same' lets them be one",
                          operation->name);
        report(survey, (Finding){FINDING_GAP, operation->name, operation->position, message},
               &step.call);
    }
}

/* NULL if the pattern lets all its objects coincide anyway. */
static const Expr *match_without_injectivity(const Model *model, const Pattern *pattern)
{
    Pattern *relaxed = ARENA_NEW(model->store->arena, Pattern);
    relaxed->objects = pattern->objects;
    for (size_t i = 0; i < pattern->clauses.count; i++)
        if (pattern->clauses.items[i].kind != CLAUSE_DISTINCT)
            VEC_PUSH(model->store->arena, &relaxed->clauses, pattern->clauses.items[i]);
    return relaxed->clauses.count == pattern->clauses.count
               ? NULL
               : condition_matches(model->store, relaxed, expr_truth(model->store, true));
}

/* A lone contract means to refuse what it does not match, but cases mean to tell calls apart. */
static const Goal *gap_of(Arena *arena, const Model *model, Index operation)
{
    const Operation *called = &model->operations.items[operation];
    Exprs nearly = {0};
    for (size_t i = 0; called->cases.count > 1 && i < called->cases.count; i++) {
        const Expr *match = match_without_injectivity(model, &called->cases.items[i].rule.match);
        if (match)
            VEC_PUSH(arena, &nearly, match);
    }
    const Goal gap = goal_new(GOAL_NOT_ENABLED, NULL, operation, expr_any(model->store, &nearly));
    return nearly.count == 0 || operation_is_always_enabled(called)
               ? NULL
               : ARENA_COPY(arena, Goal, &gap, 1);
}

static Seen nothing_seen(Arena *arena, const Model *model)
{
    const Seen seen = {.operations = ARENA_ARRAY(arena, OperationSeen, model->operations.count),
                       .entered = ARENA_ARRAY(arena, bool, model->states.count),
                       .fired = ARENA_ARRAY(arena, bool, model->transitions.count),
                       .broken = ARENA_ARRAY(arena, bool, model->invariants.count),
                       .faulty = ARENA_ARRAY(arena, bool, model->invariants.count),
                       .faulty_goals = ARENA_ARRAY(arena, bool, model->goals.count),
                       .goals_met = ARENA_ARRAY(arena, bool, model->goals.count)};
    for (Index i = 0; i < model->operations.count; i++)
        seen.operations[i] = (OperationSeen){
            .cases_taken = ARENA_ARRAY(arena, bool, model->operations.items[i].cases.count),
            .gap = gap_of(arena, model, i)};
    return seen;
}

static void visit_states(void *context)
{
    Survey *survey = context;
    for (Visit visit; cursor_next(&survey->cursor, survey->budget, &visit);) {
        note_visit(survey, &visit);
        own_graph_add(survey->own, &visit);
        note_gaps(survey, survey->cursor.arena, &visit);
        budget_spend(survey->budget, eval_take_work(survey->evaluator));
    }
    survey->check->is_complete = cursor_has_seen_all(&survey->cursor);
}

Seen survey_states(Arena *arena, Check *check, ReachGraph *graph, Budget *budget)
{
    const Model *model = check->model;
    Arena *scratch = arena_new(arena);
    Survey survey = {arena,
                     check,
                     model,
                     reach_graph_explorer(graph),
                     evaluator_new(scratch, model),
                     nothing_seen(arena, model),
                     .cursor = graph_cursor(scratch, graph),
                     .budget = budget};
    interp_watch_overlaps(explorer_interpreter(survey.explorer));
    note_machine(&survey, &check->reset, NULL);
    survey.own = own_graph_new(scratch, model, explorer_interpreter(survey.explorer));
    attempt_run(budget, visit_states, &survey);
    note_restlessness(&survey, survey.own);
    check->limit = check->is_complete ? LIMIT_NONE : budget->reached;
    if (survey.dead_ends > 0)
        check->findings.items[survey.dead_end_finding].message = string_format(
            arena, "there %s%s%s, where no call is enabled", survey.dead_ends == 1 ? "is " : "are ",
            check->is_complete ? "" : "at least ",
            string_counted(arena, survey.dead_ends, "dead end"));
    arena_destroy(scratch);
    return survey.seen;
}
