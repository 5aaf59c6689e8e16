#include "testgen/check/check.h"

#include "base/sort.h"
#include "testgen/check/survey.h"

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[] = {
        [FINDING_FAULT] = "fault",
        [FINDING_BROKEN_INVARIANT] = "broken-invariant",
        [FINDING_AMBIGUOUS] = "ambiguous",
        [FINDING_OVERLAP] = "overlapping-guards",
        [FINDING_DEAD_END] = "dead-end",
        [FINDING_NEVER_CALLABLE] = "never-callable",
        [FINDING_UNREACHABLE] = "unreachable",
    };
    return names[kind];
}

static void report_never_callable(Arena *arena, Check *check, const Operation *operation,
                                  const char *obstacle)
{
    const char *message =
        string_format(arena, "the operation '%s' can never be called", operation->name);
    if (obstacle)
        message = string_format(arena, "%s: where it is enabled, %s", message, obstacle);
    VEC_PUSH(arena, &check->findings,
             (Finding){FINDING_NEVER_CALLABLE, operation->name, operation->position, message});
}

static void report_unreachable(Arena *arena, Check *check, const char *what, const char *name,
                               Position position)
{
    VEC_PUSH(arena, &check->findings,
             (Finding){FINDING_UNREACHABLE, name, position,
                       string_format(arena, "the %s '%s' is unreachable", what, name)});
}

static void conclude_on_operation(Arena *arena, Check *check, const Operation *operation,
                                  const OperationSeen *seen)
{
    if (!operation->is_internal && !seen->is_taken)
        report_never_callable(arena, check, operation, seen->obstacle);
    for (size_t i = 0; seen->is_taken && i < operation->cases.count; i++) {
        const Case *each = &operation->cases.items[i];
        if (!seen->cases_taken[i])
            report_unreachable(arena, check, "case",
                               string_format(arena, "%s.%s", operation->name, each->name),
                               each->position);
    }
}

/* A group counts as one transition. */
static void conclude_on_transitions(Arena *arena, Check *check, const bool *fired)
{
    const Transition *transitions = check->model->transitions.items;
    const size_t count = check->model->transitions.count;
    Interner settled = {0};
    for (size_t i = 0; i < count; i++)
        if (fired[i] && transitions[i].group)
            intern_string(arena, &settled, transitions[i].group);
    for (size_t i = 0; i < count; i++) {
        const char *group = transitions[i].group;
        if (!fired[i] && !transitions[i].defers &&
            (!group || intern_string(arena, &settled, group).is_new))
            report_unreachable(arena, check, "transition", group ? group : transitions[i].name,
                               transitions[i].position);
    }
}

/* After all states were visited, what was not seen is impossible. */
static void conclude(Arena *arena, Check *check, const Seen *seen)
{
    const Model *model = check->model;
    for (size_t i = 0; i < model->invariants.count; i++)
        if (!seen->broken[i] && !seen->faulty[i])
            VEC_PUSH(arena, &check->holding, model->invariants.items[i].name);
    for (size_t i = 0; i < model->operations.count; i++)
        conclude_on_operation(arena, check, &model->operations.items[i], &seen->operations[i]);
    for (size_t i = 0; i < model->states.count; i++) {
        const MachineState *state = &model->states.items[i];
        if (!seen->entered[i] && !state->is_anonymous && !state_is_history(state))
            report_unreachable(arena, check, "state", state->name, state->position);
    }
    conclude_on_transitions(arena, check, seen->fired);
    for (size_t i = 0; i < model->goals.count; i++)
        if (!seen->goals_met[i])
            report_unreachable(arena, check, "goal", model->goals.items[i].name,
                               model->goals.items[i].position);
}

/* What the planner is asked: the goals about invariants come first. */
typedef struct {
    VEC(Goal) goals;
    IndexVec invariants;
} Questions;

