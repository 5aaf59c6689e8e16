/* Reads /proc/ID/stat for the figures and /proc/ID/task/THREAD/children for the next generation.
 * Where there is no /proc, the tree has no members and only its process group is ended. */
#include "base/process_tree.h"

#include "base/arena.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PATH_SIZE = 320, FILE_SIZE = 8192, KILOBYTE = 1024 };

/* The numbers of the fields in proc(5). */
enum {
    STAT_PARENT = 4,
    STAT_FIRST_TIME = 14,
    STAT_LAST_TIME = 17,
    STAT_START = 22,
    STAT_PAGES = 24
};

typedef struct {
    bool is_zombie;
    uint64_t fields[STAT_PAGES + 1];
} Status;

static const char *read_proc(pid_t id, const char *name, char contents[FILE_SIZE])
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)id, name);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t size = descriptor < 0 ? 0 : read(descriptor, contents, FILE_SIZE - 1);
    if (descriptor >= 0)
        close(descriptor);
    contents[size > 0 ? size : 0] = '\0';
    return contents;
}

/* False if the member is gone. */
static bool read_status(const TreeMember *member, Status *status)
{
    char contents[FILE_SIZE];
    char *at = strrchr(read_proc(member->id, "stat", contents), ')');
    if (!at || strlen(at) < strlen(") S "))
        return false;
    status->is_zombie = at[2] == 'Z';
    at += strlen(") S ");
    for (size_t field = STAT_PARENT; field <= STAT_PAGES; field++)
        status->fields[field] = strtoull(at, &at, 10);
    return member->start_time == 0 || member->start_time == status->fields[STAT_START];
}

static size_t own_peak_memory(pid_t id)
{
    char contents[FILE_SIZE];
    const char *line = strstr(read_proc(id, "status", contents), "VmHWM:");
    return line ? strtoull(line + strlen("VmHWM:"), NULL, 10) * KILOBYTE : 0;
}

static void add_member(ProcessTree *tree, pid_t id)
{
    for (size_t i = 0; i < tree->count; i++)
        if (tree->members[i].id == id)
            return;
    if (tree->count < PROCESS_TREE_MAX_MEMBERS)
        tree->members[tree->count++] = (TreeMember){id};
}

static void add_children(ProcessTree *tree, pid_t id)
{
    char name[PATH_SIZE];
    char contents[FILE_SIZE];
    snprintf(name, sizeof name, "/proc/%d/task", (int)id);
    DIR *threads = opendir(name);
    for (const struct dirent *thread; threads && (thread = readdir(threads));) {
        if (thread->d_name[0] == '.')
            continue;
        snprintf(name, sizeof name, "task/%s/children", thread->d_name);
        read_proc(id, name, contents);
        /* A number that no space follows was cut short by the buffer. */
        char *at = contents;
        for (long child; (child = strtol(at, &at, 10)) > 0 && *at == ' ';)
            add_member(tree, (pid_t)child);
    }
    if (threads)
        closedir(threads);
}

void process_tree_look(ProcessTree *tree)
{
    uint64_t ticks = 0;
    uint64_t pages = 0;
    add_member(tree, tree->root);
    for (size_t i = 0; i < tree->count;) {
        TreeMember *member = &tree->members[i];
        Status status;
        if (!read_status(member, &status)) {
            *member = tree->members[--tree->count];
            continue;
        }
        member->start_time = status.fields[STAT_START];
        pages += status.fields[STAT_PAGES];
        for (size_t field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++)
            ticks += status.fields[field];
        const size_t own_peak = status.is_zombie ? 0 : own_peak_memory(member->id);
        tree->peak_memory = MAX(own_peak, tree->peak_memory);
        add_children(tree, member->id);
        i++;
    }
    const size_t memory = pages * (size_t)sysconf(_SC_PAGESIZE);
    const double seconds = (double)ticks / (double)sysconf(_SC_CLK_TCK);
    tree->peak_memory = MAX(memory, tree->peak_memory);
    tree->cpu_seconds = MAX(seconds, tree->cpu_seconds);
}

static bool is_alive(const TreeMember *member)
{
    Status status;
    return read_status(member, &status) && !status.is_zombie;
}

void process_tree_end(ProcessTree *tree)
{
    enum { MOST_NAPS = 2000 };
    static const struct timespec nap = {.tv_nsec = 500000};
    kill(-tree->root, SIGSTOP); /* so that none is born unseen */
    process_tree_look(tree);
    kill(-tree->root, SIGKILL);
    for (size_t i = 0; i < tree->count; i++) {
        kill(-tree->members[i].id, SIGKILL); /* the group that it leads, if any */
        kill(tree->members[i].id, SIGKILL);
    }
    for (size_t i = 0, naps = 0; i < tree->count; i++)
        for (; naps < MOST_NAPS && is_alive(&tree->members[i]); naps++)
            nanosleep(&nap, NULL);
}
