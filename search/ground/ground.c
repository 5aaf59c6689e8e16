/* The grounder's stages, in order. */
#include "search/ground/ground.h"

#include "search/ground/draft.h"

static bool prepare(TaskDraft *draft, Program *program)
{
    if (!program_reach(program) || !draft_instantiate(draft, program) || !draft_simplify(draft))
        return false;
    /* Invariants of the reachable states need not survive a permutation of a pool. */
    if (program->task->pools.count == 0 && !draft_find_groups(draft))
        return false;
    if (draft_refute_by_groups(draft) && !draft_simplify(draft))
        return false;
    draft_choose_variables(draft);
    return draft_assign_variables(draft);
}

const GroundTask *ground_task(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                              size_t goal_count, Budget *budget)
{
    Arena *scratch = arena_new(arena);
    TaskDraft draft = {.arena = scratch, .budget = budget};
    GroundTask *ground = NULL;
    if (prepare(&draft, program_new(scratch, task, goals, goal_count, budget))) {
        ground = draft_encode(arena, &draft);
        draft_encode_pools(arena, &draft, ground);
    }
    arena_destroy(scratch);
    return ground;
}
