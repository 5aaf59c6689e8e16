#include "tests/support/random_trial.h"

#include "frontend/load.h"

#include <stdio.h>
#include <stdlib.h>

void trial_fail(const ModelTrial *trial, const char *message)
{
    fprintf(stderr, "%s\n%s", trial->yaml, fixture_messages(trial->t));
    fail_msg("seed %lu: %s", (unsigned long)trial->seed, message);
}

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *value = getenv(name);
    return value ? strtoull(value, NULL, 10) : fallback;
}

void try_random_models(Fixture *t, RandomModel *generate, size_t (*compare)(ModelTrial *trial),
                       uint64_t usual_count)
{
    const uint64_t first = setting("FIRST_SEED", 0), count = setting("SEEDS", usual_count);
    size_t compared = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        ModelTrial trial = {t, arena_new(t->arena), seed, random_new(seed, 0)};
        trial.yaml = generate(trial.arena, &trial.random);
        t->diag = diag_new(t->arena);
        const ModelFile *file =
            model_file_read(trial.arena, source_from_string(trial.arena, "random.yaml", trial.yaml),
                            &(LoadOptions){0}, &t->diag);
        EXPECT(&trial, file, "it cannot be read");
        trial.model = file ? file->models.items[0] : NULL;
        trial.interp = interp_new(trial.arena, trial.model);
        const Outcome reset = interp_reset(trial.interp, trial.arena);
        trial.start = reset.state;
        compared += reset.kind == OUTCOME_TAKEN ? compare(&trial) : 0;
        arena_destroy(trial.arena);
    }
    assert_true(compared >= count);
}
