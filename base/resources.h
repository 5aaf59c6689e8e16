/* The cores and the memory that this process may use, which in a container, under taskset or in a
 * cluster's job are fewer than the machine has. */
#ifndef BASE_RESOURCES_H
#define BASE_RESOURCES_H

#include "base/arena.h"

typedef struct {
    size_t cores, bytes;
} Resources;

/* `root` is "/", or a test's folder with proc/self/cgroup and sys/fs/cgroup in it. */
Resources resources_available(Arena *arena, const char *root);

#endif
