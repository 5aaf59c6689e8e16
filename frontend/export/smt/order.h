/* The order of value_order(), in which sets and maps keep their items. */
#ifndef FRONTEND_EXPORT_SMT_ORDER_H
#define FRONTEND_EXPORT_SMT_ORDER_H

#include "frontend/export/smt/collection.h"

Term symbolic_before(TermPool *pool, const Symbolic *a, const Symbolic *b);

/* Sorted by `keys`, which has one for each entry, or without them by the items. Entries with equal
 * keys keep their order. */
Collection collection_sorted(TermPool *pool, const Collection *collection,
                             const Symbolic *const *keys);

/* With each item once, ascending. Of two entries for one item, the later counts. */
Collection collection_as_set(TermPool *pool, const Collection *collection);

#endif
