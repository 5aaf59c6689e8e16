/* Reading types, and the values that are written by their type. All give NULL after an error. */
#ifndef FRONTEND_LANGUAGE_TYPES_H
#define FRONTEND_LANGUAGE_TYPES_H

#include "frontend/language/builder.h"

/* Classes must have their names by now. */
void types_declare(Builder *builder, const Doc *section);

/* Any type, also `C`, `many C` and `stale C`; or only a type of data. */
const Type *type_read(Builder *builder, const Doc *doc);
const Type *data_type_read(Builder *builder, const Doc *doc);

/* That of an `ordered` link, with room for as many objects as the class has room for by now. */
const Type *type_ordered(const Builder *builder, Index class);

/* The `params` of an operation, or with NO_INDEX of another declaration. Those that fail are left
 * out, and the result is then false. */
bool params_read(Builder *builder, const Doc *declaration, Index operation, Locals *params);

/* Gives the type those that are listed, or reports them. */
void samples_read(Builder *builder, Type *type, const Doc *samples);

/* Whether the text is LO..HI. */
bool range_from_text(Arena *scratch, const char *text, int64_t *lo, int64_t *hi);

/* Whether the type lists the text as one of its names. */
bool type_has_symbol(const Builder *builder, const Type *type, const char *text);

#endif
