/* For the threaded systems. Each call holds one lock, and pauses now and then, as if to write a
 * log. The planted race that FAULT names lets go of the lock meanwhile. PAUSE is in microseconds.
 */
#ifndef TESTS_ADAPTERS_GAP_H
#define TESTS_ADAPTERS_GAP_H

#include "prestate.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { USUAL_PAUSE = 20, NANOSECONDS = 1000, DECIMAL = 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const char *planted;
static long pause_length;

static inline void *open_system(size_t size)
{
    const char *fault = getenv("FAULT"), *pause = getenv("PAUSE");
    planted = fault ? fault : "";
    pause_length = pause ? strtol(pause, NULL, DECIMAL) : USUAL_PAUSE;
    return calloc(1, size);
}

static inline void enter(void)
{
    pthread_mutex_lock(&lock);
}

static inline Reply leave(Reply reply)
{
    pthread_mutex_unlock(&lock);
    return reply;
}

static inline void gap(const char *fault)
{
    const bool is_planted = strcmp(planted, fault) == 0;
    if (is_planted)
        pthread_mutex_unlock(&lock);
    if (pause_length > 0)
        nanosleep(&(struct timespec){.tv_nsec = pause_length * NANOSECONDS}, NULL);
    if (is_planted)
        pthread_mutex_lock(&lock);
}

#endif
