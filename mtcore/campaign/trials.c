#include "mtcore/campaign/trials.h"

typedef struct {
    Trials *trials;
    size_t first, count;
    atomic_bool is_called_off;
    pthread_mutex_t lock; /* guards the rest */
    size_t done;
    Limit reached;
} Batch;

const Trial *trials_request(Trials *trials, const Index *row)
{
    const size_t width = trials->setup.campaign->parameters.count;
    const Interned known = intern_bytes(trials->arena, &trials->rows, row, width * sizeof *row);
    if (known.is_new) {
        Trial *trial = ARENA_NEW(trials->arena, Trial);
        trial->arena = arena_new(trials->arena);
        trial->row = ARENA_COPY(trials->arena, Index, row, width);
        VEC_PUSH(trials->arena, &trials->all, trial);
    }
    return trials->all.items[known.index];
}

bool trials_go_on(Trials *trials)
{
    return trials->diag->error_count == 0 && trials->queue->outstanding == 0 &&
           budget_check(trials->budget);
}

/* Counts a trial as done, and returns whether the others should go on. */
static bool note_done(Batch *batch, const Trial *trial)
{
    const Trials *trials = batch->trials;
    pthread_mutex_lock(&batch->lock);
    if (trial->limit != LIMIT_NONE)
        batch->reached = trial->limit;
    if (trials->progress.report)
        trials->progress.report(trials->progress.listener, trials->stage, ++batch->done,
                                batch->count);
    pthread_mutex_unlock(&batch->lock);
    if (trial->limit != LIMIT_NONE || trial->trouble.error_count > 0)
        batch->is_called_off = true;
    return !batch->is_called_off;
}

static bool prepare(void *context, Arena *arena, size_t number, Job *job)
{
    Batch *batch = context;
    const Trials *trials = batch->trials;
    Trial *trial = trials->all.items[batch->first + number];
    if (batch->is_called_off)
        return false;
    Judging *judging = trial_begin(arena, &trials->setup, trial, trials->budget, job);
    job->own = judging;
    if (!judging)
        note_done(batch, trial);
    return judging != NULL;
}

static bool finish(void *context, Arena *arena, size_t number, const Job *job,
                   const PlannerRun *run)
{
    (void)arena;
    Batch *batch = context;
    trial_finish(job->own, run);
    return note_done(batch, batch->trials->all.items[batch->first + number]);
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
    queue_run(trials->queue, &(Jobs){batch.count, prepare, finish, &batch}, trials->budget,
              trials->diag);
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
