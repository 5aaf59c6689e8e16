#include "frontend/export/smt/z3_library.h"

#include "base/library.h"
#include "frontend/export/smt/prover.h"

#include <stdio.h>
#include <stdlib.h>

enum { OBSTACLE_SIZE = 512 };

static Z3Library library;
static char obstacle[OBSTACLE_SIZE];

#define NAME_AND_PLACE(name) {"Z3_" #name, &library.name},

static void load(void)
{
    static const LibraryFunction functions[] = {Z3_FUNCTIONS(NAME_AND_PLACE)};
    const char *chosen = getenv("PRESTATE_Z3");
    const char *why = library_load(chosen ? chosen : "libz3.so.4", functions, COUNT_OF(functions));
    if (why && !chosen) /* outside Debian each release has its own name */
        why = library_load("libz3.so", functions, COUNT_OF(functions));
    if (why)
        snprintf(obstacle, sizeof obstacle,
                 "the solver needs Z3, which cannot be loaded (%s); install it (Debian: libz3-4), "
                 "or set PRESTATE_Z3 to its library",
                 why);
}

const Z3Library *z3_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return obstacle[0] ? NULL : &library;
}

const char *prover_obstacle(void)
{
    return z3_library() ? NULL : obstacle;
}
