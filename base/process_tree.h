/* A child and all its descendants, as /proc shows them. Nothing here allocates from an arena. */
#ifndef BASE_PROCESS_TREE_H
#define BASE_PROCESS_TREE_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Any beyond these go unmeasured, and are still ended with their process group. */
enum { PROCESS_TREE_MAX_MEMBERS = 512 };

typedef struct {
    pid_t id;
    uint64_t start_time; /* tells it from a later process with its id; 0 before the first look */
} TreeMember;

typedef struct {
    pid_t root; /* leads a process group, and is not reaped before the tree is ended */
    TreeMember members[PROCESS_TREE_MAX_MEMBERS];
    size_t count;
    size_t peak_memory; /* resident bytes */
    double cpu_seconds;
} ProcessTree;

/* Finds new members and updates the figures. A member stays one after it has lost its parent or has
 * left the process group. */
void process_tree_look(ProcessTree *tree);

/* Kills every member, and waits a moment for them to be gone. */
void process_tree_end(ProcessTree *tree);

#endif
