#include "mtcore/hunt/hunt.h"

#include "base/tunables.h"

/* Batches start small, while there is much to learn, and grow to a quarter of all tasks so far. */
enum {
    FIRST_BATCH = 12,
    LARGEST_BATCH = 256,
    LARGEST_CLUSTER_BATCH = 2000,
    PATIENCE = 60, /* tasks without any answer, after which the planner is taken to be misused */
};

/* Later than this share of the time, a new fault ends its batch, to leave time for reducing it. */
static const double LATE = 0.7;

typedef struct {
    Arena *arena;
    const Specimen *specimen;
    Origin origin;
    Answer answer;
} Trial;

typedef struct {
    Arena *arena;
    const HuntOptions *options;
    Budget *budget;
    Diagnostics *diag;
    Supply supply;
    HuntResult result;
    double late;

    Arena *batch;
    Trial *trials;
    uint64_t first_stream; /* of random numbers, for the first of the trials */
} Hunt;

FeatureSet hunt_finding_cause(const HuntFinding *finding)
{
    return finding->fault.specimen->features & ~INCIDENTAL_FEATURES;
}

bool hunt_was_answered(const HuntResult *result)
{
    uint64_t count = result->answers[ANSWER_RIGHT];
    for (AnswerKind kind = ANSWER_NOT_OPTIMAL; kind < ANSWER_CRASH; kind++)
        count += result->answers[kind];
    return count > 0;
}

/* A corner that is mishandled shows in every way, depending on the task around it. */
static bool explains(const HuntFinding *finding, FeatureSet features, AnswerKind kind)
{
    const FeatureSet cause = hunt_finding_cause(finding);
    return features_include(features, cause) &&
           (kind == finding->fault.answer.kind || cause & CORNER_FEATURES);
}

static HuntFinding *find_explanation(const Hunt *hunt, FeatureSet features, AnswerKind kind)
{
    for (size_t i = 0; i < hunt->result.findings.count && !hunt->options->only_given; i++)
        if (explains(&hunt->result.findings.items[i], features, kind))
            return &hunt->result.findings.items[i];
    return NULL;
}

static bool prepare(void *context, Arena *arena, size_t number, Job *job)
{
    (void)arena;
    const Hunt *hunt = context;
    Trial *trial = &hunt->trials[number];
    if (!trial->arena) {
        trial->arena = arena_new(hunt->batch);
        Random random = random_new(hunt->options->seed, hunt->first_stream + number);
        trial->specimen = supply_next(trial->arena, &hunt->supply, &random, &trial->origin);
    }
    const Quarry *quarry = &hunt->options->quarry;
    if (trial->specimen)
        *job = (Job){quarry->planner, trial->specimen->input, .limits = quarry->limits};
    return trial->specimen != NULL;
}

static bool finish(void *context, Arena *arena, size_t number, const Job *job,
                   const PlannerRun *run)
{
    (void)arena, (void)job;
    const Hunt *hunt = context;
    Trial *trial = &hunt->trials[number];
    trial->answer = answer_judge(trial->arena, &hunt->options->quarry, trial->specimen, run);
    const AnswerKind kind = trial->answer.kind;
    const bool is_news =
        answer_is_fault(kind) && !find_explanation(hunt, trial->specimen->features, kind);
    return kind != ANSWER_IMPOSSIBLE && !(is_news && clock_seconds() > hunt->late);
}

static void learn_from(Hunt *hunt, const Trial *trial)
{
    const AnswerKind kind = trial->answer.kind;
    const FeatureSet features = trial->specimen->features;
    hunt->result.tasks++;
    hunt->result.answers[kind]++;
    hunt->result.origins[trial->origin]++;
    if (kind == ANSWER_IMPOSSIBLE)
        diag_failure(hunt->diag, "%s", trial->answer.message);
    if (kind != ANSWER_RIGHT && !hunt_was_answered(&hunt->result))
        hunt->result.last_excuse = string_copy(hunt->arena, trial->answer.message);
    if (kind == ANSWER_RIGHT && trial->specimen->truth.plan.steps.count > 0 &&
        trial->origin != ORIGIN_FOLLOW_UP)
        VEC_PUSH(hunt->arena, &hunt->supply.solved, trial->specimen);
    if (kind != ANSWER_REFUSED && kind != ANSWER_TIMED_OUT) {
        repertoire_accept(&hunt->supply.repertoire, features);
        return;
    }
    FeatureRecord *suspect = repertoire_suspect(&hunt->supply.repertoire, features);
    if (suspect)
        (*(kind == ANSWER_REFUSED ? &suspect->refused : &suspect->timed_out))++;
}

