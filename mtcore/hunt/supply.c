#include "mtcore/hunt/supply.h"

#include "base/tunables.h"
#include "mtcore/hunt/edits.h"
#include "mtcore/hunt/excerpt.h"
#include "mtcore/hunt/grammar.h"
#include "mtcore/hunt/traps.h"
#include "mtcore/metamorphic/follow_up.h"

enum {
    CANDIDATES = 40,    /* at most, for one task that is sent */
    LONGEST_WANTED = 4, /* steps of a plan */
    MOST_MUTATIONS = 3,
    EXCERPTS = 12, /* of a given task that is too large */
    EXCERPT_TRIES = 60,
};

const char *origin_name(Origin origin)
{
    static const char *const names[ORIGIN_COUNT] = {"grammar", "trap", "follow-up", "given"};
    return names[origin];
}

bool supply_give(Arena *arena, Supply *supply, const PddlTask *task, Random *random, Budget *budget)
{
    const Sexpr files = specimen_files_of(arena, task);
    const Specimen *whole = specimen_new(arena, files, WORK_HUNT_ORACLE);
    if (whole) {
        VEC_PUSH(arena, &supply->given, whole);
        return true;
    }
    const size_t known = supply->given.count;
    const Plan plan = excerpt_find_plan(arena, task, random, budget);
    for (size_t tries = 0; plan.steps.count > 0 && tries < EXCERPT_TRIES &&
                           supply->given.count < known + EXCERPTS && budget_check(budget);
         tries++) {
        Arena *scratch = arena_new(arena);
        const PddlTask *excerpt = excerpt_of(scratch, task, &plan, random);
        const Specimen *part =
            excerpt ? specimen_new(scratch, specimen_files_of(scratch, excerpt), WORK_HUNT_ORACLE)
                    : NULL;
        if (part && part->truth.plan.steps.count > 0)
            VEC_PUSH(arena, &supply->given, specimen_copy(arena, part));
        arena_destroy(scratch);
    }
    return supply->given.count > known;
}

/* Most random tasks have no plan or a trivial one, and lack some corner that was switched on. 0 for
 * a task that is just as wanted. */
static size_t shortfall(const Specimen *specimen, FeatureSet wanted, FeatureSet untried,
                        size_t length)
{
    const FeatureSet of_plans = FEATURE_BIT(FEATURE_NO_PLAN) | FEATURE_BIT(FEATURE_EMPTY_PLAN);
    const size_t steps = specimen->truth.plan.steps.count;
    const bool is_beside_the_point =
        wanted & untried & ~specimen->features ||
        (wanted & of_plans && !(wanted & of_plans & specimen->features));
    const size_t corners_missed =
        (size_t)__builtin_popcountll(wanted & CORNER_FEATURES & ~specimen->features);
    return (is_beside_the_point ? FEATURE_COUNT : 0) + corners_missed +
           (wanted & of_plans || steps >= length ? 0 : length - steps);
}

static const Specimen *from_grammar(Arena *arena, const Repertoire *repertoire, Random *random)
{
    const FeatureSet wanted = repertoire_draw(repertoire, random);
    const FeatureSet untried = repertoire_untried(repertoire);
    const size_t length = 1 + random_below(random, LONGEST_WANTED);
    const Specimen *best = NULL;
    size_t least = SIZE_MAX;
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < CANDIDATES && least > 0; i++, arena_clear(scratch)) {
        const TaskTexts texts = grammar_task(scratch, wanted, random);
        const Specimen *candidate =
            specimen_of_texts(scratch, texts.domain, texts.problem, WORK_HUNT_ORACLE);
        if (candidate && repertoire_admits(repertoire, candidate->features) &&
            shortfall(candidate, wanted, untried, length) < least) {
            least = shortfall(candidate, wanted, untried, length);
            best = specimen_copy(arena, candidate);
        }
    }
    arena_destroy(scratch);
    return best;
}

static const Specimen *from_traps(Arena *arena, const Repertoire *repertoire, Random *random)
{
    const bool has_costs = repertoire_admits(repertoire, FEATURE_BIT(FEATURE_COSTS));
    if (has_costs && random_chance(random, 50))
        return trap_for_closed_states(arena, random);
    return trap_for_greed(arena, has_costs && random_chance(random, 50), random);
}

/* The oracle decides it like any other task, which is stricter than the relation. */
static const Specimen *from_follow_ups(Arena *arena, const Specimens *solved, Random *random)
{
    const Specimen *source = solved->items[random_below(random, solved->count)];
    const PddlTask *task = source->input.task;
    const Plan *plan = &source->truth.plan;
    const MetamorphicRelation relation =
        RELATION_SUFFIX + random_below(random, RELATION_VALID_PLAN - RELATION_SUFFIX);
    FollowUps follow_ups = {0};
    if (relation != RELATION_SUFFIX)
        follow_ups_add_variants(arena, &follow_ups, relation, task, plan, random);
    else if (plan->steps.count > 1)
        VEC_PUSH(arena, &follow_ups, follow_up_along(arena, task, plan, 1, relation));
    return follow_ups.count == 0
               ? NULL
               : specimen_new(arena, specimen_files_of(arena, follow_ups.items[0].task),
                              WORK_HUNT_ORACLE);
}

static const Specimen *from_given(Arena *arena, const Supply *supply, Random *random)
{
    const Specimen *source = supply->given.items[random_below(random, supply->given.count)];
    const bool may_lack_plan = random_chance(random, 20) || source->truth.status != PLAN_FOUND;
    for (size_t tries = 0; tries < CANDIDATES; tries++) {
        Sexpr files = source->files;
        for (size_t count = 1 + random_below(random, MOST_MUTATIONS); count > 0; count--)
            files = edit_mutating(arena, &files, random);
        const Specimen *mutant = specimen_new(arena, files, WORK_HUNT_ORACLE);
        if (mutant && repertoire_admits(&supply->repertoire, mutant->features) &&
            (may_lack_plan || mutant->truth.status == PLAN_FOUND))
            return mutant;
    }
    return NULL;
}

const Specimen *supply_next(Arena *arena, const Supply *supply, Random *random, Origin *origin)
{
    const Specimen *specimen = NULL;
    if (supply->given.count > 0 && random_chance(random, PERCENT_HUNT_GIVEN)) {
        *origin = ORIGIN_GIVEN;
        specimen = from_given(arena, supply, random);
    } else if (supply->solved.count > 0 && random_chance(random, PERCENT_HUNT_FOLLOW_UPS)) {
        *origin = ORIGIN_FOLLOW_UP;
        specimen = from_follow_ups(arena, &supply->solved, random);
    } else if (supply->wants_traps && random_chance(random, PERCENT_HUNT_TRAPS)) {
        *origin = ORIGIN_TRAP;
        specimen = from_traps(arena, &supply->repertoire, random);
    }
    if (specimen && repertoire_admits(&supply->repertoire, specimen->features))
        return specimen;
    *origin = ORIGIN_GRAMMAR;
    return from_grammar(arena, &supply->repertoire, random);
}
