#include "mtcore/campaign/trials.h"

#include "base/parallel.h"

typedef struct {
    Trials *trials;
    size_t first, count;
    pthread_mutex_t lock; /* guards the rest */
    size_t done;
    bool has_trouble;
    Limit reached;
} Batch;

const Trial *trials_request(Trials *trials, const Index *row)
{
    const size_t width = trials->setup.campaign->parameters.count;
    const Interned known = intern_bytes(trials->arena, &trials->rows, row, width * sizeof *row);
    if (known.is_new) {
        Trial *trial = ARENA_NEW(trials->arena, Trial);
        trial->row = ARENA_COPY(trials->arena, Index, row, width);
        VEC_PUSH(trials->arena, &trials->all, trial);
    }
    return trials->all.items[known.index];
}

bool trials_go_on(Trials *trials)
{
    return trials->diag->error_count == 0 && budget_check(trials->budget);
}

static void run_one(void *context, size_t job)
{
    Batch *batch = context;
    const Trials *trials = batch->trials;
    Trial *trial = trials->all.items[batch->first + job];
    Budget budget = budget_part(trials->budget, WORK_UNLIMITED);
    pthread_mutex_lock(&batch->lock);
    const bool is_called_off = batch->has_trouble;
    pthread_mutex_unlock(&batch->lock);
    if (!is_called_off && budget_check(&budget))
        trial_run(arena_new(trials->arena), &trials->setup, trial, &budget);

    pthread_mutex_lock(&batch->lock);
    batch->has_trouble |= trial->trouble.error_count > 0;
    if (budget.reached != LIMIT_NONE)
        batch->reached = budget.reached;
    if (trials->progress.report)
        trials->progress.report(trials->progress.listener, trials->stage, ++batch->done,
                                batch->count);
    pthread_mutex_unlock(&batch->lock);
}

/* Only the first trial's trouble is told, since the others' is most likely the same. */
static void report_trouble(const Batch *batch)
{
    const Trials *trials = batch->trials;
    const Campaign *campaign = trials->setup.campaign;
    for (size_t i = 0; i < batch->count; i++) {
        const Trial *trial = trials->all.items[batch->first + i];
        if (trial->trouble.error_count == 0)
            continue;
        const Diagnostic *message = &trial->trouble.list.items[0];
        if (message->kind == DIAG_FAILURE)
            diag_failure(trials->diag, "%s", message->message);
        else
            diag_error(trials->diag, message->position, "%s", message->message);
        if (message->hint)
            diag_hint(trials->diag, "%s", message->hint);
        const Combination values = campaign_differences(trials->arena, campaign, trial->row, NULL);
        if (message->kind != DIAG_FAILURE)
            diag_note(trials->diag, NOWHERE, "in the case %s",
                      pict_describe(campaign->names, &values));
        return;
    }
}

void trials_run(Trials *trials)
{
    Batch batch = {trials, trials->run_count, trials->all.count - trials->run_count};
    if (batch.count == 0 || !trials_go_on(trials))
        return;
    trials->run_count = trials->all.count;
    pthread_mutex_init(&batch.lock, NULL);
    parallel_run(trials->jobs, batch.count, run_one, &batch);
    pthread_mutex_destroy(&batch.lock);
    if (batch.reached != LIMIT_NONE)
        trials->budget->reached = batch.reached;
    report_trouble(&batch);
}

const Trial *trials_try(Trials *trials, const Index *row)
{
    const Trial *trial = trials_request(trials, row);
    trials_run(trials);
    return trial;
}
