/* Reads PICT model files. */
#ifndef TESTGEN_COMBINE_PICT_READ_H
#define TESTGEN_COMBINE_PICT_READ_H

#include "testgen/combine/pict/model.h"

enum { PICT_MAX_VALUES = 65536 }; /* of one parameter */

/* NULL after errors. */
PictModel *pict_read(Arena *arena, const Source *source, PictDialect dialect, Diagnostics *diag);

#endif
