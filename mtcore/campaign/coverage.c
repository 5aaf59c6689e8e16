#include "mtcore/campaign/coverage.h"

#include "base/random.h"
#include "base/sort.h"
#include "mtcore/campaign/reduce.h"
#include "mtcore/campaign/task/interaction.h"
#include "testgen/combine/baseline.h"

enum { PROPOSAL_STREAM = 1 };

const char *part_kind_name(PartKind kind)
{
    static const char *const names[] = {"actions", "effects", "conditions", "goal pairs"};
    return names[kind];
}

static const char *key_of(Arena *arena, const Part *part)
{
    return string_format(arena, "%d %s", part->kind, part->name);
}

static void add_part(Arena *arena, DomainCoverage *coverage, const Part *part)
{
    if (intern_string(arena, &coverage->keys, key_of(arena, part)).is_new)
        VEC_PUSH(arena, &coverage->parts, (CoveredPart){part->kind, part->name, 0, NO_INDEX});
}

/* The known parts that a trial exercises, each once. */
static IndexVec parts_of(Arena *arena, const DomainCoverage *coverage, const Trial *trial)
{
    IndexVec parts = {0};
    for (size_t i = 0; i < trial->exercised.count; i++) {
        const Index part =
            intern_find_string(&coverage->keys, key_of(arena, &trial->exercised.items[i]));
        if (part != NO_INDEX)
            VEC_PUSH(arena, &parts, part);
    }
    parts.count = sort_unique_indices(parts.items, parts.count);
    return parts;
}

/* A kind is paired with itself only if some case has two goals of that kind. */
static void add_goal_pairs(Arena *arena, DomainCoverage *coverage, const PddlTask *task,
                           const CampaignCases *cases)
{
    StringVec kinds = {0};
    Interner seen = {0};
    Interner repeated = {0};
    for (size_t c = 0; c < cases->count; c++) {
        const StringVec *own = &cases->items[c].trial->goal_kinds;
        for (size_t i = 0; i < own->count; i++) {
            if (intern_string(arena, &seen, own->items[i]).is_new)
                VEC_PUSH(arena, &kinds, own->items[i]);
            if (string_vec_find(own, own->items[i]) != i)
                intern_string(arena, &repeated, own->items[i]);
        }
    }
    StringVec lone = {0};
    for (size_t i = 0; i < kinds.count; i++)
        if (intern_find_string(&repeated, kinds.items[i]) == NO_INDEX)
            VEC_PUSH(arena, &lone, interaction_name(arena, kinds.items[i], kinds.items[i]));
    const StringVec pairs = interaction_pairs(arena, task, &kinds);
    for (size_t i = 0; i < pairs.count; i++)
        if (string_vec_find(&lone, pairs.items[i]) == NO_INDEX)
            add_part(arena, coverage, &(Part){PART_GOALS, pairs.items[i]});
}

DomainCoverage coverage_measure(Arena *arena, const Parts *known, const PddlTask *task,
                                const CampaignCases *cases)
{
    DomainCoverage coverage = {0};
    for (size_t i = 0; i < known->count; i++)
        add_part(arena, &coverage, &known->items[i]);
    add_goal_pairs(arena, &coverage, task, cases);
    Arena *scratch = arena_new(arena);
    for (size_t c = 0; c < cases->count; c++) {
        const IndexVec parts = parts_of(scratch, &coverage, cases->items[c].trial);
        for (size_t i = 0; i < parts.count; i++)
            coverage.parts.items[parts.items[i]].case_count++;
        arena_clear(scratch);
    }
    arena_destroy(scratch);
    return coverage;
}

static bool is_open_gap(const CoveredPart *part)
{
    return part->case_count == 0 && part->proposal == NO_INDEX;
}

typedef struct {
    const ConstraintSet *set;
    const Trial *trial;
    IndexVec parts;
} Candidate;

