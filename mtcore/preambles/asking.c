/* A compiled model holds the rules and tables for hundreds of goals. An outside planner gets one
 * goal at a time, and would spend most of its time on the others' if they stayed in. */
#include "mtcore/preambles/asking.h"

#include "mtcore/queue/queue.h"

const Question *questions_of_goals(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                                   size_t count)
{
    Question *questions = ARENA_ARRAY(arena, Question, count);
    for (size_t i = 0; i < count; i++)
        questions[i] = (Question){task, &goals[i]};
    return questions;
}

static void mark_read(const PddlFormula *formula, bool *is_read, bool *has_news)
{
    if (formula && formula->kind == PDDL_ATOM && !is_read[formula->atom.symbol])
        *has_news = is_read[formula->atom.symbol] = true;
    for (size_t i = 0; formula && i < formula->parts.count; i++)
        mark_read(formula->parts.items[i], is_read, has_news);
}

static const bool *predicates_read(Arena *arena, const PddlTask *task)
{
    bool *is_read = ARENA_ARRAY(arena, bool, task->predicates.count);
    bool has_news = false;
    mark_read(task->goal.formula, is_read, &has_news);
    for (size_t a = 0; a < task->actions.count; a++) {
        const PddlAction *action = &task->actions.items[a];
        mark_read(action->precondition, is_read, &has_news);
        for (size_t e = 0; e < action->effects.count; e++)
            mark_read(action->effects.items[e].condition, is_read, &has_news);
    }
    /* Backwards, because a rule mostly stands after those that it reads. */
    while (has_news) {
        has_news = false;
        for (size_t i = task->axioms.count; i-- > 0;)
            if (is_read[task->axioms.items[i].predicate])
                mark_read(task->axioms.items[i].body, is_read, &has_news);
    }
    return is_read;
}

const PddlTask *question_task(Arena *arena, const Question *question)
{
    const PddlTask *whole = question->task;
    PddlTask *task = ARENA_COPY(arena, PddlTask, whole, 1);
    task->goal = *question->goal;
    const bool *is_read = predicates_read(arena, task);
    const bool *is_static = pddl_static_predicates(arena, task);
    task->init = (PddlFacts){0};
    for (size_t i = 0; i < whole->init.count; i++)
        if (is_read[whole->init.items[i].symbol] || !is_static[whole->init.items[i].symbol])
            VEC_PUSH(arena, &task->init, whole->init.items[i]);
    task->axioms.count = task->axioms.capacity = 0;
    task->axioms.items = NULL;
    for (size_t i = 0; i < whole->axioms.count; i++)
        if (is_read[whole->axioms.items[i].predicate])
            VEC_PUSH(arena, &task->axioms, whole->axioms.items[i]);
    return task;
}

typedef struct {
    const PreambleSource *source;
    const Question *questions;
    PlannerRun *runs;
} Asking;

static bool prepare(void *context, Arena *arena, size_t number, Job *job)
{
    const Asking *asking = context;
    *job = (Job){asking->source->spec,
                 {question_task(arena, &asking->questions[number])},
                 .limits = asking->source->limits};
    return true;
}

static bool is_hopeless(const PlannerRun *run)
{
    return run->outcome == RUN_UNSUPPORTED || run->outcome == RUN_NOT_STARTED;
}

static bool finish(void *context, Arena *arena, size_t number, const Job *job,
                   const PlannerRun *run)
{
    (void)arena, (void)job;
    ((Asking *)context)->runs[number] = *run;
    return !is_hopeless(run);
}

static bool ask_outside(Arena *arena, Asking *asking, size_t count, Budget *budget,
                        Diagnostics *diag)
{
    Queue queue = {arena, asking->source->threads};
    queue_run(&queue, &(Jobs){count, prepare, finish, asking, .are_kept = true}, budget, diag);
    for (const PlannerRun *run = asking->runs; run < asking->runs + count; run++) {
        if (run->outcome == RUN_NOT_STARTED)
            diag_failure(diag, "the planner %s", run->message);
        if (run->outcome == RUN_UNSUPPORTED) {
            diag_error(diag, NOWHERE, "the planner %s", run->message);
            diag_hint(diag, "a model needs conditional effects and derived predicates; "
                            "'fast-downward:astar(blind())' has both");
        }
        if (is_hopeless(run))
            return false;
    }
    return true;
}

static bool ask_ours(Arena *arena, Asking *asking, size_t count, Budget *budget, Diagnostics *diag)
{
    Planner *ours = asking->source->ours;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const PddlTask *task = asking->questions[first].task;
        VEC(PddlGoal) goals = {0};
        for (; end < count && asking->questions[end].task == task; end++)
            VEC_PUSH(arena, &goals, *asking->questions[end].goal);
        const PlanResult *results =
            ours->solve(ours, arena, task, goals.items, goals.count, budget, diag);
        if (!results)
            return false;
        for (size_t i = 0; i < goals.count; i++)
            asking->runs[first + i] = run_of_result(arena, task, &results[i]);
    }
    return true;
}

const PlannerRun *preamble_source_ask(Arena *arena, const PreambleSource *source,
                                      const Question *questions, size_t count, Budget *budget,
                                      Diagnostics *diag)
{
    Asking asking = {source, questions, runs_unfinished(arena, count)};
    return (source->is_ours ? ask_ours : ask_outside)(arena, &asking, count, budget, diag)
               ? asking.runs
               : NULL;
}

PlanResult preamble_result_of(const PlannerRun *run, Diagnostics *diag)
{
    if (run->outcome == RUN_SOLVED)
        return (PlanResult){PLAN_FOUND, run->plan};
    if (run->outcome == RUN_UNSOLVABLE)
        return (PlanResult){PLAN_UNSOLVABLE};
    if (run->outcome == RUN_INVALID_PLAN)
        diag_finding(diag, NOWHERE, "the planner %s", run->message);
    else
        diag_warning(diag, NOWHERE, "the planner %s", run->message);
    return (PlanResult){PLAN_UNKNOWN, .limit = run->outcome == RUN_TIMED_OUT       ? LIMIT_TIME
                                               : run->outcome == RUN_OUT_OF_MEMORY ? LIMIT_MEMORY
                                                                                   : LIMIT_NONE};
}

typedef struct {
    Planner planner;
    PreambleSource source;
} OutsidePlanner;

static PlanResult *solve_outside(Planner *self, Arena *arena, const PddlTask *task,
                                 const PddlGoal *goals, size_t count, Budget *budget,
                                 Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const PlannerRun *runs =
        preamble_source_ask(arena, &((OutsidePlanner *)self)->source,
                            questions_of_goals(arena, task, goals, count), count, budget, diag);
    PlanResult *results = ARENA_ARRAY(arena, PlanResult, count);
    for (size_t i = 0; i < count && diag->error_count == errors_before; i++)
        results[i] = preamble_result_of(&runs[i], diag);
    return diag->error_count == errors_before ? results : NULL;
}

Planner *planner_outside(Arena *arena, const PreambleSource *source)
{
    const OutsidePlanner outside = {{solve_outside, source->ours}, *source};
    return &ARENA_COPY(arena, OutsidePlanner, &outside, 1)->planner;
}
