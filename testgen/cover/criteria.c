#include "testgen/cover/criteria.h"

static const Criterion table[] = {
    {"operations", cover_operations, true},
    {"goals", cover_goals, true},
    {"transitions", cover_transitions, true},
    {"states", cover_states, true},
    {"tags", cover_tags, true},
    {"clauses", cover_clauses, true},
    {"refusals", cover_refusals, true},
    {"multiobjects", cover_multiobjects, true},
    {"boundaries", cover_boundaries, true},
    {"effects", cover_effects, true},
    {"pairwise", cover_pairwise, false},
    {"transition-pairs", cover_transition_pairs, false},
    {"operation-pairs", cover_operation_pairs, false},
    {"mutants", cover_mutants, true},
};

Criteria criteria_named(Arena *arena, const char *list, Diagnostics *diag)
{
    StringVec known = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        VEC_PUSH(arena, &known, table[i].name);
    VEC_PUSH(arena, &known, "default");
    VEC_PUSH(arena, &known, "all");
    VEC_PUSH(arena, &known, "none");

    const StringVec names = string_split(arena, list, ',');
    const size_t errors_before = diag->error_count;
    for (size_t i = 0; i < names.count; i++) {
        if (string_vec_find(&known, names.items[i]) == NO_INDEX) {
            diag_error(diag, NOWHERE, "there is no coverage criterion '%s'", names.items[i]);
            diag_suggest(diag, names.items[i], known.items, known.count);
        }
    }
    Criteria criteria = {0};
    for (size_t i = 0; i < COUNT_OF(table) && diag->error_count == errors_before; i++)
        if (string_vec_find(&names, table[i].name) != NO_INDEX ||
            string_vec_find(&names, "all") != NO_INDEX ||
            (table[i].is_default && string_vec_find(&names, "default") != NO_INDEX))
            VEC_PUSH(arena, &criteria, &table[i]);
    return criteria;
}

Objectives criteria_derive(Arena *arena, const Model *model, Criteria criteria, uint64_t seed)
{
    Objectives all = objectives_new(arena, model, seed);
    for (size_t i = 0; i < criteria.count; i++) {
        all.criterion = criteria.items[i]->name;
        criteria.items[i]->derive(&all);
    }
    return all;
}
