/* Each pattern that is asked for gets a table of answers, filled by searching the rules' bodies. A
 * rule that asks about its own stratum gets the answers so far, and is run again when there are
 * more. It negates none of them, so answers only grow, and end at the least fixed point. A lower
 * stratum is finished before it answers. Tables last until something that they read has changed. */
#include "pddl/validate/derive.h"

#include "pddl/strata.h"

#include <string.h>

typedef struct Table Table;
typedef VEC(Table *) Tables;

struct Table {
    Index number;
    const Index *pattern;
    Atoms answers;
    Tables askers; /* since it last gained an answer */
    bool is_pending;
};

typedef struct {
    Arena *arena; /* NULL until it is first asked */
    Interner patterns;
    Tables tables;    /* for each of `patterns` */
    Interner answers; /* a table's number, then an atom */
    Tables pending;
    Table *running;
} Stratum;

typedef struct {
    const Condition *body;
    Index *binding; /* a stratum runs one rule at a time, so one is enough */
} Rule;

typedef VEC(Rule) Rules;

struct Derivations {
    Arena *arena;
    PddlStrata order;
    Stratum *strata;
    Rules *rules;    /* for each predicate */
    IndexVec answer; /* scratch */
};

Derivations *derivations_new(Arena *arena, const PddlTask *task)
{
    Derivations *derivations = ARENA_NEW(arena, Derivations);
    *derivations = (Derivations){arena, pddl_strata(arena, task)};
    derivations->strata = ARENA_ARRAY(arena, Stratum, derivations->order.count);
    derivations->rules = ARENA_ARRAY(arena, Rules, task->predicates.count);
    for (size_t i = 0; i < task->axioms.count; i++) {
        const PddlAxiom *axiom = &task->axioms.items[i];
        IndexVec head = {0};
        while (head.count < task->predicates.items[axiom->predicate].parameters.count)
            VEC_PUSH(arena, &head, (Index)head.count);
        VEC_PUSH(arena, &derivations->rules[axiom->predicate],
                 (Rule){condition_new_over(arena, &axiom->variables, &head, axiom->body),
                        no_indices(arena, axiom->variables.count)});
    }
    return derivations;
}

static void forget_readers(Derivations *derivations, Index changed)
{
    const IndexVec *readers = &derivations->order.readers[changed];
    for (size_t i = 0; i < readers->count; i++) {
        Stratum *reader = &derivations->strata[readers->items[i]];
        if (reader->tables.count == 0)
            continue;
        arena_clear(reader->arena);
        *reader = (Stratum){reader->arena};
        forget_readers(derivations, readers->items[i]);
    }
}

void derivations_forget(Derivations *derivations, Index predicate)
{
    forget_readers(derivations, derivations->order.stratum[predicate]);
}

static Stratum *stratum_of(const ReplayWorld *world, const Index *pattern)
{
    return &world->derivations->strata[world->derivations->order.stratum[pattern[0]]];
}

static void schedule(Stratum *stratum, Table *table)
{
    if (!table->is_pending)
        VEC_PUSH(stratum->arena, &stratum->pending, table);
    table->is_pending = true;
}

typedef struct {
    ReplayWorld *world;
    Stratum *stratum;
    Table *table;
    size_t arity;
} Run;

/* Whether the table asks about one atom, and has it. */
static bool is_settled(const Run *run)
{
    const Table *table = run->table;
    return table->answers.count > 0 && memcmp(table->answers.items[0], table->pattern,
                                              pattern_size(run->world->task, table->pattern)) == 0;
}

static bool add_answer(void *context, const Index *binding)
{
    const Run *run = context;
    Stratum *stratum = run->stratum;
    Table *table = run->table;
    IndexVec *key = &run->world->derivations->answer;
    key->count = 0;
    VEC_PUSH(run->world->arena, key, table->number);
    VEC_PUSH(run->world->arena, key, table->pattern[0]);
    for (size_t i = 0; i < run->arity; i++)
        VEC_PUSH(run->world->arena, key, binding[i]);
    const Interned answer =
        intern_bytes(stratum->arena, &stratum->answers, key->items, key->count * sizeof(Index));
    if (answer.is_new) {
        const Index *stored = stratum->answers.keys.items[answer.index].bytes;
        VEC_PUSH(stratum->arena, &table->answers, stored + 1);
        while (table->askers.count > 0)
            schedule(stratum, VEC_POP(&table->askers));
    }
    return is_settled(run);
}

static void run_rules(ReplayWorld *world, Stratum *stratum, Table *table)
{
    const Index predicate = table->pattern[0];
    const Rules *rules = &world->derivations->rules[predicate];
    Run run = {world, stratum, table, world->task->predicates.items[predicate].parameters.count};
    table->is_pending = false;
    stratum->running = table;
    for (size_t i = 0; i < rules->count && !is_settled(&run); i++) {
        const Rule *rule = &rules->items[i];
        memcpy(rule->binding, table->pattern + 1, run.arity * sizeof(Index));
        query_search(world, rule->body, rule->binding, add_answer, &run);
    }
    stratum->running = NULL;
}

const Atoms *derivations_matches(ReplayWorld *world, const Index *pattern)
{
    Stratum *stratum = stratum_of(world, pattern);
    if (!stratum->arena)
        stratum->arena = arena_new(world->derivations->arena);
    const Interned known = intern_bytes(stratum->arena, &stratum->patterns, pattern,
                                        pattern_size(world->task, pattern));
    if (known.is_new) {
        Table *fresh = ARENA_NEW(stratum->arena, Table);
        *fresh = (Table){known.index, stratum->patterns.keys.items[known.index].bytes};
        VEC_PUSH(stratum->arena, &stratum->tables, fresh);
        schedule(stratum, fresh);
    }
    Table *table = stratum->tables.items[known.index];
    if (stratum->running)
        VEC_PUSH(stratum->arena, &table->askers, stratum->running);
    else
        while (stratum->pending.count > 0)
            run_rules(world, stratum, VEC_POP(&stratum->pending));
    return &table->answers;
}