typedef VEC(Candidate) Candidates;

static Candidates try_random_rows(Trials *trials, uint64_t seed)
{
    const Campaign *campaign = trials->setup.campaign;
    Random random = random_new(seed, PROPOSAL_STREAM);
    const Index *open = combine_open_row(trials->arena, &campaign->names->core);
    Index *drawn = combine_open_row(trials->arena, &campaign->names->core);
    Candidates candidates = {0};
    for (size_t i = 0; i < campaign->proposal_tries; i++) {
        const ConstraintSet *set = &campaign->sets.items[i % campaign->sets.count];
        for (size_t p = 0; p < campaign->parameters.count; p++)
            drawn[p] = random_below(&random, set->whole->core.parameters.items[p].value_count);
        const Index *row =
            baseline_nearest(trials->arena, &set->whole->core, open, drawn, trials->budget);
        if (row)
            VEC_PUSH(trials->arena, &candidates, (Candidate){set, trials_request(trials, row)});
    }
    trials_run(trials);
    return candidates;
}

static const Candidate *most_useful(const DomainCoverage *coverage, const Candidates *candidates)
{
    const Candidate *best = NULL;
    size_t most = 0;
    for (size_t c = 0; c < candidates->count; c++) {
        const IndexVec *parts = &candidates->items[c].parts;
        size_t filled = 0;
        for (size_t i = 0; i < parts->count; i++)
            filled += is_open_gap(&coverage->parts.items[parts->items[i]]);
        if (filled > most) {
            best = &candidates->items[c];
            most = filled;
        }
    }
    return best;
}

static bool exercises_all(const Trial *trial, const void *context)
{
    const Parts *wanted = context;
    for (const Part *part = wanted->items; part < wanted->items + wanted->count; part++) {
        bool is_found = false;
        for (size_t i = 0; i < trial->exercised.count; i++)
            is_found |= trial->exercised.items[i].kind == part->kind &&
                        string_equal(trial->exercised.items[i].name, part->name);
        if (!is_found)
            return false;
    }
    return true;
}

/* Proposes the row nearest to its baseline that fills the same gaps. */
static void propose(DomainCoverage *coverage, Trials *trials, const Candidate *candidate)
{
    Parts filled = {0};
    for (size_t i = 0; i < candidate->parts.count; i++) {
        CoveredPart *part = &coverage->parts.items[candidate->parts.items[i]];
        if (is_open_gap(part)) {
            part->proposal = (Index)coverage->proposals.count;
            VEC_PUSH(trials->arena, &filled, (Part){part->kind, part->name});
        }
    }
    const ConstraintSet *set = candidate->set;
    const Reduced reduced =
        trials_reduce(trials, set, candidate->trial, set->baseline, exercises_all, &filled);
    VEC_PUSH(trials->arena, &coverage->proposals, (Proposal){set, reduced.trial->row});
}

void coverage_propose(DomainCoverage *coverage, const Trials *trials, uint64_t seed)
{
    Arena *arena = trials->arena;
    bool has_gap = false;
    for (size_t i = 0; i < coverage->parts.count; i++)
        has_gap |= is_open_gap(&coverage->parts.items[i]);
    if (!has_gap)
        return;
    const TrialSetup setup = {
        trials->setup.campaign,
        .planner = planner_spec_parse(arena, "builtin:optimal", ".", NOWHERE, trials->diag)};
    Trials own = {arena,
                  setup,
                  trials->queue,
                  trials->budget,
                  trials->diag,
                  trials->progress,
                  .stage = trials->stage};
    const Candidates candidates = try_random_rows(&own, seed);
    coverage->tries = own.run_count;
    for (size_t i = 0; i < candidates.count; i++)
        candidates.items[i].parts = parts_of(arena, coverage, candidates.items[i].trial);
    for (const Candidate *best; (best = most_useful(coverage, &candidates));)
        propose(coverage, &own, best);
}
