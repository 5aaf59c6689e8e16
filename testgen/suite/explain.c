#include "testgen/suite/explain.h"

#include "base/tunables.h"
#include "testgen/suite/phases.h"

const char *words_with_line(Arena *arena, const char *words, Position position)
{
    return position.line == 0 ? words : string_format(arena, "%s (line %u)", words, position.line);
}

static void explain_state(const TestTree *tree, Target *target)
{
    const Model *model = tree->model;
    StringVec ways_in = {0};
    for (size_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        for (size_t k = 0; k < transition->targets.count; k++) {
            const Index to = transition->targets.items[k];
            if (to == target->state || state_properly_contains(model, target->state, to))
                VEC_PUSH(tree->arena, &ways_in,
                         words_with_line(tree->arena, transition->name, transition->position));
        }
    }
    VEC_PUSH(tree->arena, &target->why,
             ways_in.count == 0 ? "no transition leads into it"
                                : string_format(tree->arena, "what leads into it never fires: %s",
                                                string_join(tree->arena, &ways_in, ", ")));
}

static const char *why_unknown(const TestTree *tree, const Target *target)
{
    if (tree->is_too_long && target->status == TARGET_COVERED)
        return "its test would make the suite too long; --style tour takes fewer steps";
    if (tree->budget->reached != LIMIT_NONE)
        return string_format(tree->arena, "%s was reached", limit_name(tree->budget->reached));
    return target->why_unknown ? target->why_unknown : "gave up at the work limit";
}

void suite_explain(TestTree *tree, Suite *suite)
{
    IndexVec asked = {0};
    for (Index i = 0; i < suite->targets.count; i++) {
        Target *target = &suite->targets.items[i];
        if (target->status == TARGET_UNKNOWN)
            VEC_PUSH(tree->arena, &target->why, why_unknown(tree, target));
        if (target->status != TARGET_UNREACHABLE)
            continue;
        if (target->mutant)
            VEC_PUSH(tree->arena, &target->why, "no test can tell it from the model");
        else if (target->then)
            VEC_PUSH(tree->arena, &target->why, "the one never comes right after the other");
        else if (target->is_declared || tree->options->explain_all)
            VEC_PUSH(tree->arena, &asked, i);
        if (target_is_plain(target) && target->state != NO_INDEX)
            explain_state(tree, target);
    }
    const uint64_t work = tree->options->explain_all ? WORK_EXPLAINING_ALL : WORK_EXPLAINING;
    if (asked.count == 0)
        return;
    Budget budget = budget_part(tree->budget, 4 * work);
    explain_conflicts(tree, suite, &asked, &budget);
    budget = budget_part(tree->budget, work);
    explain_bounds(tree, suite, &asked, &budget);
}
