#include "testgen/check/questions.h"

typedef enum {
    ABOUT_FAULT,
    ABOUT_INVARIANT,
    ABOUT_OPERATION,
    ABOUT_PART, /* a case, state, transition or goal */
} Subject;

typedef struct {
    Subject subject;
    const char *what, *name;
    Position position;
    Index index;     /* of the invariant or operation */
    Index may_fault; /* the question whether its condition does, or NO_INDEX */
} Question;

typedef struct {
    Arena *arena;
    Check *check;
    const Seen *seen;
    VEC(Question) questions;
    Goals goals; /* one for each */
    const Preamble *answers;
    Index faulty_call; /* the question whether there is one, or NO_INDEX */
} Inquiry;

static Index ask(Inquiry *inquiry, Question question, Goal goal)
{
    goal.name = question.name;
    VEC_PUSH(inquiry->arena, &inquiry->questions, question);
    VEC_PUSH(inquiry->arena, &inquiry->goals, goal);
    return (Index)inquiry->goals.count - 1;
}

static Index ask_for_fault(Inquiry *inquiry, const NamedCondition *named)
{
    if (named && !expr_may_fault(inquiry->check->model, named->condition))
        return NO_INDEX;
    return ask(inquiry, (Question){ABOUT_FAULT, .name = named ? named->name : NULL},
               goal_new(GOAL_FAULT, NULL, NO_INDEX, named ? named->condition : NULL));
}

static void ask_about_invariants(Inquiry *inquiry)
{
    const Model *model = inquiry->check->model;
    for (Index i = 0; i < model->invariants.count; i++) {
        const NamedCondition *invariant = &model->invariants.items[i];
        if (inquiry->seen->broken[i] || inquiry->seen->faulty[i])
            continue;
        const Index may_fault = ask_for_fault(inquiry, invariant);
        ask(inquiry,
            (Question){ABOUT_INVARIANT, .name = invariant->name, .index = i,
                       .may_fault = may_fault},
            goal_new(GOAL_STATE, NULL, NO_INDEX, expr_fails(model->store, invariant->condition)));
    }
}

static void ask_about_part(Inquiry *inquiry, const char *what, const char *name, Position position,
                           Goal goal)
{
    ask(inquiry, (Question){ABOUT_PART, what, name, position, .may_fault = NO_INDEX}, goal);
}

static void ask_about_operation(Inquiry *inquiry, Index index)
{
    const Operation *operation = &inquiry->check->model->operations.items[index];
    const OperationSeen *seen = &inquiry->seen->operations[index];
    Goal goal = goal_new(GOAL_ENABLED, NULL, index, NULL);
    if (!operation->is_internal && !seen->is_taken)
        ask(inquiry,
            (Question){ABOUT_OPERATION, NULL, operation->name, operation->position, index,
                       NO_INDEX},
            goal);
    if (!seen->is_taken || !inquiry->check->is_complete)
        return;
    for (goal.taken = 0; goal.taken < operation->cases.count; goal.taken++) {
        const Case *each = &operation->cases.items[goal.taken];
        if (!seen->cases_taken[goal.taken])
            ask_about_part(inquiry, "case",
                           string_format(inquiry->arena, "%s.%s", operation->name, each->name),
                           each->position, goal);
    }
}

static void ask_about_states(Inquiry *inquiry)
{
    const Model *model = inquiry->check->model;
    Goal goal = goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL);
    for (goal.entered = 0; goal.entered < model->states.count; goal.entered++) {
        const MachineState *state = &model->states.items[goal.entered];
        if (!inquiry->seen->entered[goal.entered] && !state->is_anonymous &&
            !state_is_history(state))
            ask_about_part(inquiry, "state", state->name, state->position, goal);
    }
}

/* A group counts as one transition. Its events have no parameters, so one stands for all. */
static void ask_about_transitions(Inquiry *inquiry)
{
    const Model *model = inquiry->check->model;
    const Transition *transitions = model->transitions.items;
    const bool *fired = inquiry->seen->fired;
    Interner settled = {0};
    for (size_t i = 0; i < model->transitions.count; i++)
        if (fired[i] && transitions[i].group)
            intern_string(inquiry->arena, &settled, transitions[i].group);
    Goal goal = goal_new(GOAL_ENABLED, NULL, NO_INDEX, NULL);
    for (goal.fired = 0; goal.fired < model->transitions.count; goal.fired++) {
        const Transition *transition = &transitions[goal.fired];
        const char *group = transition->group;
        if (!fired[goal.fired] && !transition->defers &&
            (!group || intern_string(inquiry->arena, &settled, group).is_new))
            ask_about_part(inquiry, "transition", group ? group : transition->name,
                           transition->position, goal);
    }
}

static void ask_about_goals(Inquiry *inquiry)
{
    const NamedConditions *goals = &inquiry->check->model->goals;
    for (size_t i = 0; i < goals->count; i++) {
        const NamedCondition *goal = &goals->items[i];
        if (inquiry->seen->faulty_goals[i])
            continue;
        const Index may_fault = ask_for_fault(inquiry, goal);
        if (!inquiry->seen->goals_met[i] && inquiry->check->is_complete)
            ask(inquiry,
                (Question){ABOUT_PART, "goal", goal->name, goal->position, .may_fault = may_fault},
                goal_new(GOAL_STATE, NULL, NO_INDEX, goal->condition));
    }
}

static PreambleStatus status_of(const Inquiry *inquiry, Index question)
{
    return question == NO_INDEX ? PREAMBLE_UNREACHABLE : inquiry->answers[question].status;
}

