#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): sched_getaffinity

#include "base/resources.h"

#include "base/files.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LONGEST_FILE = 1 << 16 };

/* Empty if it cannot be read. */
static const char *contents_of(Arena *arena, const char *folder, const char *name)
{
    Text text = text_new(arena);
    file_read(path_join(arena, folder, name), LONGEST_FILE, &text);
    return text_string(&text);
}

/* A limit that is absent, "max" or -1 is none. */
static void lower(size_t *amount, long long limit)
{
    if (limit > 0 && (unsigned long long)limit < *amount)
        *amount = (size_t)limit;
}

/* The names of both versions of control groups are tried; a folder has those of one. */
static void obey_group(Arena *arena, const char *folder, Resources *resources)
{
    lower(&resources->bytes, strtoll(contents_of(arena, folder, "memory.max"), NULL, 10));
    lower(&resources->bytes,
          strtoll(contents_of(arena, folder, "memory.limit_in_bytes"), NULL, 10));
    const char *share = contents_of(arena, folder, "cpu.max");
    if (!*share)
        share = string_format(arena, "%s %s", contents_of(arena, folder, "cpu.cfs_quota_us"),
                              contents_of(arena, folder, "cpu.cfs_period_us"));
    char *rest;
    const long long quota = strtoll(share, &rest, 10), period = strtoll(rest, NULL, 10);
    if (quota > 0 && period > 0)
        lower(&resources->cores, (quota - 1) / period + 1);
}

/* line = number ':' controllers ':' path. The limits of every group above hold too. */
static void obey_groups(Arena *arena, const char *root, Resources *resources)
{
    const StringVec lines = string_split(arena, contents_of(arena, root, "proc/self/cgroup"), '\n');
    for (size_t i = 0; i < lines.count; i++) {
        const StringVec parts = string_split(arena, lines.items[i], ':');
        if (parts.count != 3 || (*parts.items[1] && !strstr(parts.items[1], "memory") &&
                                 !strstr(parts.items[1], "cpu")))
            continue;
        for (const char *group = parts.items[2];; group = path_folder(arena, group)) {
            obey_group(arena,
                       string_format(arena, "%s/sys/fs/cgroup/%s%s", root, parts.items[1], group),
                       resources);
            if (strlen(group) <= 1)
                break;
        }
    }
}

Resources resources_available(Arena *arena, const char *root)
{
    Resources resources = {SIZE_MAX, SIZE_MAX};
    cpu_set_t mask;
    const bool has_mask = sched_getaffinity(0, sizeof mask, &mask) == 0;
    const long cores = has_mask ? CPU_COUNT(&mask) : sysconf(_SC_NPROCESSORS_ONLN);
    resources.cores = cores > 0 ? (size_t)cores : 1;
    lower(&resources.bytes, (long long)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0)
        lower(&resources.bytes, (long long)address_space.rlim_cur);
    Arena *scratch = arena_new(arena);
    obey_groups(scratch, root, &resources);
    arena_destroy(scratch);
    return resources;
}
