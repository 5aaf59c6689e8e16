#include "tests/fuzz/harness.h"

#include "base/files.h"
#include "pddl/read.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_LIMIT = 64 << 20, WORK_LIMIT = 200000, LONGEST_NAME = 20, MOST_FILES = 8 };

static void fuzz_config_and_replies(Fuzzing *fuzzing)
{
    fuzz_config(fuzzing);
    fuzz_replies(fuzzing);
}

/* Formats are recognised by their content, so five targets differ only in what they start from. */
const FuzzTarget fuzz_targets[] = {
    {"pddl", fuzz_pddl},
    {"yaml", fuzz_model},
    {"xml", fuzz_model},
    {"graphwalker", fuzz_model},
    {"dot", fuzz_model},
    {"diagram", fuzz_model},
    {"pict", fuzz_pict},
    {"config", fuzz_config_and_replies},
    {"trace", fuzz_trace},
    {"openapi", fuzz_openapi},
    {"http", fuzz_replies},
    {"options", fuzz_options},
    {"slurm", fuzz_slurm},
    {"stored", fuzz_stored},
    {0},
};

typedef struct {
    Runtime runtime;
    jmp_buf out_of_memory;
} Run;

static void leave_target(Runtime *runtime, const char *why)
{
    (void)why;
    longjmp(((Run *)runtime)->out_of_memory, 1);
}

/* The length of the name, if a file starts here; otherwise 0. */
static size_t header_at(const char *at)
{
    const size_t length = *at == '\f' ? strspn(at + 1, "abcdefghijklmnopqrstuvwxyz.-") : 0;
    return length > 0 && length <= LONGEST_NAME && at[1 + length] == '\n' ? length : 0;
}

static void unpack(Fuzzing *fuzzing, const char *bytes, size_t size)
{
    Text archive = text_new(fuzzing->arena);
    text_add_bytes(&archive, bytes, size);
    const char *name = "main", *start = text_string(&archive), *const end = start + size;
    size_t count = 1;
    for (const char *at = start; at <= end; at++) {
        const size_t length = count < MOST_FILES ? header_at(at) : 0;
        if (length == 0 && at < end)
            continue;
        if (at > start)
            file_write(path_join(fuzzing->arena, fuzzing->folder, name), start,
                       (size_t)(at - start));
        if (at == end)
            return;
        name = string_slice(fuzzing->arena, at + 1, length);
        at += 1 + length;
        start = at + 1;
        count++;
    }
}

static const char *messages(Fuzzing *fuzzing)
{
    Text text = text_new(fuzzing->arena);
    for (size_t i = 0; i < fuzzing->diag->list.count; i++)
        diag_render(&text, &fuzzing->diag->list.items[i], false);
    return text_string(&text);
}

void fuzz_demand(Fuzzing *fuzzing, bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "%sBroken promise: %s\n", messages(fuzzing), promise);
    abort();
}

const char *fuzz_path(Fuzzing *fuzzing, const char *name)
{
    const char *path = path_join(fuzzing->arena, fuzzing->folder, name);
    return path_exists(path) ? path : NULL;
}

const Source *fuzz_source(Fuzzing *fuzzing, const char *name)
{
    const char *path = fuzz_path(fuzzing, name);
    return path ? source_read(fuzzing->arena, path, NOWHERE, fuzzing->diag) : NULL;
}

const PddlTask *fuzz_task(Fuzzing *fuzzing)
{
    static const char domain[] = "(define (domain d) (:predicates (at ?p))"
                                 " (:action go :parameters (?a ?b) :precondition (at ?a)"
                                 "  :effect (and (not (at ?a)) (at ?b))))";
    static const char problem[] =
        "(define (problem p) (:domain d) (:objects a b c) (:init (at a)) (:goal (at c)))";
    Diagnostics own = diag_new(fuzzing->arena);
    return pddl_read(fuzzing->arena, source_from_string(fuzzing->arena, "domain", domain),
                     source_from_string(fuzzing->arena, "problem", problem), &own);
}

void fuzz_run(const FuzzTarget *target, const char *bytes, size_t size)
{
    static Run run; /* static, to keep its value through longjmp() */
    runtime_init(&run.runtime, leave_target);
    run.runtime.memory_limit = MEMORY_LIMIT;
    Arena *const arena = arena_new_root(&run.runtime);
    Diagnostics diag = diag_new(arena);
    const Budget unlimited = budget_unlimited(&run.runtime);
    Budget budget = budget_part(&unlimited, WORK_LIMIT);
    TempFolder *const folder = temp_folder_new(arena, &diag);
    Fuzzing fuzzing = {arena, &diag, &budget, folder ? folder->path : NULL};
    fuzz_demand(&fuzzing, folder != NULL, "there is a scratch folder");

    if (setjmp(run.out_of_memory) == 0) {
        unpack(&fuzzing, bytes, size);
        target->run(&fuzzing);
        messages(&fuzzing);
    }
    temp_folder_destroy(folder);
    arena_destroy(arena);
    runtime_destroy(&run.runtime);
}
