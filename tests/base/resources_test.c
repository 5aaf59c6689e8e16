#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): sched_setaffinity

#include "base/files.h"
#include "base/resources.h"
#include "tests/support/fixture.h"

#include <sched.h>
#include <string.h>

/* `files` is a path, its contents, and so on. */
static Resources resources_with(Fixture *t, const char *const *files)
{
    TempFolder *root = temp_folder_new(t->arena, &t->diag);
    for (; *files; files += 2) {
        const char *path = path_join(t->arena, root->path, files[0]);
        assert_int_equal(folder_make(t->arena, path_folder(t->arena, path)), 0);
        assert_int_equal(file_write(path, files[1], strlen(files[1])), 0);
    }
    const Resources resources = resources_available(t->arena, root->path);
    temp_folder_destroy(root);
    return resources;
}

TEST(the_tightest_group_above_counts)
{
    const Resources resources =
        resources_with(t, (const char *[]){"proc/self/cgroup", "0::/job/step\n",
                                           "sys/fs/cgroup/job/step/memory.max", "max\n",
                                           "sys/fs/cgroup/job/memory.max", "5000000\n",
                                           "sys/fs/cgroup/cpu.max", "50000 100000\n", NULL});
    assert_int_equal(resources.bytes, 5000000);
    assert_int_equal(resources.cores, 1);
}

TEST(groups_of_the_first_version_count)
{
    const Resources resources = resources_with(
        t, (const char *[]){"proc/self/cgroup", "4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n",
                            "sys/fs/cgroup/memory/memory.limit_in_bytes", "7000000\n",
                            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n",
                            "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n", NULL});
    assert_int_equal(resources.bytes, 7000000);
    assert_int_equal(resources.cores, 1);
}

TEST(the_affinity_mask_counts)
{
    cpu_set_t mask;
    assert_int_equal(sched_getaffinity(0, sizeof mask, &mask), 0);
    assert_int_equal(resources_with(t, (const char *[]){NULL}).cores, CPU_COUNT(&mask));
    CPU_ZERO(&mask);
    CPU_SET(sched_getcpu(), &mask);
    assert_int_equal(sched_setaffinity(0, sizeof mask, &mask), 0);
    assert_int_equal(resources_with(t, (const char *[]){NULL}).cores, 1);
}

RUN_TESTS(CASE(the_tightest_group_above_counts), CASE(groups_of_the_first_version_count),
          CASE(the_affinity_mask_counts))
