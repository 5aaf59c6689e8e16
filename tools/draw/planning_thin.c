#include "tools/draw/planning_thin.h"

enum { CROWDED = 45, OPERATORS_KEPT = 8, FACTS_KEPT = 20 };

/* For each node of a level its new place, or NO_INDEX. */
typedef struct {
    Index *of;
    size_t count;
} Places;

size_t level_operator_count(const PictureLevel *level)
{
    size_t count = 0;
    while (count < level->actions.count && level->actions.items[count].label)
        count++;
    return count;
}

static Places places_new(Arena *arena, size_t count)
{
    const Places places = {no_indices(arena, count)};
    return places;
}

static void keep(Places *places, Index node)
{
    if (places->of[node] == NO_INDEX)
        places->of[node] = (Index)places->count++;
}

static bool are_kept(const Places *places, const IndexVec *nodes)
{
    for (size_t i = 0; i < nodes->count; i++)
        if (places->of[nodes->items[i]] == NO_INDEX)
            return false;
    return true;
}

static Places choose_operators(Arena *arena, const PictureLevel *level, const Places *before)
{
    const PictureAction *actions = level->actions.items;
    const size_t count = level_operator_count(level);
    Places kept = places_new(arena, level->actions.count);
    for (Index i = 0; i < count; i++)
        if (actions[i].in_plan)
            keep(&kept, i);
    for (Index i = 0; i < count && kept.count < OPERATORS_KEPT; i++)
        if (are_kept(before, &actions[i].needs))
            keep(&kept, i);
    return kept;
}

static Places choose_facts(Arena *arena, const PictureLevel *level, const Places *before,
                           const Places *operators)
{
    Places kept = places_new(arena, level->facts.count);
    for (Index i = 0; i < level->facts.count; i++)
        if (level->facts.items[i].in_plan)
            keep(&kept, i);
    for (size_t i = 0; i < level->actions.count; i++) {
        const PictureAction *action = &level->actions.items[i];
        const bool can_be_drawn =
            action->label ? operators->of[i] != NO_INDEX : are_kept(before, &action->needs);
        for (size_t k = 0; can_be_drawn && k < action->gives.count && kept.count < FACTS_KEPT; k++)
            keep(&kept, action->gives.items[k]);
    }
    for (Index i = 0; level->actions.count == 0 && i < level->facts.count; i++)
        if (kept.count < FACTS_KEPT)
            keep(&kept, i);
    return kept;
}

static void keep_persistences(const PictureLevel *level, const Places *before, const Places *facts,
                              Places *actions)
{
    for (size_t i = level_operator_count(level); i < level->actions.count; i++)
        if (are_kept(before, &level->actions.items[i].needs) &&
            are_kept(facts, &level->actions.items[i].gives))
            keep(actions, (Index)i);
}

static IndexVec moved_nodes(Arena *arena, const IndexVec *nodes, const Places *places)
{
    IndexVec moved = {0};
    for (size_t i = 0; i < nodes->count; i++)
        if (places->of[nodes->items[i]] != NO_INDEX)
            VEC_PUSH(arena, &moved, places->of[nodes->items[i]]);
    return moved;
}

static PicturePairs moved_pairs(Arena *arena, const PicturePairs *pairs, const Places *places)
{
    PicturePairs moved = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        const PicturePair pair = {places->of[pairs->items[i].first],
                                  places->of[pairs->items[i].second]};
        if (pair.first != NO_INDEX && pair.second != NO_INDEX)
            VEC_PUSH(arena, &moved, pair);
    }
    return moved;
}

static PictureLevel moved_level(Arena *arena, const PictureLevel *level, const Places *before,
                                const Places *actions, const Places *facts)
{
    PictureLevel thin = {
        .actions = {ARENA_ARRAY(arena, PictureAction, actions->count), actions->count},
        .facts = {ARENA_ARRAY(arena, PictureFact, facts->count), facts->count},
        .action_mutexes = moved_pairs(arena, &level->action_mutexes, actions),
        .fact_mutexes = moved_pairs(arena, &level->fact_mutexes, facts),
    };
    for (size_t i = 0; i < level->facts.count; i++)
        if (facts->of[i] != NO_INDEX)
            thin.facts.items[facts->of[i]] = level->facts.items[i];
    for (size_t i = 0; i < level->actions.count; i++) {
        if (actions->of[i] == NO_INDEX)
            continue;
        PictureAction action = level->actions.items[i];
        action.needs = moved_nodes(arena, &action.needs, before);
        action.gives = moved_nodes(arena, &action.gives, facts);
        thin.actions.items[actions->of[i]] = action;
    }
    return thin;
}

static bool is_crowded(const PlanningPicture *graph)
{
    for (size_t i = 0; i < graph->levels.count; i++)
        if (graph->levels.items[i].actions.count > CROWDED ||
            graph->levels.items[i].facts.count > CROWDED)
            return true;
    return false;
}

PlanningPicture planning_thin(Arena *arena, const PlanningPicture *whole)
{
    if (!is_crowded(whole))
        return *whole;
    PlanningPicture thin = {whole->status, .is_cut = whole->is_cut};
    Places before = places_new(arena, 0);
    for (size_t i = 0; i < whole->levels.count; i++) {
        const PictureLevel *level = &whole->levels.items[i];
        Places actions = choose_operators(arena, level, &before);
        const Places facts = choose_facts(arena, level, &before, &actions);
        keep_persistences(level, &before, &facts, &actions);
        VEC_PUSH(arena, &thin.levels, moved_level(arena, level, &before, &actions, &facts));
        before = facts;
    }
    return thin;
}
