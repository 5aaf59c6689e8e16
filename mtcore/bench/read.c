/* Reads the top of a benchmark file, and checks that its planners and problems go together. */
#include "base/doc_read.h"
#include "base/doc_yaml.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/parallel.h"
#include "base/xml.h"
#include "mtcore/bench/reader.h"

#include <string.h>

enum { DEFAULT_SECONDS = 300, DEFAULT_MEGABYTES = 4096 };
#define SHORTEST_LIMIT 0.001

uint64_t fingerprint_add(uint64_t fingerprint, const char *text)
{
    return hash_mix(fingerprint, text ? hash_bytes(text, strlen(text)) : 0);
}

const BenchInstance *bench_instance(const BenchTask *task, const BenchPlanner *planner)
{
    for (size_t i = 0; i < task->instances.count; i++)
        if (string_equal(task->instances.items[i].type, planner->type))
            return &task->instances.items[i];
    return NULL;
}

const char *bench_read_name(BenchReader *reader, const Doc *doc, const char *what)
{
    const Doc *name = doc_require(reader->diag, doc, "name", what);
    const char *text = doc_read_text(reader->diag, name, "'name'");
    if (text && !*text)
        diag_error(reader->diag, name->position, "the name of %s is empty", what);
    return text && *text ? text : NULL;
}

/* limits = {seconds, megabytes} */
static RunLimits read_limits(Diagnostics *diag, const Doc *doc)
{
    doc_check_keys(diag, doc, "'limits'", WORDS("seconds", "megabytes"));
    const int64_t megabytes =
        doc_read_integer(diag, doc_get(doc, "megabytes"), 1, INT32_MAX, DEFAULT_MEGABYTES);
    return (RunLimits){
        doc_read_real(diag, doc_get(doc, "seconds"), SHORTEST_LIMIT, INT32_MAX, DEFAULT_SECONDS),
        (size_t)megabytes << 20};
}

static void read_each(BenchReader *reader, const Doc *root, const char *key,
                      void (*read)(BenchReader *reader, const Doc *doc))
{
    const Doc *list = doc_require(reader->diag, root, key, "a benchmark");
    if (list && (list->kind != DOC_LIST || doc_count(list) == 0)) {
        diag_error(reader->diag, list->position, "'%s' must be a list of at least one", key);
        diag_hint(reader->diag, "start each with '- name: ...'");
        return;
    }
    for (size_t i = 0; i < doc_count(list); i++)
        read(reader, doc_item(list, i));
}

static bool has_part(const BenchInstance *instance, const char *name, size_t length)
{
    for (size_t i = 0; i < instance->parts.count; i++)
        if (strlen(instance->parts.items[i].name) == length &&
            string_starts_with(name, instance->parts.items[i].name))
            return true;
    return false;
}

/* Braces around anything but a plain name, and a shell's ${name}, are the command's own. */
static const char *unfilled_placeholder(Arena *arena, const char *word,
                                        const BenchInstance *instance)
{
    for (const char *open = strchr(word, '{'); open; open = strchr(open + 1, '{')) {
        const size_t length = strspn(open + 1, "abcdefghijklmnopqrstuvwxyz_-");
        if (length > 0 && open[length + 1] == '}' && (open == word || open[-1] != '$') &&
            !has_part(instance, open + 1, length))
            return string_slice(arena, open + 1, length);
    }
    return NULL;
}

static void check_placeholders(BenchReader *reader, const BenchPlanner *planner,
                               const BenchTask *task, Position at)
{
    const BenchInstance *instance = bench_instance(task, planner);
    for (size_t w = 0; w < planner->words.count; w++) {
        const char *name = unfilled_placeholder(reader->arena, planner->words.items[w], instance);
        if (!name)
            continue;
        diag_error(reader->diag, at, "the %s instance of '%s', size '%s', has no '%s'",
                   planner->type, reader->bench->problems.items[task->problem].name, task->size,
                   name);
        StringVec names = {0};
        for (size_t i = 0; i < instance->parts.count; i++)
            VEC_PUSH(reader->arena, &names, instance->parts.items[i].name);
        diag_suggest(reader->diag, name, names.items, names.count);
    }
}

