#include "testgen/check/check.h"

#include "base/sort.h"
#include "testgen/check/questions.h"

const char *finding_kind_name(FindingKind kind)
{
    static const char *const names[] = {
        [FINDING_FAULT] = "fault",
        [FINDING_BROKEN_INVARIANT] = "broken-invariant",
        [FINDING_AMBIGUOUS] = "ambiguous",
        [FINDING_OVERLAP] = "overlapping-guards",
        [FINDING_GAP] = "gap-between-cases",
        [FINDING_DEAD_END] = "dead-end",
        [FINDING_TIME_LOCK] = "time-lock",
        [FINDING_ENDLESS] = "endless",
        [FINDING_NEVER_CALLABLE] = "never-callable",
        [FINDING_UNREACHABLE] = "unreachable",
    };
    return names[kind];
}

static int compare_kinds(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Finding *)a)->kind, ((const Finding *)b)->kind);
}

Check check_model(Arena *arena, const Model *model, uint64_t work, Budget *budget,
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
    Arena *scratch = arena_new(arena);
    ReachOptions options = reach_defaults(scratch);
    options.passes_over_faults = true;
    Reach *reach = reach_new(scratch, model, check.reset.state, &options);
    check.is_sampled = !reach_graph_is_exact(reach);
    Budget part = budget_part(budget, work);
    const Seen seen = survey_states(arena, &check, reach_graph(reach), &part);
    budget_settle(budget, &part);
    part = budget_part(budget, work);
    settle_open_questions(arena, &check, &seen, reach, &part, diag);
    budget_settle(budget, &part);
    arena_destroy(scratch);
    VEC_SORT(arena, &check.findings, compare_kinds, NULL);
    return check;
}
