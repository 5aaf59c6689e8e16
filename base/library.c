#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

const char *library_load(const char *file, const LibraryFunction *functions, size_t count)
{
    void *library = dlopen(file, RTLD_LAZY);
    if (!library)
        return dlerror();
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address)
            return dlerror();
        memcpy(functions[i].place, &address, sizeof address);
    }
    return NULL;
}
