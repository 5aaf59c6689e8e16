/* A thread waits for the signals, so the cleanups need not be async-signal-safe. */
#include "tools/cli/signals.h"

#include <signal.h>

/* Those that were ignored when we started, as under nohup, stay ignored. */
static sigset_t ending_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, numbers[i]);
    }
    return set;
}

static void *await_signal(void *runtime)
{
    const sigset_t set = ending_signals();
    int number;
    if (sigwait(&set, &number) == 0) {
        runtime_abandon(runtime);
        pthread_sigmask(SIG_UNBLOCK, &set, NULL);
        raise(number);
    }
    return NULL;
}

void signals_watch(Runtime *runtime)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    const sigset_t set = ending_signals();
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, await_signal, runtime) == 0)
        pthread_detach(watcher);
    else
        pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
