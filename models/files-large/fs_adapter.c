/* Connects the tests generated from files.yaml or files-large.yaml to the real system calls, in a
 * temporary folder. A node's name is its inode's number, and a descriptor's is "fd" and its own. */
#define _XOPEN_SOURCE 700 /* NOLINT(*-reserved-identifier) */

#include "fs_adapter.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1024, LONGEST_TARGET = 255 };

struct Sut {
    const char *root;
    bool is_open[MOST_DESCRIPTORS];
};

Sut *sut_open(void)
{
    const char *temporary = getenv("TMPDIR");
    char *path = strdup(formatted("%s/files-XXXXXX", temporary ? temporary : "/tmp"));
    Sut *sut = calloc(1, sizeof(Sut));
    if (!sut || !path || !mkdtemp(path))
        abort();
    sut->root = prestate_copy(path);
    free(path);
    return sut;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void sut_close(Sut *sut)
{
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++)
        if (sut->is_open[fd])
            close(fd);
    nftw(sut->root, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    free(sut);
}

static Reply failure(void)
{
    switch (errno) {
    case EBADF: return refused("EBADF");
    case EEXIST: return refused("EEXIST");
    case EINVAL: return refused("EINVAL");
    case EISDIR: return refused("EISDIR");
    case ELOOP: return refused("ELOOP");
    case ENOENT: return refused("ENOENT");
    case ENOTDIR: return refused("ENOTDIR");
    case ENOTEMPTY: return refused("ENOTEMPTY");
    case EPERM: return refused("EPERM");
    default: return refused(strerror(errno));
    }
}

static Reply outcome(int result)
{
    return result < 0 ? failure() : accepted();
}

static struct stat status_of(const char *path)
{
    struct stat status = {0};
    lstat(path, &status);
    return status;
}

static const char *node_name(struct stat status)
{
    return formatted("%llu", (unsigned long long)status.st_ino);
}

/* As texts. */
static Datum names_in(const char *folder)
{
    Datum names = empty_list();
    DIR *listing = opendir(folder);
    if (!listing)
        abort();
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            prestate_append(&names, text(entry->d_name));
    closedir(listing);
    return names;
}

static const char *find_folder(const char *path, const char *name)
{
    if (!S_ISDIR(status_of(path).st_mode))
        return NULL;
    const char *found = strcmp(node_name(status_of(path)), name) == 0 ? path : NULL;
    const Datum names = names_in(path);
    for (size_t i = 0; !found && i < names.count; i++)
        found = find_folder(formatted("%s/%s", path, names.items[i].text), name);
    return found;
}

static const char *path_of(const Sut *sut, const char *folder, const char *name)
{
    const char *path = find_folder(sut->root, folder);
    return formatted("%s/%s", path ? path : formatted("%s/lost", sut->root), name);
}

static int number_of(const char *fd)
{
    return (int)strtol(fd + strlen("fd"), NULL, 10);
}

static Reply opened(Sut *sut, int fd)
{
    if (fd < 0)
        return failure();
    if (fd < MOST_DESCRIPTORS)
        sut->is_open[fd] = true;
    return returning(object(formatted("fd%d", fd)));
}

static const char *target_of(const char *path)
{
    char target[LONGEST_TARGET + 1] = {0};
    return readlink(path, target, LONGEST_TARGET) < 0 ? NULL : prestate_copy(target);
}

Reply call_mkdir(Sut *sut, const char *d, const char *n)
{
    const char *path = path_of(sut, d, n);
    return mkdir(path, 0700) < 0 ? failure() : returning(object(node_name(status_of(path))));
}

Reply call_creat(Sut *sut, const char *d, const char *n)
{
    const int fd = open(path_of(sut, d, n), O_WRONLY | O_CREAT | O_EXCL, 0600);
    return outcome(fd < 0 ? fd : close(fd));
}

Reply call_symlink(Sut *sut, const char *to, const char *d, const char *n)
{
    return outcome(symlink(to, path_of(sut, d, n)));
}

Reply call_link(Sut *sut, const char *d, const char *n, const char *d2, const char *n2)
{
    return outcome(linkat(AT_FDCWD, path_of(sut, d, n), AT_FDCWD, path_of(sut, d2, n2), 0));
}

Reply call_unlink(Sut *sut, const char *d, const char *n)
{
    return outcome(unlink(path_of(sut, d, n)));
}

Reply call_rmdir(Sut *sut, const char *d, const char *n)
{
    return outcome(rmdir(path_of(sut, d, n)));
}

Reply call_rename(Sut *sut, const char *d, const char *n, const char *d2, const char *n2)
{
    return outcome(rename(path_of(sut, d, n), path_of(sut, d2, n2)));
}

/* Linux lets a directory be opened for reading, but the model has descriptors only for files. */
Reply call_open(Sut *sut, const char *d, const char *n, bool w)
{
    const char *path = path_of(sut, d, n);
    const bool writes = w || S_ISDIR(status_of(path).st_mode);
    return opened(sut, open(path, (writes ? O_RDWR | O_APPEND : O_RDONLY) | O_NOFOLLOW));
}

Reply call_tmpfile(Sut *sut, const char *d)
{
    const char *path = path_of(sut, d, ".temporary");
    const Reply reply = opened(sut, open(path, O_RDWR | O_APPEND | O_CREAT | O_EXCL, 0600));
    unlink(path);
    return reply;
}

Reply call_dup(Sut *sut, const char *fd)
{
    return opened(sut, dup(number_of(fd)));
}

Reply call_close(Sut *sut, const char *fd)
{
    if (number_of(fd) < MOST_DESCRIPTORS)
        sut->is_open[number_of(fd)] = false;
    return outcome(close(number_of(fd)));
}

Reply call_close_again(Sut *sut, const char *fd)
{
    return call_close(sut, fd);
}

Reply call_append(Sut *sut, const char *fd)
{
    (void)sut;
    const ssize_t count = write(number_of(fd), "x", 1);
    return count < 0 ? failure() : returning(integer(count));
}

Reply call_truncate(Sut *sut, const char *fd)
{
    (void)sut;
    return outcome(ftruncate(number_of(fd), 0));
}

Reply call_fstat(Sut *sut, const char *fd)
{
    (void)sut;
    struct stat status;
    if (fstat(number_of(fd), &status) < 0)
        return failure();
    return returning(RECORD_OF(field("size", integer(status.st_size)),
                               field("nlink", integer((int64_t)status.st_nlink))));
}

Reply call_lstat(Sut *sut, const char *d, const char *n)
{
    struct stat status;
    if (lstat(path_of(sut, d, n), &status) < 0)
        return failure();
    const mode_t mode = status.st_mode;
    return returning(text(S_ISDIR(mode) ? "dir" : S_ISLNK(mode) ? "symlink" : "file"));
}

Reply call_stat(Sut *sut, const char *d, const char *n)
{
    struct stat status;
    return outcome(stat(path_of(sut, d, n), &status));
}

Reply call_readlink(Sut *sut, const char *d, const char *n)
{
    const char *target = target_of(path_of(sut, d, n));
    return target ? returning(text(target)) : failure();
}

static Datum lists(Datum names, const char *name)
{
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i].text, name) == 0)
            return boolean(true);
    return boolean(false);
}

