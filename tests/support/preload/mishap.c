/* Preloaded into the program under test, this counts its allocations and does harm at one of them.
 *
 *     MISHAP="memory 17"     the 17th fails; from then on, only what is freed can be had again
 *     MISHAP="interrupt 17"  Ctrl-C arrives during the 17th
 *     MISHAP="count 0"       nothing happens, but the last line on standard error is their number
 *
 * Memory fails only for the program and for the libraries that can report it; libcgraph, for one,
 * would crash. The program's children are left alone. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): malloc_usable_size

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

typedef enum { MISHAP_NOT_YET, MISHAP_COUNT, MISHAP_MEMORY, MISHAP_INTERRUPT } Mishap;

static Mishap mishap;
static long fateful;
static atomic_long made, room;

__attribute__((constructor)) static void read_orders(void)
{
    const char *orders = getenv("MISHAP");
    if (!orders || !strchr(orders, ' '))
        abort();
    fateful = strtol(strchr(orders, ' '), NULL, 10);
    unsetenv("LD_PRELOAD");
    mishap = *orders == 'm' ? MISHAP_MEMORY : *orders == 'i' ? MISHAP_INTERRUPT : MISHAP_COUNT;
}

__attribute__((destructor)) static void tell_count(void)
{
    if (mishap == MISHAP_COUNT)
        fprintf(stderr, "%ld\n", (long)made);
}

static bool can_cope(void *caller)
{
    Dl_info program, place;
    void *headers = (void *)getauxval(AT_PHDR); // NOLINT(performance-no-int-to-ptr): it is one
    if (!dladdr(headers, &program) || !dladdr(caller, &place))
        return false;
    return place.dli_fbase == program.dli_fbase || strstr(place.dli_fname, "libyaml") ||
           strstr(place.dli_fname, "libpcre2");
}

static bool is_granted(size_t size, void *caller)
{
    if (mishap == MISHAP_NOT_YET || !can_cope(caller))
        return true;
    const long number = ++made;
    if (mishap == MISHAP_INTERRUPT && number == fateful)
        kill(getpid(), SIGINT);
    if (mishap != MISHAP_MEMORY || number < fateful)
        return true;
    if (number > fateful && room >= (long)size) {
        room -= (long)size;
        return true;
    }
    errno = ENOMEM;
    return false;
}

void *malloc(size_t size)
{
    return is_granted(size, __builtin_return_address(0)) ? __libc_malloc(size) : NULL;
}

void *calloc(size_t count, size_t size)
{
    return is_granted(count * size, __builtin_return_address(0)) ? __libc_calloc(count, size)
                                                                 : NULL;
}

void *realloc(void *block, size_t size)
{
    return is_granted(size, __builtin_return_address(0)) ? __libc_realloc(block, size) : NULL;
}

void free(void *block)
{
    if (mishap == MISHAP_MEMORY && made >= fateful)
        room += (long)malloc_usable_size(block);
    __libc_free(block);
}

/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
