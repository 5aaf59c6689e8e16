/* How the types of expressions relate. Only kinds of values matter here: a number outside a range,
 * or a null where none may be, is a matter of bounds and shows when the model runs. */
#ifndef FRONTEND_LANGUAGE_TYPING_H
#define FRONTEND_LANGUAGE_TYPING_H

#include "frontend/language/builder.h"

typedef struct {
    int64_t lo, hi;
} Interval;

bool type_is_data(const Type *type);
bool type_is_number(const Type *type);

/* Whether it makes sense to ask if a value of one equals a value of the other. */
bool types_comparable(const Model *model, const Type *a, const Type *b);

/* Whether a value of type `given` may stand where `wanted` is declared. */
bool type_fits(const Model *model, const Type *given, const Type *wanted);

/* A type with the values of both, or NULL if there is none. */
const Type *types_join(const Builder *builder, const Type *a, const Type *b);

/* The type of the items of a sequence or a set, or of the keys of a map; NULL for any other type.
 */
const Type *type_element(const Builder *builder, const Type *type);
const Type *type_sequence(const Builder *builder, const Type *element, size_t max_length);
const Type *type_set(const Builder *builder, const Type *element, size_t max_length);
const Type *type_map(const Builder *builder, const Type *key, const Type *mapped,
                     size_t max_length);
const Type *type_with_scale(const Builder *builder, const Type *type, int scale); /* unless 0 */

/* Of a collection, and of text. */
size_t type_most_items(const Model *model, const Type *type);
size_t type_most_characters(const Type *type);

/* For such bounds. They stop at a length that nothing has. */
size_t length_sum(size_t a, size_t b);
size_t length_product(size_t a, size_t b);

/* What an integer expression cannot leave, as far as the declared types tell. */
Interval expr_interval(const Model *model, const Expr *expr);

/* "an integer", "a value of Colour", "a set of Customer". */
const char *type_phrase(const Builder *builder, const Type *type);

#endif
