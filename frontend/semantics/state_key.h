/* States up to the renaming of objects. */
#ifndef FRONTEND_SEMANTICS_STATE_KEY_H
#define FRONTEND_SEMANTICS_STATE_KEY_H

#include "frontend/model/layout.h"

/* Bytes that are equal exactly if a renaming turns one state and its handles into the other. A
 * handle is data, an object or a set of objects; they need not be live. Without any slots or
 * handles, the key is the packed cells. Scratch work is left in the arena. */
InternKey state_key(Arena *arena, const Model *model, State state, const Values *handles);

#endif
