#include "testgen/cover/criteria.h"

#include "base/attempt.h"
#include "base/tunables.h"

static const Criterion table[] = {
    {"operations", cover_operations, USE_BY_DEFAULT},
    {"goals", cover_goals, USE_BY_DEFAULT},
    {"transitions", cover_transitions, USE_BY_DEFAULT},
    {"states", cover_states, USE_BY_DEFAULT},
    {"tags", cover_tags, USE_BY_DEFAULT},
    {"clauses", cover_clauses, USE_BY_DEFAULT},
    {"refusals", cover_refusals, USE_BY_DEFAULT},
    {"multiobjects", cover_multiobjects, USE_BY_DEFAULT},
    {"boundaries", cover_boundaries, USE_BY_DEFAULT},
    {"effects", cover_effects, USE_BY_DEFAULT},
    {"pairwise", cover_pairwise, USE_ON_REQUEST},
    {"transition-pairs", cover_transition_pairs, USE_ON_REQUEST},
    {"operation-pairs", cover_operation_pairs, USE_ON_REQUEST},
    {"variety", cover_variety, USE_OPPORTUNELY},
    {"rereads", cover_rereads, USE_OPPORTUNELY},
    {"mutants", cover_mutants, USE_BY_DEFAULT},
    {"confusions", cover_mutants, USE_OPPORTUNELY},
    {"deadlines", NULL, USE_BY_DEFAULT},
    {"outputs", NULL, USE_BY_DEFAULT},
    {"scenarios", cover_scenarios, USE_OPPORTUNELY},
    {"complete", NULL, USE_BY_NAME},
    {"races", NULL, USE_BY_NAME},
    {"awkward", NULL, USE_OPPORTUNELY},
};

static bool is_default(const Criterion *criterion, bool is_for_tours)
{
    return criterion->use == USE_BY_DEFAULT || (criterion->use == USE_OPPORTUNELY && !is_for_tours);
}

Criteria criteria_named(Arena *arena, const char *list, bool is_for_tours, Diagnostics *diag)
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
            (table[i].use != USE_BY_NAME && string_vec_find(&names, "all") != NO_INDEX) ||
            (is_default(&table[i], is_for_tours) && string_vec_find(&names, "default") != NO_INDEX))
            VEC_PUSH(arena, &criteria, &table[i]);
    return criteria;
}

bool criteria_have(Criteria criteria, const char *name)
{
    for (size_t i = 0; i < criteria.count; i++)
        if (string_equal(criteria.items[i]->name, name))
            return true;
    return false;
}

typedef struct {
    const Criterion *criterion;
    Targets *all;
} Derivation;

static void derive(void *context)
{
    const Derivation *derivation = context;
    derivation->criterion->derive(derivation->all);
}

Targets criteria_derive(Arena *arena, const Model *model, Criteria criteria, uint64_t seed,
                        ReachGraph *graph, Budget *budget)
{
    Targets all = targets_new(arena, model, seed, graph, budget);
    for (size_t i = 0; i < criteria.count && targets_have_room(&all); i++) {
        all.criterion = criteria.items[i]->name;
        all.is_opportunistic = criteria.items[i]->use == USE_OPPORTUNELY;
        all.first_of_criterion = all.list.count;
        if (criteria.items[i]->derive)
            attempt_with_share(budget, DERIVING_SHARE, derive,
                               &(Derivation){criteria.items[i], &all});
    }
    return all;
}
