/* Plays the seeds, and the cases that once made a target fail, without libFuzzer. */
#include "base/files.h"
#include "tests/fuzz/harness.h"
#include "tests/support/fixture.h"

static size_t replay_folder(Fixture *t, const FuzzTarget *target, const char *kind)
{
    const char *folder = string_format(t->arena, "tests/fuzz/%s/%s", kind, target->name);
    StringVec names = {0};
    folder_list(t->arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(t->arena, folder, names.items[i]);
        Text input = text_new(t->arena);
        assert_int_equal(file_read(path, SIZE_MAX / 2, &input), 0);
        print_message("%s\n", path);
        fuzz_run(target, text_string(&input), input.length);
    }
    return names.count;
}

TEST(every_target_survives_its_seeds)
{
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        assert_true(replay_folder(t, target, "seeds") > 0);
}

TEST(what_was_mended_stays_mended)
{
    size_t count = 0;
    for (const FuzzTarget *target = fuzz_targets; target->name; target++)
        count += replay_folder(t, target, "cases");
    assert_true(count > 0);
}

RUN_TESTS(CASE(every_target_survives_its_seeds), CASE(what_was_mended_stays_mended))
