/* Working with the entries of a symbolic collection. */
#ifndef FRONTEND_EXPORT_SMT_COLLECTION_H
#define FRONTEND_EXPORT_SMT_COLLECTION_H

#include "frontend/export/smt/symbolic.h"

static inline Collection collection_new(ValueKind kind)
{
    return (Collection){.when = TERM_TRUE, .kind = kind};
}

/* Leaves out an entry that is never present. The second is for one that leaves no gap. */
void collection_add(TermPool *pool, Collection *collection, Entry entry);
void collection_add_next(TermPool *pool, Collection *collection, Entry entry);

/* To and from constants. All entries are present and constant. */
Collection collection_of_value(TermPool *pool, Value value);
Value collection_value(TermPool *pool, Store *store, const Collection *collection);

const Symbolic *collection_length(TermPool *pool, const Collection *collection);
Term collection_is_longer(TermPool *pool, const Collection *collection, size_t length);
Term collection_has(TermPool *pool, const Collection *collection, const Symbolic *item);

const Symbolic *collection_lookup(TermPool *pool, const Collection *map, const Symbolic *key,
                                  Term *has_key);

/* The first `most` entries that are present, without gaps. */
Collection collection_compact(TermPool *pool, const Collection *collection, size_t most);

/* Whether its items are ascending constants, so that each has one place where it can be. */
bool collection_is_keyed(const Collection *collection);

/* Of those whose condition holds; at most one may. All are of one kind. */
Collection collection_merge(TermPool *pool, const Collection *collections, size_t count);
Term collection_equal(TermPool *pool, const Collection *a, const Collection *b);

/* What one of several terms is where its condition holds; `otherwise` stands for those left out. */
typedef struct {
    Term when, term;
} GuardedTerm;

typedef VEC(GuardedTerm) GuardedTerms;

/* `parts` are those of `branch_count` branches that are not false. */
Term truth_merge(TermPool *pool, const GuardedTerms *parts, size_t branch_count);

#endif
