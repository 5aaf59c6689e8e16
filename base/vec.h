/* Growable arrays in an arena. A zeroed vector is empty.
 *
 *     VEC(Position) places = {0};
 *     VEC_PUSH(arena, &places, here);
 *
 * The macros evaluate `vec` more than once. Growing moves the items, so neither a pointer to one
 * nor a copy of the vector survives it, and the value being pushed must not grow that vector. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Things are named by their place in a vector; NO_INDEX names none. */
typedef uint32_t Index;
#define NO_INDEX UINT32_MAX

typedef VEC(Index) IndexVec;
typedef VEC(const char *) StringVec;

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t size);

#define VEC_RESERVE(arena, vec, wanted)                                                            \
    ((wanted) > (vec)->capacity                                                                    \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, wanted,           \
                                          sizeof *(vec)->items))                                   \
         : (void)0)

#define VEC_PUSH(arena, vec, ...)                                                                  \
    (VEC_RESERVE(arena, vec, (vec)->count + 1), (vec)->items[(vec)->count] = (__VA_ARGS__),        \
     (void)(vec)->count++)

#define VEC_APPEND(arena, vec, other)                                                              \
    for (size_t appended_ = 0; appended_ < (other)->count; appended_++)                            \
    VEC_PUSH(arena, vec, (other)->items[appended_])

/* Gives a copy of a vector items of its own. Without that, growing it may free the other's. */
#define VEC_DETACH(arena, vec)                                                                     \
    ((vec)->items = arena_copy(arena, (vec)->items, (vec)->count, sizeof *(vec)->items),           \
     (vec)->capacity = (vec)->count)

#define VEC_POP(vec) ((vec)->items[--(vec)->count])
#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

/* Binary search. Declares `place`, and leaves it at the first of `count` places for which
 * `is_too_early`, an expression in `place`, is false; at `count` if there is none. */
#define BISECT(place, count, is_too_early)                                                         \
    size_t place = (count);                                                                        \
    for (size_t low_ = 0, high_ = (place); (place) = (low_ + high_) / 2, low_ < high_;)            \
    (is_too_early) ? (low_ = (place) + 1) : (high_ = (place))

/* Where `wanted` first stands in the vector, or NO_INDEX. */
Index index_vec_find(const IndexVec *vec, Index wanted);
Index string_vec_find(const StringVec *vec, const char *wanted);

bool index_vec_equal(const IndexVec *a, const IndexVec *b);
bool string_vec_equal(const StringVec *a, const StringVec *b);

/* They push what is not there yet. */
void index_vec_add_once(Arena *arena, IndexVec *vec, Index index);
void string_vec_add_once(Arena *arena, StringVec *vec, const char *string);

/* An array of so many NO_INDEX. */
Index *no_indices(Arena *arena, size_t count);

/* Union-find: the member that stands for this one's set, and is its own parent. */
Index forest_root(Index *parents, Index member);

#endif
