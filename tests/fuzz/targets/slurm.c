/* A folder that is shared with a cluster: the keys "prestate-a.keys", and the job "a.job" with its
 * "a.result". Each of Slurm's commands, and each planner, seems to print "main". */
#include "mtcore/queue/job_file.h"
#include "mtcore/queue/slurm_array.h"
#include "tests/fuzz/harness.h"

static void collect(Fuzzing *fuzzing)
{
    const Job job = {
        planner_spec_parse(fuzzing->arena, "builtin:fast", ".", NOWHERE, fuzzing->diag),
        {fuzz_task(fuzzing)}};
    PlannerRun run;
    if (!job_file_read_result(fuzzing->arena, fuzzing->folder, "a", &job, &run))
        return;
    process_describe_end(fuzzing->arena, &run.process);
    fuzz_demand(fuzzing, run.outcome == RUN_SOLVED || run.message, "a failed run has a message");
}

static void submit(Fuzzing *fuzzing)
{
    const SlurmOptions slurm = {fuzzing->folder, "prestate"};
    const StringVec keys = string_split(fuzzing->arena, "a b c", ' ');
    SlurmActivity activity = {0};
    size_t taken;
    if (slurm_find_active(fuzzing->arena, &slurm, true, &activity, fuzzing->diag) &&
        slurm_submit(fuzzing->arena, &slurm, &keys, (SlurmRequest){0}, &activity, &taken,
                     fuzzing->diag))
        fuzz_demand(fuzzing, taken == keys.count, "what sbatch accepts is submitted");
}

void fuzz_slurm(Fuzzing *fuzzing)
{
    const char *output = fuzz_path(fuzzing, "main"), *keys = fuzz_path(fuzzing, "prestate-a.keys");
    if (!output)
        return;
    fuzz_mock_children(output, 0);
    if (keys && !slurm_work(fuzzing->arena, keys, 0, fuzzing->diag))
        fuzz_demand(fuzzing, fuzzing->diag->error_count > 0, "a refusal has a message");
    collect(fuzzing);
    submit(fuzzing);
}
