/* What a test has made on a server that cannot be reset, and may hold other people's data. Lists
 * are compared only in these objects, and only these are deleted afterwards.
 *
 * An object is the test's own once the result of a call that creates it has named it. */
#ifndef TESTGEN_CONFORM_HTTP_BELONGINGS_H
#define TESTGEN_CONFORM_HTTP_BELONGINGS_H

#include "frontend/model/model.h"

typedef struct {
    Index class;
    Doc *name;
    IndexVec parents; /* the belongings that the call which made it was given */
    bool is_deleted;
} Belonging;

typedef struct {
    Arena *arena;
    const Model *model;
    VEC(Belonging) list;
} Belongings;

/* After a call that the server accepted. The result may be NULL. */
void belongings_note_call(Belongings *belongings, const Operation *operation, const Doc *arguments,
                          const Doc *result);

/* Takes the items that are about other objects out of the lists in the result. */
void belongings_drop_strangers(const Belongings *belongings, const Operation *operation,
                               Doc *result);

/* An operation that deletes the object, with the arguments for it; NULL if the model has none. */
const Operation *belongings_removal(const Belongings *belongings, Arena *arena, Index belonging,
                                    Doc **arguments);

#endif
