/* A folder of competition domains as a suite. Every folder with PDDL problems becomes a problem,
 * and each of its files a size. A file's domain is found by the customs of the benchmark
 * collections. */
#include "base/files.h"
#include "base/sort.h"
#include "mtcore/bench/reader.h"

#include <ctype.h>
#include <string.h>

enum { SUITE_MAX_DEPTH = 6 };

static const char ENDING[] = ".pddl";
static const char DIGITS[] = "0123456789";

typedef struct {
    BenchReader *reader;
    Position at;
    const char *path, *name;
    StringVec domains, problems; /* file names */
} SuiteFolder;

/* So that p2 comes before p10, and p2.pddl before p2-large.pddl. */
static int compare_naturally(const void *left, const void *right, const void *context)
{
    (void)context;
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    for (; *a && *b; a++, b++) {
        const size_t a_digits = strspn(a, DIGITS), b_digits = strspn(b, DIGITS);
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits)
            return COMPARE(a_digits, b_digits);
        if (*a != *b)
            break;
    }
    return COMPARE(*a == '.' ? 1 : (unsigned char)*a, *b == '.' ? 1 : (unsigned char)*b);
}

static const char *skip_to_word(const char *text)
{
    while (*text && !isalpha((unsigned char)*text))
        text += *text == ';' ? strcspn(text, "\n") : 1;
    return text;
}

static bool holds_domain(Arena *arena, const char *path)
{
    Arena *scratch = arena_new(arena);
    Diagnostics ignored = diag_new(scratch);
    const Source *source = source_read(scratch, path, NOWHERE, &ignored);
    const char *word = skip_to_word(string_lower(scratch, source ? source->text : ""));
    while (*word && !string_starts_with(word, "domain") && !string_starts_with(word, "problem"))
        word = skip_to_word(word + strcspn(word, " \t\n();"));
    const bool is_domain = string_starts_with(word, "domain");
    arena_destroy(scratch);
    return is_domain;
}

static const char *find_domain(const SuiteFolder *folder, const char *stem)
{
    Arena *arena = folder->reader->arena;
    const char *dash = strrchr(stem, '-');
    const char *const customs[] = {
        string_format(arena, "%s-domain.pddl", stem),
        string_format(arena, "domain_%s.pddl", stem),
        string_format(arena, "domain-%s.pddl", stem),
        string_format(arena, "%.*s-domain.pddl", (int)strcspn(stem, "-"), stem),
        "domain.pddl",
        folder->domains.count == 1 ? folder->domains.items[0] : "domain.pddl",
        string_format(arena, "../domains/domain%s.pddl", dash ? dash : ""),
        "../domain.pddl",
    };
    for (size_t i = 0; i < COUNT_OF(customs); i++) {
        const char *path = path_join(arena, folder->path, customs[i]);
        if (path_exists(path))
            return path;
    }
    return NULL;
}

/* A file that cannot be used is left out with a warning: the rest of the suite is still of use. */
static void add_task(const SuiteFolder *folder, const char *file)
{
    BenchReader *reader = folder->reader;
    Arena *arena = reader->arena;
    const char *path = path_join(arena, folder->path, file);
    BenchTask task = {(Index)reader->bench->problems.count,
                      string_slice(arena, file, strlen(file) - strlen(ENDING))};
    const char *domain = find_domain(folder, task.size);
    Diagnostics faults = diag_new(arena);
    BenchInstance instance;
    if (!domain || !bench_pddl_instance(arena, domain, path, NOWHERE, &instance, &faults)) {
        diag_warning(reader->diag, folder->at, "'%s' is left out: %s", path,
                     domain ? faults.list.items[0].message : "no domain file goes with it");
        return;
    }
    VEC_PUSH(arena, &task.instances, instance);
    VEC_PUSH(arena, &reader->bench->tasks, task);
}

static void read_folder(SuiteFolder folder, size_t depth)
{
    BenchReader *reader = folder.reader;
    Arena *arena = reader->arena;
    StringVec names = {0};
    const int error = folder_list(arena, folder.path, &names);
    if (error != 0)
        diag_error(reader->diag, folder.at, "cannot list '%s': %s", folder.path, strerror(error));
    VEC_SORT(arena, &names, compare_naturally, NULL);
    StringVec children = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(arena, folder.path, names.items[i]);
        if (names.items[i][0] == '.')
            continue;
        StringVec *kind = &children;
        if (!path_is_folder(path) && !string_ends_with(string_lower(arena, path), ENDING))
            continue;
        if (!path_is_folder(path))
            kind = holds_domain(arena, path) ? &folder.domains : &folder.problems;
        VEC_PUSH(arena, kind, names.items[i]);
    }
    const size_t tasks_before = reader->bench->tasks.count;
    for (size_t i = 0; i < folder.problems.count; i++)
        add_task(&folder, folder.problems.items[i]);
    if (reader->bench->tasks.count > tasks_before)
        bench_add_problem(reader, (BenchProblem){folder.name}, folder.at);
    if (children.count > 0 && depth == SUITE_MAX_DEPTH)
        diag_warning(reader->diag, folder.at,
                     "the folders in '%s' are more than %d deep, and left out", folder.path,
                     SUITE_MAX_DEPTH);
    for (size_t i = 0; i < children.count && depth < SUITE_MAX_DEPTH; i++) {
        const char *child = children.items[i];
        const char *name = depth == 0 ? child : path_join(arena, folder.name, child);
        read_folder((SuiteFolder){reader, folder.at, path_join(arena, folder.path, child),
                                  string_equal(child, "instances") ? folder.name : name},
                    depth + 1);
    }
}

static const char *own_name(Arena *arena, const char *folder)
{
    const StringVec parts = string_split(arena, path_absolute(arena, folder), '/');
    for (size_t i = parts.count, skipped = 0; i-- > 0;) {
        if (string_equal(parts.items[i], ".."))
            skipped++;
        else if (*parts.items[i] && !string_equal(parts.items[i], ".") && skipped-- == 0)
            return parts.items[i];
    }
    return folder;
}

void bench_read_suite(BenchReader *reader, const char *folder, Position at)
{
    const size_t before = reader->bench->tasks.count + reader->diag->error_count;
    read_folder((SuiteFolder){reader, at, folder, own_name(reader->arena, folder)}, 0);
    if (reader->bench->tasks.count + reader->diag->error_count > before)
        return;
    diag_error(reader->diag, at, "there is no PDDL task in '%s'", folder);
    diag_hint(reader->diag, "it takes files that end in .pddl: problems, and their domain");
}