static Questions open_questions(Arena *arena, const Model *model, const Seen *seen)
{
    Questions open = {0};
    for (Index i = 0; i < model->invariants.count; i++) {
        const NamedCondition *invariant = &model->invariants.items[i];
        if (seen->broken[i] || seen->faulty[i])
            continue;
        VEC_PUSH(arena, &open.invariants, i);
        VEC_PUSH(arena, &open.goals,
                 goal_new(GOAL_STATE, invariant->name, NO_INDEX,
                          expr_fails(model->store, invariant->condition)));
    }
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (!operation->is_internal && !seen->operations[i].is_taken)
            VEC_PUSH(arena, &open.goals, goal_new(GOAL_ENABLED, operation->name, i, NULL));
    }
    return open;
}

static void settle_invariant(Arena *arena, Check *check, const NamedCondition *invariant,
                             const Preamble *answer)
{
    if (answer->status == PREAMBLE_UNKNOWN) {
        VEC_PUSH(arena, &check->open_invariants, invariant->name);
    } else if (answer->status == PREAMBLE_UNREACHABLE) {
        VEC_PUSH(arena, &check->holding, invariant->name);
    } else {
        Finding finding = finding_of_broken_invariant(arena, invariant);
        finding.has_way = true;
        finding.is_shortest = answer->shortest;
        finding.way = answer->steps;
        VEC_PUSH(arena, &check->findings, finding);
    }
}

/* A model that is too large to compile is no bad input here: its questions just stay open. */
static void pass_on_trouble(Arena *arena, Check *check, const Diagnostics *trouble,
                            Diagnostics *diag)
{
    for (size_t i = 0; i < trouble->list.count; i++) {
        const Diagnostic *message = &trouble->list.items[i];
        if (message->kind == DIAG_FINDING)
            VEC_PUSH(arena, &check->findings,
                     (Finding){FINDING_FAULT, NULL, message->position, message->message});
        else if (message->kind == DIAG_FAILURE)
            diag_failure(diag, "%s", message->message);
        else if (message->kind == DIAG_ERROR)
            diag_note(diag, message->position, "the planner cannot help: %s", message->message);
    }
}

static void ask_planner(Arena *arena, Check *check, const Seen *seen, Planner *planner,
                        Budget *budget, Diagnostics *diag)
{
    const Model *model = check->model;
    const Questions open = open_questions(arena, model, seen);
    Diagnostics trouble = diag_new(arena);
    const Preamble *answers = NULL;
    if (open.goals.count > 0 && budget_check(budget))
        answers = preambles_find(arena, model, check->reset.state, open.goals.items,
                                 open.goals.count, planner, budget, &trouble);
    pass_on_trouble(arena, check, &trouble, diag);
    for (size_t i = 0; i < open.goals.count; i++) {
        const Preamble answer = answers ? answers[i] : (Preamble){PREAMBLE_UNKNOWN};
        const Goal *goal = &open.goals.items[i];
        if (i < open.invariants.count)
            settle_invariant(arena, check, &model->invariants.items[open.invariants.items[i]],
                             &answer);
        else if (answer.status == PREAMBLE_UNKNOWN)
            VEC_PUSH(arena, &check->open_operations, goal->name);
        else if (answer.status == PREAMBLE_UNREACHABLE)
            report_never_callable(arena, check, &model->operations.items[goal->operation],
                                  seen->operations[goal->operation].obstacle);
    }
}

static int compare_kinds(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Finding *)a)->kind, ((const Finding *)b)->kind);
}

Check check_model(Arena *arena, const Model *model, Planner *planner, uint64_t work, Budget *budget,
                  Diagnostics *diag)
{
    Interpreter *interp = interp_new(arena, model);
    interp_watch_overlaps(interp);
    Check check = {model, interp_reset(interp, arena)};
    if (check.reset.kind != OUTCOME_TAKEN) {
        VEC_PUSH(arena, &check.findings,
                 (Finding){FINDING_FAULT, NULL, check.reset.why.position,
                           string_format(arena, "at reset, %s", check.reset.why.message)});
        return check;
    }
    Budget exploring = budget_part(budget, work);
    const Seen seen = survey_states(arena, &check, &exploring);
    budget_settle(budget, &exploring);
    if (check.is_complete) {
        conclude(arena, &check, &seen);
    } else {
        Budget planning = budget_part(budget, work);
        ask_planner(arena, &check, &seen, planner, &planning, diag);
        budget_settle(budget, &planning);
    }
    VEC_SORT(arena, &check.findings, compare_kinds, NULL);
    return check;
}