/* Shrinking cannot move a corner from a rule or the goal to an action, so one fault may be found in
 * several settings. What they share is avoided from now on, and the smaller stands for both. */
static bool merge_by_corners(Hunt *hunt, const HuntFinding *finding)
{
    const FeatureSet cause = hunt_finding_cause(finding);
    for (size_t i = 0; i < hunt->result.findings.count && cause & CORNER_FEATURES; i++) {
        HuntFinding *old = &hunt->result.findings.items[i];
        if ((hunt_finding_cause(old) ^ cause) & CORNER_FEATURES)
            continue;
        VEC_PUSH(hunt->arena, &hunt->supply.repertoire.avoided, hunt_finding_cause(old) & cause);
        if (specimen_line_count(finding->fault.specimen) < specimen_line_count(old->fault.specimen))
            *old = (HuntFinding){finding->fault, old->origin, old->task, old->occurrences};
        old->occurrences++;
        return true;
    }
    return false;
}

/* An earlier finding gives way to one that explains it, unless it has a corner of its own. */
static void add_finding(Hunt *hunt, HuntFinding finding)
{
    const FeatureSet cause = hunt_finding_cause(&finding);
    size_t kept = 0;
    for (size_t i = 0; i < hunt->result.findings.count; i++) {
        const HuntFinding old = hunt->result.findings.items[i];
        const FeatureSet old_cause = hunt_finding_cause(&old);
        if (!hunt->options->only_given && explains(&finding, old_cause, old.fault.answer.kind) &&
            (cause & CORNER_FEATURES || !(old_cause & CORNER_FEATURES)))
            finding.occurrences += old.occurrences;
        else
            hunt->result.findings.items[kept++] = old;
    }
    hunt->result.findings.count = kept;
    VEC_PUSH(hunt->arena, &hunt->result.findings, finding);
    if (cause & CORNER_FEATURES)
        VEC_PUSH(hunt->arena, &hunt->supply.repertoire.avoided, cause);
}

/* A wrong plan speaks for itself, but a crash may have been the machine's fault. */
static bool crashes_again(const Hunt *hunt, const Trial *trial)
{
    const Quarry *quarry = &hunt->options->quarry;
    const PlannerRun run = planner_run(trial->arena, quarry->planner, &trial->specimen->input,
                                       run_limits_within(quarry->limits, hunt->budget));
    return answer_judge(trial->arena, quarry, trial->specimen, &run).kind == ANSWER_CRASH;
}

static void pursue(Hunt *hunt, const Trial *trial, uint64_t number)
{
    const HuntOptions *options = hunt->options;
    const Answer *answer = &trial->answer;
    /* One that fails on every task was more likely called in the wrong way. */
    if (answer->kind == ANSWER_CRASH && !answer->was_killed && !options->only_given &&
        !hunt_was_answered(&hunt->result))
        return;
    HuntFinding *known = find_explanation(hunt, trial->specimen->features, answer->kind);
    if (known) {
        known->occurrences++;
        return;
    }
    /* With no time to reduce it, it could only pass for a new cause. */
    const bool is_too_late = !budget_check(hunt->budget) && hunt->result.findings.count > 0;
    if (is_too_late || hunt->result.findings.count >= options->most_findings ||
        (answer->kind == ANSWER_CRASH && !crashes_again(hunt, trial)))
        return;
    Budget budget = budget_part(hunt->budget, options->only_given ? 0 : WORK_UNLIMITED);
    const Reduced fault = reduce_fault(hunt->arena, &options->quarry, trial->specimen, answer,
                                       options->queue->threads, &budget);
    const HuntFinding finding = {fault, trial->origin, number, 1};
    if (options->only_given || !merge_by_corners(hunt, &finding))
        add_finding(hunt, finding);
    options->report(options->listener, &hunt->result);
}

