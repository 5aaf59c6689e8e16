/* Goes round the list of edits until a whole round brings nothing. Several are tried at once, and
 * the first that works is taken, just as if they had been tried in turn. */
#include "mtcore/hunt/reduce.h"

#include "base/intern.h"
#include "base/tunables.h"
#include "mtcore/hunt/edits.h"

typedef struct {
    Arena *arena;
    size_t edit;
    const Specimen *specimen;
    const char *text; /* of both files */
    Answer answer;
} Attempt;

typedef struct {
    Arena *arena;
    Arena *stage; /* holds `best` and its edits */
    const Quarry *quarry;
    Budget *budget;
    size_t threads;
    Reduced best;
    Sexprs edits;
    Interner failed; /* texts */
    VEC(Attempt) attempts;
} Reducer;

static const char *copy_if_any(Arena *arena, const char *string)
{
    return string ? string_copy(arena, string) : NULL;
}

static Reduced copied(Arena *arena, const Specimen *specimen, const Answer *answer)
{
    return (Reduced){specimen_copy(arena, specimen),
                     {answer->kind, copy_if_any(arena, answer->message),
                      copy_if_any(arena, answer->plan_text), copy_if_any(arena, answer->output),
                      answer->was_killed}};
}

static void adopt(Reducer *reducer, const Specimen *specimen, const Answer *answer)
{
    reducer->stage = arena_new(reducer->arena);
    reducer->best = copied(reducer->stage, specimen, answer);
    reducer->edits = edits_simplifying(reducer->stage, &reducer->best.specimen->files);
}

static bool could_keep_fault(const Reduced *best, const Specimen *smaller)
{
    const FeatureSet allowed = best->specimen->features | INCIDENTAL_FEATURES;
    const bool needs_plan = best->answer.kind == ANSWER_NOT_OPTIMAL ||
                            best->answer.kind == ANSWER_INCOMPLETE ||
                            best->answer.kind == ANSWER_WRONG_COST;
    return features_include(allowed, smaller->features) &&
           (!needs_plan || smaller->truth.status == PLAN_FOUND);
}

static void add_attempt(Reducer *reducer, Arena *round, size_t edit)
{
    Arena *arena = arena_new(round);
    const Specimen *smaller = specimen_new(arena, reducer->edits.items[edit], WORK_HUNT_ORACLE);
    const char *text = smaller && could_keep_fault(&reducer->best, smaller)
                           ? string_format(arena, "%s%s", smaller->input.domain->text,
                                           smaller->input.problem->text)
                           : NULL;
    if (text && intern_find_string(&reducer->failed, text) == NO_INDEX)
        VEC_PUSH(reducer->arena, &reducer->attempts, (Attempt){arena, edit, smaller, text});
    else
        arena_destroy(arena);
}

static bool prepare(void *context, Arena *arena, size_t number, Job *job)
{
    (void)arena;
    const Reducer *reducer = context;
    *job = (Job){reducer->quarry->planner, reducer->attempts.items[number].specimen->input,
                 .limits = reducer->quarry->limits};
    return true;
}

static bool finish(void *context, Arena *arena, size_t number, const Job *job,
                   const PlannerRun *run)
{
    (void)arena, (void)job;
    const Reducer *reducer = context;
    Attempt *attempt = &reducer->attempts.items[number];
    attempt->answer = answer_judge(attempt->arena, reducer->quarry, attempt->specimen, run);
    return true;
}

/* The first that keeps the fault, or NULL. */
static const Attempt *run_attempts(Reducer *reducer, Arena *round)
{
    Queue here = {round, reducer->threads};
    Diagnostics unheard = diag_new(round);
    queue_run(&here, &(Jobs){reducer->attempts.count, prepare, finish, reducer}, reducer->budget,
              &unheard);
    for (size_t i = 0; i < reducer->attempts.count; i++) {
        const Attempt *attempt = &reducer->attempts.items[i];
        if (attempt->answer.kind == reducer->best.answer.kind)
            return attempt;
        intern_string(reducer->arena, &reducer->failed, attempt->text);
    }
    return NULL;
}

/* Whether any edit was taken. */
static bool go_round(Reducer *reducer)
{
    bool has_changed = false;
    for (size_t next = 0; next < reducer->edits.count && budget_check(reducer->budget);) {
        Arena *round = arena_new(reducer->arena);
        reducer->attempts.count = 0;
        while (next < reducer->edits.count && reducer->attempts.count < reducer->threads &&
               budget_check(reducer->budget))
            add_attempt(reducer, round, next++);
        const Attempt *success = run_attempts(reducer, round);
        if (success) {
            Arena *old_stage = reducer->stage;
            adopt(reducer, success->specimen, &success->answer);
            arena_destroy(old_stage);
            next = success->edit;
            has_changed = true;
        }
        arena_destroy(round);
    }
    return has_changed;
}

Reduced reduce_fault(Arena *arena, const Quarry *quarry, const Specimen *specimen,
                     const Answer *answer, size_t threads, Budget *budget)
{
    Reducer reducer = {arena_new(arena), NULL, quarry, budget, threads};
    adopt(&reducer, specimen, answer);
    for (bool has_changed = true; has_changed;)
        has_changed = go_round(&reducer);
    Reduced result = copied(arena, reducer.best.specimen, &reducer.best.answer);
    result.is_minimal = budget->reached == LIMIT_NONE;
    arena_destroy(reducer.arena);
    return result;
}
