/* compare MODEL CORRECT.so MUTANT.so...
 *
 * Decides whether a mutant differs from the correct system within the model's bounds, by running
 * the two side by side through every call in every reachable state. A state is here that of the
 * model together with all bytes of both systems. Prints a word for each mutant: "differs", "same",
 * or "alike" if no difference was seen but some layouts of a model's state were left out.
 *
 * The systems are adapters of emitted C tests with flat structs and without objects as arguments;
 * tools/bench/faults.py adds sut_size and sut_call(). */
#include "base/hash.h"
#include "frontend/load.h"
#include "frontend/semantics/explore.h"
#include "testgen/emit/runtime/prestate.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_PAIRS = 60000, CPU_SECONDS = 20 };
typedef enum { SAME, ALIKE, DIFFERS } Likeness;

typedef struct {
    Index operation;
    Datum *arguments;
} PreparedCall;

/* For each state and request the next state; NO_INDEX where no test may make it. */
typedef struct {
    VEC(PreparedCall) requests;
    VEC(Index *) next;
} Automaton;

typedef struct {
    size_t size;
    Sut *(*open)(void);
    Reply (*call)(Sut *sut, Index operation, const Datum *arguments);
    void (*observe)(Sut *sut, Snapshot *seen);
} System;

typedef struct {
    Index state, parent, request;
} Pair;

typedef struct {
    Arena *arena;
    const Automaton *automaton;
    System systems[2];
    Sut *fresh[2], *before[2], *after[2];
    VEC(Pair) pairs;
    Interner seen;
    size_t *layouts; /* by state of the model */
    bool has_left_out;
} Comparison;

/* The adapters call the next four, so what they allocate from cannot be a parameter. */
static Arena *reported;

void *prestate_allocate(size_t size)
{
    return ARENA_ARRAY(reported, int64_t, size / sizeof(int64_t) + 1);
}

const char *prestate_copy(const char *string)
{
    return string ? string_copy(reported, string) : NULL;
}

const char *formatted(const char *format, ...)
{
    Text out = text_new(reported);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&out, format, arguments);
    va_end(arguments);
    return text_string(&out);
}

static uint64_t digest(const Datum *datum)
{
    uint64_t hash = hash_mix(datum->kind, (uint64_t)datum->integer);
    hash = hash_mix(hash, datum->key ? hash_bytes(datum->key, strlen(datum->key)) : 0);
    return hash_mix(hash, datum->text ? hash_bytes(datum->text, strlen(datum->text)) : 0);
}

/* Keeps only a digest of the items, in which their order counts for a list alone. */
void prestate_append(Datum *collection, Datum item)
{
    const uint64_t so_far = (uint64_t)collection->integer;
    collection->integer = (int64_t)(collection->kind == DATUM_LIST ? hash_mix(so_far, digest(&item))
                                                                   : so_far + digest(&item));
}

static PreparedCall request_of(Arena *arena, const Model *model, const Call *call)
{
    const size_t arity = model->operations.items[call->operation].params.count;
    const PreparedCall request = {call->operation, ARENA_ARRAY(arena, Datum, arity)};
    for (size_t i = 0; i < arity; i++) {
        if (call->arguments[i].kind == VALUE_SYMBOL)
            request.arguments[i].text = call->arguments[i].symbol->text;
        else
            request.arguments[i].integer = call->arguments[i].integer;
    }
    return request;
}

static Index *next_states(Arena *arena, const Model *model, Explorer *explorer, const Visit *visit,
                          Automaton *automaton)
{
    Arena *scratch = arena_new(arena);
    IndexVec next = {0};
    size_t enabled = 0;
    for (Index operation = 0; operation < model->operations.count; operation++) {
        const Steps steps =
            interp_try_all(explorer_interpreter(explorer), scratch, visit->state, operation);
        for (size_t i = 0; i < steps.count; i++) {
            const bool stays = steps.items[i].outcome.kind == OUTCOME_NOT_ENABLED;
            const Index state = stays ? visit->id : visit->ids[enabled++];
            VEC_PUSH(arena, &next, state);
            if (visit->id == 0)
                VEC_PUSH(arena, &automaton->requests,
                         request_of(arena, model, &steps.items[i].call));
        }
    }
    arena_destroy(scratch);
    return next.items;
}

static Automaton automaton_of(Arena *arena, const Model *model)
{
    Automaton automaton = {0};
    Budget budget = budget_unlimited(arena_runtime(arena));
    Explorer *explorer =
        explorer_new(arena, model, interp_reset(interp_new(arena, model), arena).state);
    for (Visit visit; explorer_next(explorer, &budget, &visit);) {
        while (automaton.next.count <= visit.id)
            VEC_PUSH(arena, &automaton.next, NULL);
        automaton.next.items[visit.id] = next_states(arena, model, explorer, &visit, &automaton);
    }
    return automaton;
}

