#include "frontend/export/smt/z3_library.h"

#include "frontend/export/smt/prover.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OBSTACLE_SIZE = 512 };

static Z3Library library;
static char obstacle[OBSTACLE_SIZE];

#define NAME_AND_PLACE(name) {"Z3_" #name, &library.name},

static bool find_functions(void *handle)
{
    static const struct {
        const char *name;
        void *place;
    } functions[] = {Z3_FUNCTIONS(NAME_AND_PLACE)};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(handle, functions[i].name);
        if (!address)
            return false;
        memcpy(functions[i].place, &address, sizeof address);
    }
    return true;
}

static void load(void)
{
    const char *chosen = getenv("PRESTATE_Z3");
    void *handle = dlopen(chosen ? chosen : "libz3.so.4", RTLD_LAZY);
    if (!handle && !chosen)
        handle = dlopen("libz3.so", RTLD_LAZY); /* outside Debian each release has its own name */
    if (!handle || !find_functions(handle))
        snprintf(obstacle, sizeof obstacle,
                 "the solver needs Z3, which cannot be loaded (%s); install it (Debian: libz3-4), "
                 "or set PRESTATE_Z3 to its library",
                 dlerror());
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
