#include "mtcore/campaign/run.h"

#include "base/doc_read.h"

/* The baseline's task, which stands for the domain. */
typedef struct {
    const PddlTask *task;
    Parts parts;
} Specimen;

static void check_requirements(Arena *arena, const Campaign *campaign, const Trace *trace,
                               Diagnostics *diag)
{
    Vocabulary vocabulary = {arena, diag, .words = campaign->vocabulary.words, .trace = trace};
    VEC_APPEND(arena, &vocabulary.bound, &campaign->vocabulary.bound);
    for (size_t r = 0; r < campaign->requirements.count; r++)
        for (size_t i = 0; i < campaign->requirements.items[r].phrases.count; i++)
            phrase_check(&vocabulary, campaign->requirements.items[r].phrases.items[i]);
    for (size_t i = 0; i < doc_listed_count(campaign->filler); i++) {
        const Doc *name = doc_listed(campaign->filler, i);
        phrase_check_action(&vocabulary, doc_text(name), name->position);
    }
}

/* What is wrong here is wrong with the campaign, and not with one of its cases. */
static bool examine_baseline(Arena *arena, const Campaign *campaign, Specimen *specimen,
                             Budget *budget, Diagnostics *diag)
{
    Evaluation evaluation =
        campaign_bind(campaign, campaign->sets.items[0].baseline, arena, budget, diag);
    Instance *instance = instance_new(campaign, &evaluation);
    if (!instance && diag->error_count > 0)
        diag_note(diag, NOWHERE,
                  "this is with the baseline's values filled in; see --show baseline");
    Trace *trace =
        instance ? instance->methods->trace(instance, ARENA_NEW(arena, Plan), diag) : NULL;
    if (!trace)
        return false;
    trial_planner(campaign, &evaluation);
    check_requirements(arena, campaign, trace, diag);
    *specimen = (Specimen){instance->input.task, instance->methods->parts(instance, trace)};
    return diag->error_count == 0;
}

static void run_suites(Trials *trials, const CampaignCases *cases)
{
    trials->stage = "cases";
    for (size_t i = 0; i < cases->count; i++)
        cases->items[i].trial = trials_request(trials, cases->items[i].row);
    trials_run(trials);
}

static void follow_up(Trials *trials, const Specimen *specimen, uint64_t seed,
                      CampaignResults *results)
{
    CampaignCases *cases = &results->cases;
    trials->stage = "boundaries";
    results->boundaries = boundaries_find(trials, cases);
    trials->stage = "triage";
    trials->setup.wants_conflict = false;
    results->groups = triage(trials, cases);
    trials->stage = "proposals";
    results->coverage = coverage_measure(trials->arena, &specimen->parts, specimen->task, cases);
    if (trials_go_on(trials))
        coverage_propose(&results->coverage, trials, seed);
    for (size_t i = 0; i < trials->all.count; i++) {
        const Trial *trial = trials->all.items[i];
        results->reused += trial->was_stored;
        results->planned += !trial->was_stored && trial->reached > CHECK_INPUT;
    }
}

bool campaign_run(Arena *arena, const Campaign *campaign, const CampaignOptions *options,
                  CampaignResults *results, Budget *budget, Diagnostics *diag)
{
    *results = (CampaignResults){campaign};
    Specimen specimen;
    if (!examine_baseline(arena, campaign, &specimen, budget, diag) ||
        !cases_generate(arena, campaign, options->seed, &results->cases, budget, diag))
        return false;
    AnswerStore *store = store_open(arena, options->journal_path, options->store_mode, diag);
    if (!store)
        return false;
    const TrialSetup setup = {campaign, store, .wants_conflict = true};
    Trials trials = {arena, setup, options->queue, budget, diag, options->progress};
    run_suites(&trials, &results->cases);
    const bool is_collected = options->queue->outstanding == 0;
    trials.queue = &(Queue){arena, options->queue->threads};
    if (is_collected)
        follow_up(&trials, &specimen, options->seed, results);
    results->limit = budget->reached;
    store_close(store, is_collected && results->limit == LIMIT_NONE && diag->error_count == 0,
                diag);
    return is_collected && diag->error_count == 0;
}