static void check_planner_has_work(BenchReader *reader, const BenchPlanner *planner, const Doc *doc)
{
    const Bench *bench = reader->bench;
    StringVec types = {0};
    for (size_t t = 0; t < bench->tasks.count; t++) {
        const BenchTask *task = &bench->tasks.items[t];
        for (size_t i = 0; i < task->instances.count; i++)
            string_vec_add_once(reader->arena, &types, task->instances.items[i].type);
        if (bench_instance(task, planner))
            check_placeholders(reader, planner, task, doc_get(doc, "command")->position);
    }
    if (string_vec_find(&types, planner->type) != NO_INDEX)
        return;
    const Doc *type = doc_get(doc, "type");
    diag_error(reader->diag, (type ? type : doc)->position,
               "no problem has an instance of type '%s' for the planner '%s'", planner->type,
               planner->name);
    diag_suggest(reader->diag, planner->type, types.items, types.count);
}

static void check_whole(BenchReader *reader, const Doc *root)
{
    const Bench *bench = reader->bench;
    for (size_t p = 0; p < bench->planners.count; p++)
        check_planner_has_work(reader, &bench->planners.items[p],
                               doc_item(doc_get(root, "planners"), p));
    if (bench->repetitions * bench->planners.count * bench->tasks.count <= BENCH_MAX_RUNS)
        return;
    diag_error(reader->diag, root->position, "the benchmark has more than %d runs", BENCH_MAX_RUNS);
    diag_hint(reader->diag, "lower 'runs', or split the file");
}

/* benchmark = {name, runs, jobs, limits, results, planners: [planner], problems: [problem]} */
static void read_benchmark(BenchReader *reader, const Doc *root, const char *stem)
{
    Diagnostics *diag = reader->diag;
    Bench *bench = reader->bench;
    doc_check_keys(diag, root, "a benchmark",
                   WORDS("name", "runs", "jobs", "limits", "results", "planners", "problems"));
    const char *name = doc_read_text(diag, doc_get(root, "name"), "'name'");
    const char *results = doc_read_text(diag, doc_get(root, "results"), "'results'");
    bench->name = name ? name : stem;
    bench->results =
        path_join(reader->arena, reader->folder,
                  results ? results : string_format(reader->arena, "%s-results", stem));
    bench->repetitions =
        (size_t)doc_read_integer(diag, doc_get(root, "runs"), 1, BENCH_MAX_RUNS, 1);
    bench->jobs = (size_t)doc_read_integer(diag, doc_get(root, "jobs"), 1, PARALLEL_MAX_THREADS, 0);
    bench->limits = read_limits(diag, doc_get(root, "limits"));
    read_each(reader, root, "planners", bench_read_planner);
    read_each(reader, root, "problems", bench_read_problem);
}

Bench *bench_read(Arena *arena, const char *path, const char *self, Diagnostics *diag)
{
    const size_t errors_before = diag->error_count;
    const Source *source = source_read(arena, path, NOWHERE, diag);
    if (!source)
        return NULL;
    const Doc *root = xml_is_likely(source) ? bench_document_from_xml(arena, source, diag)
                                            : doc_from_yaml(arena, source, diag);
    if (!root || !doc_expect_map(diag, root, "a benchmark"))
        return NULL;
    BenchReader reader = {arena, diag, ARENA_NEW(arena, Bench), path_folder(arena, path), self};
    read_benchmark(&reader, root, path_stem(arena, path));
    if (diag->error_count == errors_before)
        check_whole(&reader, root);
    return diag->error_count == errors_before ? reader.bench : NULL;
}
