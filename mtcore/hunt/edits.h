/* Changes to the two files of a task. Many give nonsense, which specimen_new() then turns down. */
#ifndef MTCORE_HUNT_EDITS_H
#define MTCORE_HUNT_EDITS_H

#include "base/random.h"
#include "mtcore/hunt/sexpr_edit.h"

/* Each is simpler than the original, and the boldest come first. */
Sexprs edits_simplifying(Arena *arena, const Sexpr *files);

/* With one random change: something dropped, repeated, negated, or wrapped in a formula. */
Sexpr edit_mutating(Arena *arena, const Sexpr *files, Random *random);

#endif