Reply call_readdir(Sut *sut, const char *d)
{
    const Datum names = names_in(path_of(sut, d, "."));
    return returning(
        RECORD_OF(field("has_a", lists(names, "a")), field("has_b", lists(names, "b"))));
}

Reply call_dotdot(Sut *sut, const char *d)
{
    return returning(object(node_name(status_of(path_of(sut, d, "..")))));
}

/* A file with several links or descriptors is met several times. */
static void observe_leaf(Snapshot *seen, struct stat status, const char *path)
{
    const char *name = node_name(status);
    if (datum_at(&seen->objects, name))
        return;
    if (S_ISLNK(status.st_mode))
        HAS_OBJECT(seen, name, "Symlink", field("target", text(target_of(path))));
    else
        HAS_OBJECT(seen, name, "File", field("size", integer(status.st_size)));
}

static void observe_folder(Snapshot *seen, const char *folder, Datum parent)
{
    const char *name = node_name(status_of(folder));
    const Datum names = names_in(folder);
    Datum entries = empty_set();
    for (size_t i = 0; i < names.count; i++) {
        const char *path = formatted("%s/%s", folder, names.items[i].text);
        const char *entry = formatted("%s/%s", name, names.items[i].text);
        const struct stat status = status_of(path);
        prestate_append(&entries, object(entry));
        HAS_OBJECT(seen, entry, "Entry", field("name", names.items[i]),
                   field("node", object(node_name(status))));
        if (S_ISDIR(status.st_mode))
            observe_folder(seen, path, object(name));
        else
            observe_leaf(seen, status, path);
    }
    HAS_OBJECT(seen, name, "Dir", field("entries", entries), field("parent", parent));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    observe_folder(seen, sut->root, nothing());
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++) {
        struct stat status;
        if (!sut->is_open[fd] || fstat(fd, &status) < 0)
            continue;
        observe_leaf(seen, status, NULL);
        HAS_OBJECT(seen, formatted("fd%d", fd), "Fd",
                   field("writable", boolean((fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY)),
                   field("file", object(node_name(status))));
    }
}