static void report_with_way(Inquiry *inquiry, Finding finding, const Preamble *answer)
{
    finding.has_way = true;
    finding.is_shortest = answer->shortest;
    finding.way = path_steps(inquiry->arena, answer->path);
    finding.call = answer->has_call ? &answer->call.call : NULL;
    VEC_PUSH(inquiry->arena, &inquiry->check->findings, finding);
}

static void settle_fault(Inquiry *inquiry, Index number)
{
    const Model *model = inquiry->check->model;
    const Preamble *answer = &inquiry->answers[number];
    if (answer->status != PREAMBLE_FOUND)
        return;
    Fault fault = answer->call.outcome.why;
    interp_goal_faults(interp_new(inquiry->arena, model), inquiry->arena, answer->state,
                       &inquiry->goals.items[number], &fault);
    const char *name = answer->has_call ? model->operations.items[answer->call.call.operation].name
                                        : inquiry->questions.items[number].name;
    report_with_way(inquiry, (Finding){FINDING_FAULT, name, fault.position, fault.message}, answer);
}

static void settle_invariant(Inquiry *inquiry, const Question *question, const Preamble *answer)
{
    Check *check = inquiry->check;
    const NamedCondition *invariant = &check->model->invariants.items[question->index];
    const PreambleStatus faults = status_of(inquiry, question->may_fault);
    if (answer->status == PREAMBLE_FOUND)
        report_with_way(inquiry, finding_of_broken_invariant(inquiry->arena, invariant), answer);
    else if (answer->status == PREAMBLE_UNREACHABLE && faults == PREAMBLE_UNREACHABLE)
        VEC_PUSH(inquiry->arena, &check->holding, invariant->name);
    else if (faults != PREAMBLE_FOUND)
        VEC_PUSH(inquiry->arena, &check->open_invariants, invariant->name);
}

static void settle_operation(Inquiry *inquiry, const Question *question, PreambleStatus status)
{
    Arena *arena = inquiry->arena;
    if (status == PREAMBLE_UNKNOWN)
        VEC_PUSH(arena, &inquiry->check->open_operations, question->name);
    if (status != PREAMBLE_UNREACHABLE)
        return;
    const char *obstacle = inquiry->seen->operations[question->index].obstacle;
    const bool is_called = inquiry->check->model->operations.items[question->index].by == BY_TEST;
    const char *message = string_format(arena, "the operation '%s' can never be %s", question->name,
                                        is_called ? "called" : "taken");
    if (obstacle)
        message = string_format(arena, "%s: where it is enabled, %s", message, obstacle);
    VEC_PUSH(arena, &inquiry->check->findings,
             (Finding){FINDING_NEVER_CALLABLE, question->name, question->position, message});
}

static void settle(Inquiry *inquiry, Index number)
{
    const Question *question = &inquiry->questions.items[number];
    PreambleStatus status = status_of(inquiry, number);
    /* What only a fault stands in the way of is not impossible. */
    if (status == PREAMBLE_UNREACHABLE && question->subject != ABOUT_FAULT &&
        (status_of(inquiry, inquiry->faulty_call) != PREAMBLE_UNREACHABLE ||
         status_of(inquiry, question->may_fault) != PREAMBLE_UNREACHABLE))
        status = PREAMBLE_UNKNOWN;
    switch (question->subject) {
    case ABOUT_FAULT: settle_fault(inquiry, number); break;
    case ABOUT_INVARIANT: settle_invariant(inquiry, question, &inquiry->answers[number]); break;
    case ABOUT_OPERATION: settle_operation(inquiry, question, status); break;
    case ABOUT_PART:
        if (status == PREAMBLE_UNREACHABLE)
            VEC_PUSH(inquiry->arena, &inquiry->check->findings,
                     (Finding){FINDING_UNREACHABLE, question->name, question->position,
                               string_format(inquiry->arena, "the %s '%s' is unreachable",
                                             question->what, question->name)});
        break;
    }
}

static const Preamble *find_answers(const Inquiry *inquiry, Reach *reach, Budget *budget,
                                    Diagnostics *diag)
{
    const Goals *goals = &inquiry->goals;
    const bool saw_all = inquiry->check->is_complete && !inquiry->check->is_sampled;
    const Preamble *found =
        saw_all ? NULL
                : reach_find(reach, inquiry->arena, goals->items, goals->count, budget, diag);
    if (found)
        return found;
    Preamble *answers = ARENA_ARRAY(inquiry->arena, Preamble, goals->count);
    for (size_t i = 0; saw_all && i < goals->count; i++)
        answers[i].status = PREAMBLE_UNREACHABLE;
    return answers;
}

void settle_open_questions(Arena *arena, Check *check, const Seen *seen, Reach *reach,
                           Budget *budget, Diagnostics *diag)
{
    Inquiry inquiry = {arena, check, seen, .faulty_call = NO_INDEX};
    if (!seen->has_faulty_call)
        inquiry.faulty_call = ask_for_fault(&inquiry, NULL);
    ask_about_invariants(&inquiry);
    for (Index i = 0; i < check->model->operations.count; i++)
        ask_about_operation(&inquiry, i);
    if (check->is_complete) {
        ask_about_states(&inquiry);
        ask_about_transitions(&inquiry);
    }
    ask_about_goals(&inquiry);
    inquiry.answers = find_answers(&inquiry, reach, budget, diag);
    for (Index i = 0; i < inquiry.questions.count; i++)
        settle(&inquiry, i);
}
