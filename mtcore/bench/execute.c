/* A run counts once its line is in the journal, which is written after its output. A run that our
 * own deadline cut short, or that could not start, says nothing of the planner and is not kept. */
#include "mtcore/bench/execute.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/journal.h"
#include "base/output.h"

#include <string.h>

enum { JOURNAL_FORMAT = 1 };

typedef struct {
    size_t done, due;
    double seconds;
    bool cannot_start;
} PlannerTally;

typedef struct {
    Arena *arena, *scratch;
    const Bench *bench;
    const BenchOptions *options;
    Diagnostics *diag;
    BenchSession *session;
    Journal *journal;
    Interner keys;
    IndexVec key_runs;
    bool *is_due; /* for each run */
    size_t due_count;

    pthread_mutex_t lock; /* guards the arena, the session, the diagnostics and what follows */
    PlannerTally *tallies;
    bool cannot_write;
} Executor;

static void index_keys(Executor *executor)
{
    Arena *names = arena_new(executor->scratch);
    for (Index run = 0; run < bench_run_count(executor->bench); run++) {
        const uint64_t key = bench_run_key(executor->bench, run);
        if (key != 0 &&
            intern_string(executor->scratch, &executor->keys, record_key_string(names, key)).is_new)
            VEC_PUSH(executor->scratch, &executor->key_runs, run);
        arena_clear(names);
    }
}

static void recall(void *context, const Doc *entry)
{
    Executor *executor = context;
    const char *key = doc_get_string(entry, "key");
    const Index found = key ? intern_find_string(&executor->keys, key) : NO_INDEX;
    if (found == NO_INDEX) {
        executor->session->outdated++;
        return;
    }
    RunRecord *record = &executor->session->records[executor->key_runs.items[found]];
    if (record->is_finished)
        return;
    *record = record_from_doc(executor->arena, executor->bench, entry);
    executor->session->resumed += record->is_finished;
}

static void list_due_runs(Executor *executor)
{
    const Bench *bench = executor->bench;
    executor->is_due = ARENA_ARRAY(executor->scratch, bool, bench_run_count(bench));
    for (size_t i = 0; i < executor->key_runs.count; i++) {
        const Index run = executor->key_runs.items[i];
        const RunPlace place = bench_run_place(bench, run);
        if (executor->session->records[run].is_finished ||
            !executor->options->planners[place.planner] ||
            !executor->options->problems[bench->tasks.items[place.task].problem])
            continue;
        executor->is_due[run] = true;
        executor->due_count++;
        executor->tallies[place.planner].due++;
    }
}

/* Each planner is expected to go on as it began; one that has not begun, to use up its limit. */
static void report_progress(const Executor *executor)
{
    double seconds = 0;
    for (size_t p = 0; p < executor->bench->planners.count; p++) {
        const PlannerTally *tally = &executor->tallies[p];
        const double each = tally->done > 0 ? tally->seconds / (double)tally->done
                                            : executor->bench->limits.seconds;
        seconds += tally->cannot_start ? 0 : each * (double)(tally->due - tally->done);
    }
    const BenchOptions *options = executor->options;
    if (options->report)
        options->report(options->listener,
                        (BenchProgress){executor->session->performed, executor->due_count,
                                        seconds / (double)options->queue->threads});
}

static bool keep(Executor *executor, Arena *scratch, size_t run, const RunRecord *record,
                 const Text *output)
{
    const Bench *bench = executor->bench;
    const char *log = path_join(scratch, bench->results, bench_run_log(scratch, bench, run));
    Diagnostics trouble = diag_new(scratch);
    const bool has_log = output_write(scratch, &(OutputFile){log, *output}, 1, &trouble);
    const Doc *entry = record_to_doc(scratch, bench, run, record);
    const bool is_kept = has_log && journal_append(executor->journal, scratch, entry);
    pthread_mutex_lock(&executor->lock);
    if (!has_log && !executor->cannot_write)
        diag_failure(executor->diag, "%s", trouble.list.items[0].message);
    executor->cannot_write |= !is_kept;
    if (is_kept) {
        executor->session->records[run] = record_from_doc(executor->arena, bench, entry);
        executor->session->performed++;
        PlannerTally *tally = &executor->tallies[bench_run_place(bench, run).planner];
        tally->done++;
        tally->seconds += record->wall_seconds;
        report_progress(executor);
    }
    pthread_mutex_unlock(&executor->lock);
    return is_kept;
}

static void give_up_planner(Executor *executor, Index planner, const char *why)
{
    pthread_mutex_lock(&executor->lock);
    if (!executor->tallies[planner].cannot_start)
        diag_failure(executor->diag, "the planner '%s' %s",
                     executor->bench->planners.items[planner].name, why);
    executor->tallies[planner].cannot_start = true;
    pthread_mutex_unlock(&executor->lock);
}

static bool prepare(void *context, Arena *scratch, size_t run, Job *job)
{
    Executor *executor = context;
    const Index planner = bench_run_place(executor->bench, run).planner;
    pthread_mutex_lock(&executor->lock);
    const bool is_off = executor->tallies[planner].cannot_start;
    pthread_mutex_unlock(&executor->lock);
    if (is_off || !executor->is_due[run])
        return false;
    Diagnostics diag = diag_new(scratch);
    if (bench_job(scratch, executor->bench, run, job, &diag))
        return true;
    give_up_planner(
        executor, planner,
        string_format(scratch, "could not be started: %s", VEC_LAST(&diag.list).message));
    return false;
}

static bool finish(void *context, Arena *scratch, size_t run, const Job *job,
                   const PlannerRun *result)
{
    (void)job;
    Executor *executor = context;
    const RunRecord record = bench_record(scratch, executor->bench, run, result);
    if (record.is_finished)
        return keep(executor, scratch, run, &record, &result->process.output);
    give_up_planner(executor, bench_run_place(executor->bench, run).planner, record.message);
    return true;
}

static bool open_results(Executor *executor)
{
    Arena *arena = executor->scratch;
    const char *results = executor->bench->results;
    const JournalOptions options = {path_join(arena, results, "journal.jsonl"), "bench",
                                    JOURNAL_FORMAT, executor->options->restart ? NULL : recall,
                                    executor};
    executor->journal = journal_open(arena, &options, executor->diag);
    if (!executor->journal)
        return false;
    const char *outputs = path_join(arena, results, "output");
    const int error = folder_make(arena, outputs);
    if (error != 0) {
        diag_failure(executor->diag, "cannot make '%s': %s", outputs, strerror(error));
        journal_close(executor->journal, executor->diag);
    }
    return error == 0;
}

bool bench_execute(Arena *arena, const Bench *bench, const BenchOptions *options, Budget *budget,
                   BenchSession *session, Diagnostics *diag)
{
    Arena *scratch = arena_new(arena);
    *session = (BenchSession){ARENA_ARRAY(arena, RunRecord, bench_run_count(bench))};
    Executor executor = {arena,
                         scratch,
                         bench,
                         options,
                         diag,
                         session,
                         .tallies = ARENA_ARRAY(scratch, PlannerTally, bench->planners.count)};
    index_keys(&executor);
    const bool is_open = open_results(&executor);
    if (is_open) {
        list_due_runs(&executor);
        pthread_mutex_init(&executor.lock, NULL);
        report_progress(&executor);
        queue_run(options->queue, &(Jobs){bench_run_count(bench), prepare, finish, &executor},
                  budget, diag);
        pthread_mutex_destroy(&executor.lock);
        journal_close(executor.journal, diag);
        session->left = executor.due_count - session->performed;
        budget_check(budget);
    }
    arena_destroy(scratch);
    return is_open;
}
