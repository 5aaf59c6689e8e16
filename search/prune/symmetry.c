/* All that tells objects apart is written down as rows: their types, the initial facts, the values
 * of functions, the atoms of the goal, and the atoms that the grounder kept. Two objects are alike
 * if swapping them turns every row into a row. Constants, and objects that the goal names in
 * anything but a plain atom, are like no other. */
#include "search/prune/symmetry.h"

#include "base/hash.h"
#include "base/intern.h"
#include "base/lists.h"

#include <string.h>

enum { MOST_COMPARISONS = 16, WORK_PER_ROW = 15 }; /* an object is compared with so many others */

typedef enum { ROW_TYPE, ROW_INITIAL, ROW_VALUE, ROW_GOAL, ROW_GROUND } RowKind;

/* A row is its kind, a symbol, the two halves of a value, and then objects. */
enum { ROW_HEAD = 4 };

typedef struct {
    Arena *arena;
    const PddlTask *task;
    Interner rows;
    IndexVec row;
    ListEntries mentions; /* an object, and a row */
    uint64_t *profiles;   /* for each object, a hash of the places where it stands */
    bool *is_pinned;
} Table;

static void add_row(Table *table, RowKind kind, PddlFact fact, size_t arity, Cost value)
{
    IndexVec *row = &table->row;
    const Index head[ROW_HEAD] = {kind, fact.symbol, (Index)value, (Index)((uint64_t)value >> 32)};
    row->count = 0;
    for (size_t i = 0; i < ROW_HEAD + arity; i++)
        VEC_PUSH(table->arena, row, i < ROW_HEAD ? head[i] : fact.objects[i - ROW_HEAD]);
    const Interned added =
        intern_bytes(table->arena, &table->rows, row->items, row->count * sizeof(Index));
    const uint64_t head_hash = hash_bytes(head, sizeof head);
    for (size_t i = 0; added.is_new && i < arity; i++) {
        VEC_PUSH(table->arena, &table->mentions, (ListEntry){fact.objects[i], added.index});
        table->profiles[fact.objects[i]] += hash_mix(head_hash, i);
    }
}

static void add_atom(Table *table, RowKind kind, PddlFact fact)
{
    add_row(table, kind, fact, table->task->predicates.items[fact.symbol].parameters.count, 0);
}

static void add_goal(Table *table, const PddlFormula *formula, bool is_conjunct)
{
    IndexVec objects = {0};
    for (size_t i = 0; i < formula->atom.terms.count; i++)
        if (!formula->atom.terms.items[i].is_variable)
            VEC_PUSH(table->arena, &objects, formula->atom.terms.items[i].index);
    if (is_conjunct && formula->kind == PDDL_ATOM)
        add_atom(table, ROW_GOAL, (PddlFact){formula->atom.symbol, objects.items});
    else
        while (objects.count > 0)
            table->is_pinned[VEC_POP(&objects)] = true;
    for (size_t i = 0; i < formula->parts.count; i++)
        add_goal(table, formula->parts.items[i], is_conjunct && formula->kind == PDDL_AND);
}

static void fill_table(Table *table, const GroundTask *ground, const PddlGoal *goal)
{
    const PddlTask *task = table->task;
    for (Index object = 0; object < task->objects.count; object++) {
        const IndexVec *types = &task->objects.items[object].types;
        table->is_pinned[object] = task->objects.items[object].is_constant;
        for (size_t i = 0; i < types->count; i++)
            add_row(table, ROW_TYPE, (PddlFact){types->items[i], &object}, 1, 0);
    }
    add_goal(table, goal->formula, true);
    for (size_t i = 0; i < task->init.count; i++)
        add_atom(table, ROW_INITIAL, task->init.items[i]);
    for (size_t i = 0; i < task->values.count; i++) {
        const PddlValue *value = &task->values.items[i];
        add_row(table, ROW_VALUE, value->term,
                task->functions.items[value->term.symbol].parameters.count, value->value);
    }
    for (Fact fact = 0; fact < ground->fact_count; fact++)
        if (ground->facts[fact].atom.symbol != NO_INDEX)
            add_atom(table, ROW_GROUND, ground->facts[fact].atom);
}

/* With equal profiles they are in equally many rows, so those of one are enough to look at. */
static bool are_alike(Table *table, const Lists *mentions, Index a, Index b)
{
    FOR_LIST (mention, mentions, a) {
        const InternKey key = table->rows.keys.items[*mention];
        Index *row = memcpy(table->row.items, key.bytes, key.size);
        for (size_t i = ROW_HEAD; i < key.size / sizeof *row; i++)
            row[i] = row[i] == a ? b : row[i] == b ? a : row[i];
        if (intern_find_bytes(&table->rows, row, key.size) == NO_INDEX)
            return false;
    }
    return true;
}

typedef VEC(IndexVec) Classes;

/* `rivals` are the classes with the object's profile. */
static void classify(Table *table, const Lists *mentions, Index object, IndexVec *rivals,
                     Classes *classes)
{
    for (size_t i = 0; i < rivals->count && i < MOST_COMPARISONS; i++) {
        IndexVec *alike = &classes->items[rivals->items[rivals->count - 1 - i]];
        if (are_alike(table, mentions, alike->items[0], object)) {
            VEC_PUSH(table->arena, alike, object);
            return;
        }
    }
    VEC_PUSH(table->arena, rivals, (Index)classes->count);
    VEC_PUSH(table->arena, classes, (IndexVec){0});
    VEC_PUSH(table->arena, &VEC_LAST(classes), object);
}

static Classes find_classes(Table *table)
{
    const size_t object_count = table->task->objects.count;
    const Lists mentions = lists_group(table->arena, &table->mentions, object_count);
    IndexVec *rivals = ARENA_ARRAY(table->arena, IndexVec, object_count);
    Interner profiles = {0};
    Classes classes = {0};
    for (Index object = 0; object < object_count; object++) {
        if (table->is_pinned[object])
            continue;
        const Interned profile =
            intern_bytes(table->arena, &profiles, &table->profiles[object], sizeof(uint64_t));
        classify(table, &mentions, object, &rivals[profile.index], &classes);
    }
    return classes;
}

const GroundTask *symmetry_add_pools(Arena *arena, const GroundTask *task, const PddlGoal *goal,
                                     Budget *budget)
{
    const PddlTask *lifted = task->lifted;
    if (lifted->pools.count > 0)
        return task;
    Arena *scratch = arena_new(arena);
    Table table = {.arena = scratch,
                   .task = lifted,
                   .profiles = ARENA_ARRAY(scratch, uint64_t, lifted->objects.count),
                   .is_pinned = ARENA_ARRAY(scratch, bool, lifted->objects.count)};
    fill_table(&table, task, goal);
    const Classes classes = find_classes(&table);
    Classes pools = {0};
    for (size_t i = 0; i < classes.count; i++) {
        const IndexVec *alike = &classes.items[i];
        if (alike->count > 1)
            VEC_PUSH(
                arena, &pools,
                (IndexVec){ARENA_COPY(arena, Index, alike->items, alike->count), alike->count});
    }
    budget_spend(budget, WORK_PER_ROW * table.rows.keys.count);
    arena_destroy(scratch);
    GroundTask *pooled = ARENA_COPY(arena, GroundTask, task, 1);
    pooled->pools = pools.items;
    pooled->pool_count = pools.count;
    return pooled;
}
