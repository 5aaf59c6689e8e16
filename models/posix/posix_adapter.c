/* Connects the tests generated from posix.yaml to the real system calls, in a temporary folder. */
#define _XOPEN_SOURCE 700 /* NOLINT(*-reserved-identifier) */

#include "posix_adapter.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1024 };

struct Sut {
    const char *path;
    DIR *folder;
    bool is_open[MOST_DESCRIPTORS];
};

Sut *sut_open(void)
{
    const char *temporary = getenv("TMPDIR");
    char *path = strdup(formatted("%s/posix-XXXXXX", temporary ? temporary : "/tmp"));
    Sut *sut = calloc(1, sizeof(Sut));
    if (!sut || !path || !mkdtemp(path))
        abort();
    sut->path = prestate_copy(path);
    sut->folder = opendir(path);
    free(path);
    return sut;
}

static const char *next_name(Sut *sut)
{
    for (const struct dirent *entry; (entry = readdir(sut->folder));)
        if (entry->d_name[0] != '.')
            return entry->d_name;
    return NULL;
}

void sut_close(Sut *sut)
{
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        if (sut->is_open[fd])
            close(fd);
    rewinddir(sut->folder);
    for (const char *name; (name = next_name(sut));)
        unlinkat(dirfd(sut->folder), name, 0);
    closedir(sut->folder);
    rmdir(sut->path);
    free(sut);
}

static Reply failure(void)
{
    switch (errno) {
    case EBADF: return refused("EBADF");
    case EEXIST: return refused("EEXIST");
    case ENOENT: return refused("ENOENT");
    default: return refused(strerror(errno));
    }
}

/* A descriptor's name is its number. */
static int number_of(const char *fd)
{
    return (int)strtol(fd, NULL, 10);
}

static Reply opened(Sut *sut, int fd)
{
    if (fd < 0)
        return failure();
    if (fd < MOST_DESCRIPTORS)
        sut->is_open[fd] = true;
    return returning(object(formatted("%d", fd)));
}

Reply call_create(Sut *sut, const char *name)
{
    return opened(sut, openat(dirfd(sut->folder), name, O_RDWR | O_CREAT | O_EXCL, 0600));
}

Reply call_open(Sut *sut, const char *name, const char *mode)
{
    const int flags = strcmp(mode, "reading") == 0   ? O_RDONLY
                      : strcmp(mode, "writing") == 0 ? O_WRONLY
                                                     : O_RDWR;
    return opened(sut, openat(dirfd(sut->folder), name, flags));
}

Reply call_unlink(Sut *sut, const char *name)
{
    return unlinkat(dirfd(sut->folder), name, 0) == 0 ? accepted() : failure();
}

Reply call_write(Sut *sut, const char *fd, const char *byte)
{
    (void)sut;
    return write(number_of(fd), byte, 1) == 1 ? accepted() : failure();
}

Reply call_read(Sut *sut, const char *fd)
{
    (void)sut;
    char byte[2] = "";
    const ssize_t count = read(number_of(fd), byte, 1);
    return count < 0 ? failure() : returning(count == 0 ? nothing() : text(byte));
}

Reply call_rewind(Sut *sut, const char *fd)
{
    (void)sut;
    return lseek(number_of(fd), 0, SEEK_SET) == 0 ? accepted() : failure();
}

Reply call_dup(Sut *sut, const char *fd)
{
    return opened(sut, dup(number_of(fd)));
}

Reply call_dup2(Sut *sut, const char *old, const char *new)
{
    return opened(sut, dup2(number_of(old), number_of(new)));
}

Reply call_close(Sut *sut, const char *fd)
{
    if (close(number_of(fd)) != 0)
        return failure();
    if (number_of(fd) < MOST_DESCRIPTORS)
        sut->is_open[number_of(fd)] = false;
    return accepted();
}

Reply call_close_again(Sut *sut, const char *fd)
{
    return call_close(sut, fd);
}

Reply call_read_closed(Sut *sut, const char *fd)
{
    return call_read(sut, fd);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    rewinddir(sut->folder);
    for (const char *name; (name = next_name(sut));)
        HAS_OBJECT(seen, name, "Entry", field("name", text(name)));
}
