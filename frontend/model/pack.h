/* Values as few bytes: a small one takes one. They can be unpacked with the same Store. */
#ifndef FRONTEND_MODEL_PACK_H
#define FRONTEND_MODEL_PACK_H

#include "frontend/model/value.h"

void pack_number(Text *out, uint64_t number);
void pack_indices(Text *out, const IndexVec *indices);
void pack_values(Text *out, const Value *values, size_t count);
void unpack_values(const Store *store, const void *bytes, Value *values, size_t count);

#endif
