/* Values in JSON. The type says how: an integer with a scale is a decimal; a set is an array; a
 * record is an object; a map is an object if its keys are text, and else an array of pairs. An
 * object of the model goes by its object_name(), and a stale name is the string "stale". */
#ifndef FRONTEND_MODEL_JSON_H
#define FRONTEND_MODEL_JSON_H

#include "frontend/model/model.h"

Doc *value_to_json(Arena *arena, const Model *model, const Type *type, Value value);

typedef struct {
    const Doc *doc;   /* the innermost node that is not what it should be */
    const Type *type; /* what that is */
} JsonMisfit;

/* Reads a value of the type's shape, with sets and maps in any order. Bounds are not looked at,
 * since a real system may pass them: ask type_contains. False, with `*misfit` filled in unless that
 * is NULL, for another shape, a member or a key that is repeated, or more decimals than the scale.
 */
bool value_from_json(const Model *model, const Type *type, const Doc *doc, Value *value,
                     JsonMisfit *misfit);

#endif