static System system_load(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    System system = {*(const size_t *)dlsym(library, "sut_size")};
    *(void **)&system.open = dlsym(library, "sut_open");
    *(void **)&system.call = dlsym(library, "sut_call");
    *(void **)&system.observe = dlsym(library, "sut_observe");
    return system;
}

static bool replies_agree(Comparison *both, Sut **suts, Index number)
{
    const PreparedCall *request = &both->automaton->requests.items[number];
    const Reply a = both->systems[0].call(suts[0], request->operation, request->arguments);
    const Reply b = both->systems[1].call(suts[1], request->operation, request->arguments);
    return a.refused == b.refused && digest(&a.result) == digest(&b.result);
}

static bool states_agree(Comparison *both, Sut **suts)
{
    Snapshot seen[2] = {0};
    for (size_t i = 0; i < 2; i++)
        both->systems[i].observe(suts[i], &seen[i]);
    return seen[0].variables.integer == seen[1].variables.integer &&
           seen[0].active.integer == seen[1].active.integer &&
           seen[0].objects.integer == seen[1].objects.integer;
}

static void copy_both(const Comparison *both, Sut **to, Sut **from)
{
    for (size_t i = 0; i < 2; i++)
        memcpy(to[i], from[i], both->systems[i].size);
}

static void replay(Comparison *both, Index pair)
{
    if (pair == 0) {
        copy_both(both, both->before, both->fresh);
        return;
    }
    replay(both, both->pairs.items[pair].parent);
    replies_agree(both, both->before, both->pairs.items[pair].request);
}

/* False if the systems, as they are in `after`, look different. */
static bool arrive(Comparison *both, Pair pair)
{
    uint64_t key = pair.state;
    for (size_t i = 0; i < 2; i++)
        key = hash_mix(key, hash_bytes(both->after[i], both->systems[i].size));
    if (!intern_bytes(both->arena, &both->seen, &key, sizeof key).is_new)
        return true;
    if (both->layouts[pair.state]++ <= MOST_PAIRS / both->automaton->next.count)
        VEC_PUSH(both->arena, &both->pairs, pair);
    else
        both->has_left_out = true;
    return states_agree(both, both->after);
}

static bool is_unchanged(const Comparison *both)
{
    return memcmp(both->before[0], both->after[0], both->systems[0].size) == 0 &&
           memcmp(both->before[1], both->after[1], both->systems[1].size) == 0;
}

static bool expand(Comparison *both, Index pair)
{
    const Index state = both->pairs.items[pair].state;
    arena_clear(reported);
    replay(both, pair);
    copy_both(both, both->after, both->before);
    for (Index request = 0; request < both->automaton->requests.count; request++) {
        const Index next = both->automaton->next.items[state][request];
        if (next == NO_INDEX)
            continue;
        if (!replies_agree(both, both->after, request))
            return false;
        if (next == state && is_unchanged(both))
            continue;
        if (!arrive(both, (Pair){next, pair, request}))
            return false;
        copy_both(both, both->after, both->before);
    }
    return true;
}

static Likeness compare(Arena *arena, const Automaton *automaton, System correct, System mutant)
{
    Comparison both = {arena, automaton, {correct, mutant}};
    both.layouts = ARENA_ARRAY(arena, size_t, automaton->next.count);
    for (size_t i = 0; i < 2; i++) {
        both.fresh[i] = both.systems[i].open();
        both.before[i] = both.systems[i].open();
        both.after[i] = both.systems[i].open();
    }
    bool agree = arrive(&both, (Pair){0});
    for (Index pair = 0; agree && pair < both.pairs.count; pair++)
        agree = expand(&both, pair);
    return !agree ? DIFFERS : both.has_left_out ? ALIKE : SAME;
}

int main(int argc, char **argv)
{
    Runtime runtime;
    runtime_init(&runtime, NULL);
    Arena *arena = arena_new_root(&runtime);
    reported = arena_new(arena);
    Diagnostics diag = diag_new(arena);
    const Source *source = argc > 2 ? source_read(arena, argv[1], NOWHERE, &diag) : NULL;
    const ModelFile *file =
        source ? model_file_read(arena, source, &(LoadOptions){0}, &diag) : NULL;
    if (!file)
        return EXIT_FAILURE;
    const Automaton automaton = automaton_of(arena, file->models.items[0]);
    const System correct = system_load(argv[2]);
    for (int i = 3; i < argc; i++) {
        const System mutant = system_load(argv[i]);
        if (fork() == 0) { /* a mutant may crash or hang, and differs by that */
            setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
            _exit((int)compare(arena, &automaton, correct, mutant));
        }
        int status;
        wait(&status);
        const int verdict = WIFEXITED(status) ? WEXITSTATUS(status) : DIFFERS;
        puts(verdict == SAME ? "same" : verdict == ALIKE ? "alike" : "differs");
    }
    return EXIT_SUCCESS;
}
