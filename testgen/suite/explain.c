#include "testgen/suite/explain.h"

#include "testgen/suite/phases.h"

#define WORK_FOR_A_GLANCE (WORK_PER_SECOND / 4)
#define WORK_FOR_ALL (5 * WORK_PER_SECOND)

const char *words_with_line(Arena *arena, const char *words, Position position)
{
    return position.line == 0 ? words : string_format(arena, "%s (line %u)", words, position.line);
}

static void explain_state(const Drafts *drafts, Target *target)
{
    const Model *model = drafts->model;
    StringVec ways_in = {0};
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        for (size_t k = 0; k < transition->targets.count; k++) {
            const Index to = transition->targets.items[k];
            if (to == target->state || state_properly_contains(model, target->state, to))
                VEC_PUSH(drafts->arena, &ways_in,
                         words_with_line(drafts->arena, transition->name, transition->position));
        }
    }
    VEC_PUSH(drafts->arena, &target->why,
             ways_in.count == 0 ? "no transition leads into it"
                                : string_format(drafts->arena, "what leads into it never fires: %s",
                                                string_join(drafts->arena, &ways_in, ", ")));
}

static const char *why_unknown(const Drafts *drafts, const Objective *objective)
{
    if (drafts->is_too_long && objective->target.status == TARGET_COVERED)
        return "its test would make the suite too long; --style tour takes fewer steps";
    if (drafts->budget->reached != LIMIT_NONE)
        return string_format(drafts->arena, "%s was reached", limit_name(drafts->budget->reached));
    return "the search gave up at its work limit; tighter bounds or a higher --effort would help";
}

void suite_explain(Drafts *drafts, Suite *suite)
{
    IndexVec asked = {0};
    for (Index i = 0; i < suite->targets.count; i++) {
        Target *target = &suite->targets.items[i];
        const Objective *objective = &drafts->objectives.list.items[i];
        if (target->status == TARGET_UNKNOWN)
            VEC_PUSH(drafts->arena, &target->why, why_unknown(drafts, objective));
        if (target->status != TARGET_UNREACHABLE)
            continue;
        if (objective->mutant)
            VEC_PUSH(drafts->arena, &target->why, "no test can tell it from the model");
        else if (objective->then)
            VEC_PUSH(drafts->arena, &target->why, "the one never comes right after the other");
        else if (target->is_declared || drafts->options->explain_all)
            VEC_PUSH(drafts->arena, &asked, i);
        if (objective_is_plain(objective) && target->state != NO_INDEX)
            explain_state(drafts, target);
    }
    const uint64_t work = drafts->options->explain_all ? WORK_FOR_ALL : WORK_FOR_A_GLANCE;
    if (asked.count == 0)
        return;
    Budget budget = budget_part(drafts->budget, 4 * work);
    explain_conflicts(drafts, suite, &asked, &budget);
    budget = budget_part(drafts->budget, work);
    explain_bounds(drafts, suite, &asked, &budget);
}