/* The batch before stays until this one has run, as its tasks are the sources of follow-ups. */
static void run_batch(Hunt *hunt, Arena *batch, Trial *trials, size_t count)
{
    Arena *previous = hunt->batch;
    hunt->batch = batch;
    hunt->trials = trials;
    queue_run(hunt->options->queue, &(Jobs){count, prepare, finish, hunt}, hunt->budget,
              hunt->diag);
    hunt->first_stream += count;
    hunt->supply.solved.count = 0;
    if (previous)
        arena_destroy(previous);
    uint64_t number = hunt->result.tasks;
    for (size_t i = 0; i < count; i++)
        if (trials[i].answer.kind != ANSWER_NONE)
            learn_from(hunt, &trials[i]);
    for (size_t i = 0; i < count && hunt->diag->error_count == 0; i++) {
        number += trials[i].answer.kind != ANSWER_NONE;
        if (answer_is_fault(trials[i].answer.kind))
            pursue(hunt, &trials[i], number);
    }
    hunt->result.dropped = repertoire_dropped(&hunt->supply.repertoire);
    hunt->options->report(hunt->options->listener, &hunt->result);
}

static void run_given(Hunt *hunt)
{
    const size_t count = hunt->options->given.count;
    Arena *batch = arena_new(hunt->arena);
    Trial *trials = ARENA_ARRAY(batch, Trial, count);
    for (size_t i = 0; i < count; i++) {
        const PlannerInput *input = &hunt->options->given.items[i];
        trials[i] = (Trial){arena_new(batch), specimen_verbatim(batch, input, WORK_HUNT_GIVEN),
                            ORIGIN_GIVEN};
        if (!trials[i].specimen) {
            diag_error(hunt->diag, (Position){input->problem},
                       "exhaustive search cannot decide this task");
            diag_hint(hunt->diag, "'optimality' judges a planner on tasks of any size");
        }
    }
    if (hunt->diag->error_count == 0)
        run_batch(hunt, batch, trials, count);
}

static bool should_go_on(Hunt *hunt)
{
    const HuntResult *result = &hunt->result;
    return result->tasks < hunt->options->most_tasks &&
           hunt->first_stream <
               PATIENCE + 2 * result->tasks && /* or else nothing is left to send */
           result->findings.count < hunt->options->most_findings &&
           (hunt->first_stream < PATIENCE || hunt_was_answered(result)) &&
           hunt->diag->error_count == 0 && budget_check(hunt->budget);
}

static size_t batch_size(const Hunt *hunt)
{
    const uint64_t largest = hunt->options->queue->slurm ? LARGEST_CLUSTER_BATCH : LARGEST_BATCH;
    const uint64_t left = hunt->options->most_tasks - hunt->result.tasks;
    const uint64_t size = MAX(hunt->first_stream / 4, FIRST_BATCH);
    return MIN(size, MIN(largest, left));
}

static void run_generated(Hunt *hunt)
{
    const HuntOptions *options = hunt->options;
    Random random = random_new(options->seed, UINT64_MAX);
    for (size_t i = 0; i < options->given.count; i++)
        if (!supply_give(hunt->arena, &hunt->supply, options->given.items[i].task, &random,
                         hunt->budget))
            diag_warning(
                hunt->diag, (Position){options->given.items[i].problem},
                "left out: exhaustive search can decide neither this task nor a part of it");
    while (should_go_on(hunt)) {
        Arena *batch = arena_new(hunt->arena);
        const size_t count = batch_size(hunt);
        run_batch(hunt, batch, ARENA_ARRAY(batch, Trial, count), count);
    }
}

HuntResult hunt_run(Arena *arena, const HuntOptions *options, Budget *budget, Diagnostics *diag)
{
    const double now = clock_seconds();
    Hunt hunt = {arena, options, budget, diag, .late = now + LATE * (budget->deadline - now)};
    hunt.supply.wants_traps = !options->quarry.is_satisficing;
    if (options->only_given)
        run_given(&hunt);
    else
        run_generated(&hunt);
    return hunt.result;
}
