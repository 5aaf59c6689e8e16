/* Reads a problem with its sizes and their instances. Each instance gets a fingerprint of what its
 * files hold, so that a run is not taken for finished after they have changed. */
#include "base/doc_read.h"
#include "base/files.h"
#include "base/hash.h"
#include "mtcore/bench/reader.h"
#include "pddl/read.h"

enum { FINGERPRINT_MAX_DEPTH = 4, FINGERPRINT_MAX_BYTES = 64 << 20 };

static uint64_t fingerprint_path(Arena *arena, uint64_t fingerprint, const char *path, size_t depth)
{
    Arena *scratch = arena_new(arena);
    StringVec names = {0};
    Text contents = text_new(scratch);
    if (!path_is_folder(path))
        file_read(path, FINGERPRINT_MAX_BYTES, &contents);
    else if (depth < FINGERPRINT_MAX_DEPTH)
        folder_list(scratch, path, &names);
    fingerprint = hash_mix(fingerprint, hash_bytes(text_string(&contents), contents.length));
    for (size_t i = 0; i < names.count; i++)
        fingerprint = fingerprint_path(scratch, fingerprint_add(fingerprint, names.items[i]),
                                       path_join(scratch, path, names.items[i]), depth + 1);
    arena_destroy(scratch);
    return fingerprint;
}

static void add_file(Arena *arena, BenchInstance *instance, const char *name, const char *path)
{
    VEC_PUSH(arena, &instance->parts, (Placeholder){name, path_absolute(arena, path)});
    instance->fingerprint =
        fingerprint_path(arena, fingerprint_add(instance->fingerprint, name), path, 0);
}

bool bench_pddl_instance(Arena *arena, const char *domain, const char *problem, Position at,
                         BenchInstance *instance, Diagnostics *diag)
{
    *instance = (BenchInstance){BENCH_TYPE_PDDL};
    add_file(arena, instance, "domain", domain);
    add_file(arena, instance, "problem", problem);
    Arena *scratch = arena_new(arena);
    Diagnostics own = diag_new(scratch);
    const bool reads = pddl_read_files(scratch, domain, problem, &own);
    const Diagnostic *fault = own.list.items;
    while (!reads && fault->kind < DIAG_FINDING)
        fault++;
    if (!reads && fault->position.source)
        diag_error(diag, at, "%s:%u:%u: %s", fault->position.source->path, fault->position.line,
                   fault->position.column, fault->message);
    else if (!reads)
        diag_error(diag, at, "%s", fault->message);
    arena_destroy(scratch);
    return reads;
}

static const char *read_path(BenchReader *reader, const Doc *doc)
{
    const char *text = doc_read_text(reader->diag, doc, "a path");
    const char *path = text ? path_join(reader->arena, reader->folder, text) : NULL;
    if (!path || path_exists(path))
        return path;
    diag_error(reader->diag, doc->position, "there is no file or folder '%s'", path);
    diag_hint(reader->diag, "paths start at the benchmark's own folder");
    return NULL;
}

/* pddl instance = {domain: path, problem: path} */
static BenchInstance read_pddl_instance(BenchReader *reader, const Doc *doc)
{
    Diagnostics *diag = reader->diag;
    BenchInstance instance = {BENCH_TYPE_PDDL};
    doc_check_keys(diag, doc, "a PDDL instance", WORDS("domain", "problem"));
    const char *domain = read_path(reader, doc_require(diag, doc, "domain", "a PDDL instance"));
    const char *problem = read_path(reader, doc_require(diag, doc, "problem", "a PDDL instance"));
    if (domain && problem &&
        !bench_pddl_instance(reader->arena, domain, problem, doc->position, &instance, diag))
        diag_hint(diag, "to run planners on it without checking their plans, use another type");
    return instance;
}

/* instance = {placeholder: path | {text: text}} */
static BenchInstance read_instance(BenchReader *reader, const char *type, const Doc *doc)
{
    BenchInstance instance = {type};
    if (!doc_expect_map(reader->diag, doc, "an instance"))
        return instance;
    if (string_equal(type, BENCH_TYPE_PDDL))
        return read_pddl_instance(reader, doc);
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *part = &doc->entries.items[i];
        if (part->value->kind != DOC_MAP) {
            const char *path = read_path(reader, part->value);
            if (path)
                add_file(reader->arena, &instance, part->key, path);
        } else if (doc_check_keys(reader->diag, part->value, "a part", WORDS("text"))) {
            const char *text = doc_read_text(
                reader->diag, doc_require(reader->diag, part->value, "text", "a part"), "'text'");
            VEC_PUSH(reader->arena, &instance.parts, (Placeholder){part->key, text});
            instance.fingerprint =
                fingerprint_add(fingerprint_add(instance.fingerprint, part->key), text);
        }
    }
    return instance;
}

/* size = {name, type: instance, ...} */
static void read_size(BenchReader *reader, const Doc *doc, Interner *names)
{
    if (!doc_expect_map(reader->diag, doc, "a size"))
        return;
    BenchTask task = {(Index)reader->bench->problems.count - 1,
                      bench_read_name(reader, doc, "a size")};
    if (task.size && !intern_string(reader->arena, names, task.size).is_new) {
        diag_error(reader->diag, doc->position, "the problem has a size '%s' already", task.size);
        diag_hint(reader->diag, "put the instances of all types under one size");
    }
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = &doc->entries.items[i];
        if (!string_equal(entry->key, "name"))
            VEC_PUSH(reader->arena, &task.instances,
                     read_instance(reader, string_lower(reader->arena, entry->key), entry->value));
    }
    if (task.instances.count == 0) {
        diag_error(reader->diag, doc->position, "this size has no instance");
        diag_hint(reader->diag, "add 'pddl: {domain: FILE, problem: FILE}'");
    }
    VEC_PUSH(reader->arena, &reader->bench->tasks, task);
}

bool bench_add_problem(BenchReader *reader, BenchProblem problem, Position at)
{
    VEC_PUSH(reader->arena, &reader->bench->problems, problem);
    if (!problem.name || intern_string(reader->arena, &reader->problem_names, problem.name).is_new)
        return true;
    diag_error(reader->diag, at, "there is a problem '%s' already", problem.name);
    diag_hint(reader->diag, "list each problem once, with all its sizes");
    return false;
}

/* problem = {name, description, sizes: [size]} | {folder: path} */
void bench_read_problem(BenchReader *reader, const Doc *doc)
{
    Diagnostics *diag = reader->diag;
    if (!doc_expect_map(diag, doc, "a problem"))
        return;
    const Doc *suite = doc_get(doc, "folder");
    if (suite) {
        doc_check_keys(diag, doc, "a folder of problems", WORDS("folder"));
        const char *folder = read_path(reader, suite);
        if (folder)
            bench_read_suite(reader, folder, suite->position);
        return;
    }
    if (!doc_check_keys(diag, doc, "a problem", WORDS("name", "description", "sizes", "folder")))
        return;
    const BenchProblem problem = {
        bench_read_name(reader, doc, "a problem"),
        doc_read_text(diag, doc_get(doc, "description"), "'description'")};
    bench_add_problem(reader, problem, doc->position);
    const Doc *sizes = doc_require(diag, doc, "sizes", "a problem");
    if (sizes && doc_listed_count(sizes) == 0)
        diag_error(diag, sizes->position, "a problem needs at least one size");
    Interner names = {0};
    for (size_t i = 0; i < doc_listed_count(sizes); i++)
        read_size(reader, doc_listed(sizes, i), &names);
}
