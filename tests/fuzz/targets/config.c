/* The files "campaign" and "bench", with those that they name, and their journals "answers" and
 * "runs". The planner of a campaign's case seems to answer with the file "plan". */
#include "base/journal.h"
#include "mtcore/bench/export.h"
#include "mtcore/campaign/trial.h"
#include "tests/fuzz/harness.h"

/* Fills the templates for the baseline, and holds the plan against the requirements. */
static void judge_baseline(Fuzzing *fuzzing, const TrialSetup *setup)
{
    Trial trial = {fuzzing->arena, setup->campaign->sets.items[0].baseline};
    Job job;
    Judging *judging = trial_begin(fuzzing->arena, setup, &trial, fuzzing->budget, &job);
    if (!judging)
        return;
    const Source *plan = fuzz_source(fuzzing, "plan");
    PlannerRun run = {RUN_GAVE_UP, .message = "gave no plan"};
    run.process.output = text_new(fuzzing->arena);
    if (plan)
        run_judge_plan_text(fuzzing->arena, job.input.task, plan->text, &run);
    trial_finish(judging, &run);
}

static void read_campaign(Fuzzing *fuzzing, const Source *source)
{
    const Campaign *campaign =
        campaign_read(fuzzing->arena, source, &(CampaignOverrides){0}, fuzzing->diag);
    if (!campaign)
        return;
    const char *journal = fuzz_path(fuzzing, "answers");
    const TrialSetup setup = {
        campaign,
        journal ? store_open(fuzzing->arena, journal, STORE_CHANGED, fuzzing->diag) : NULL};
    judge_baseline(fuzzing, &setup);
    if (setup.store)
        store_close(setup.store, true, fuzzing->diag);
}

typedef struct {
    Arena *arena;
    const Bench *bench;
    RunRecord *records;
    size_t count;
} Recall;

/* Keys are hashes, which no mutation would hit, so the entries go to the runs in turn. */
static void recall(void *context, const Doc *entry)
{
    Recall *so_far = context;
    if (so_far->count < bench_run_count(so_far->bench))
        so_far->records[so_far->count++] = record_from_doc(so_far->arena, so_far->bench, entry);
}

static void read_bench(Fuzzing *fuzzing, const char *path)
{
    Arena *arena = fuzzing->arena;
    const Bench *bench = bench_read(arena, path, "prestate", fuzzing->diag);
    if (!bench || !fuzz_path(fuzzing, "runs"))
        return;
    Recall recalled = {arena, bench, ARENA_ARRAY(arena, RunRecord, bench_run_count(bench))};
    const JournalOptions options = {fuzz_path(fuzzing, "runs"), "bench", 1, recall, &recalled};
    Journal *journal = journal_open(arena, &options, fuzzing->diag);
    if (!journal)
        return;
    journal_close(journal, fuzzing->diag);
    const BenchResults *results = bench_results(arena, bench, recalled.records);
    Text text = text_new(arena);
    bench_write_tables(&text, results);
    bench_write_csv(&text, results);
    bench_write_page(&text, results);
}

void fuzz_config(Fuzzing *fuzzing)
{
    const Source *campaign = fuzz_source(fuzzing, "campaign");
    if (campaign)
        read_campaign(fuzzing, campaign);
    const char *bench = fuzz_path(fuzzing, "bench");
    if (bench)
        read_bench(fuzzing, bench);
}
