/* Makes "allocation never returns NULL" (base/runtime.h) hold for the libraries too. Left alone,
 * libcgraph and libxlsxwriter crash when memory runs out, CaDiCaL throws, and libxml2, Jansson and
 * regcomp() blame their input. This belongs to the program, not to the library of our modules. */
#ifndef TOOLS_ALLOCATOR_H
#define TOOLS_ALLOCATOR_H

#include "base/runtime.h"

/* From now on, a malloc(), calloc() or realloc() that fails anywhere in the process ends in
 * runtime_out_of_memory(). Call before any other thread starts. */
void allocator_guard(Runtime *runtime);

/* For the handler, before it cleans up: gives back some memory that was kept for that, and lets the
 * calling thread's allocations fail in the usual way again. */
void allocator_make_room(void);

#endif
