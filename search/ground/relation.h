/* A growing set of tuples of objects, numbered in the order of their arrival. Joins see only the
 * first `visible` of them, and look those up by any choice of columns: an index is built when a
 * choice is first used, and catches up when it is used again. */
#ifndef SEARCH_GROUND_RELATION_H
#define SEARCH_GROUND_RELATION_H

#include "base/intern.h"

/* A bit for each of the first columns; further ones are never part of a key. */
typedef uint64_t Columns;
enum { RELATION_KEY_COLUMNS = 64 };

typedef struct RelationIndex RelationIndex;

typedef struct {
    Index id;
    uint32_t arity;
    bool is_static;
    Interner tuples;
    Index visible;
    VEC(RelationIndex *) indexes;
} GroundRelation;

/* A list of `count` tuples. Without `next` they are consecutive. */
typedef struct {
    Index first, count;
    const Index *next;
} TupleList;

static inline Index relation_size(const GroundRelation *relation)
{
    return (Index)relation->tuples.keys.count;
}

static inline const Index *relation_tuple(const GroundRelation *relation, Index tuple)
{
    return relation->tuples.keys.items[tuple].bytes;
}

static inline Interned relation_add(Arena *arena, GroundRelation *relation, const Index *objects)
{
    return intern_bytes(arena, &relation->tuples, objects, relation->arity * sizeof *objects);
}

/* Visible or not; NO_INDEX if absent. */
static inline Index relation_find(const GroundRelation *relation, const Index *objects)
{
    return intern_find_bytes(&relation->tuples, objects, relation->arity * sizeof *objects);
}

/* Packs the chosen columns of a tuple into `key`, and returns its size in bytes. */
size_t relation_key(Columns columns, const Index *objects, Index key[RELATION_KEY_COLUMNS]);

/* The visible tuples that agree with `objects` in the columns; valid until more become visible. */
TupleList relation_match(Arena *arena, GroundRelation *relation, Columns columns,
                         const Index *objects);

#endif
