/* An index maps each key to a linked list of tuples, oldest first. */
#include "search/ground/relation.h"

typedef struct {
    Index first, last, count;
} Chain;

struct RelationIndex {
    Columns columns;
    Interner keys;
    VEC(Chain) chains; /* for each key */
    IndexVec next;     /* for each tuple taken in so far */
};

size_t relation_key(Columns columns, const Index *objects, Index key[RELATION_KEY_COLUMNS])
{
    size_t count = 0;
    for (; columns != 0; columns >>= 1, objects++)
        if (columns & 1)
            key[count++] = *objects;
    return count * sizeof *key;
}

static RelationIndex *index_on(Arena *arena, GroundRelation *relation, Columns columns)
{
    for (size_t i = 0; i < relation->indexes.count; i++)
        if (relation->indexes.items[i]->columns == columns)
            return relation->indexes.items[i];
    RelationIndex *index = ARENA_NEW(arena, RelationIndex);
    index->columns = columns;
    VEC_PUSH(arena, &relation->indexes, index);
    return index;
}

static void catch_up(Arena *arena, const GroundRelation *relation, RelationIndex *index)
{
    for (Index tuple = (Index)index->next.count; tuple < relation->visible; tuple++) {
        Index key[RELATION_KEY_COLUMNS];
        const size_t size = relation_key(index->columns, relation_tuple(relation, tuple), key);
        const Interned found = intern_bytes(arena, &index->keys, key, size);
        VEC_PUSH(arena, &index->next, NO_INDEX);
        if (found.is_new) {
            VEC_PUSH(arena, &index->chains, (Chain){tuple, tuple, 1});
            continue;
        }
        Chain *chain = &index->chains.items[found.index];
        index->next.items[chain->last] = tuple;
        chain->last = tuple;
        chain->count++;
    }
}

TupleList relation_match(Arena *arena, GroundRelation *relation, Columns columns,
                         const Index *objects)
{
    if (columns == 0)
        return (TupleList){.count = relation->visible};
    RelationIndex *index = index_on(arena, relation, columns);
    catch_up(arena, relation, index);
    Index key[RELATION_KEY_COLUMNS];
    const size_t size = relation_key(columns, objects, key);
    const Index found = intern_find_bytes(&index->keys, key, size);
    if (found == NO_INDEX)
        return (TupleList){0};
    const Chain *chain = &index->chains.items[found];
    return (TupleList){chain->first, chain->count, index->next.items};
}
