/* Written by Prestate beside its C tests: the words of those in which threads race.
 *
 * Such a test is played for many rounds (PRESTATE_ROUNDS in the environment), each on a fresh
 * system. The replies are kept, and a round passes if some order of the calls explains them and the
 * final state. Nothing here orders the racing calls, so ThreadSanitizer sees all that they do. */
#ifdef PRESTATE_MEMORY
#error "Tests of races need the heap."
#endif

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

#ifndef PRESTATE_HANG_SECONDS
#define PRESTATE_HANG_SECONDS 20
#endif

enum { USUAL_ROUNDS = 200, MOST_REPLIES = 8, SPINS_BETWEEN_YIELDS = 2000 };
enum { DELAY_BITS = 16, HEAD_START_BITS = 9 }; /* the second undoes the time that a signal takes */

enum { ABSENT, READY, GONE };

typedef struct {
    Reply (*call)(void);
    bool leads;
    unsigned long delay; /* in spins */
    pthread_t thread;
    Reply reply;
    struct Allocation *allocations;
} Racer;

static struct {
    atomic_int signal;
    const char *last_words;

    /* Of the round. */
    int round, first_step, reply_count;
    Reply replies[MOST_REPLIES];
    Snapshot before;
    Pairing *pairings_before;
    bool is_trying, is_explained;
    const char *objections;
} racing;

/* Names are looked up before a call, so this lock orders no call after another. */
static inline const char *name_of_in_turn(const char *name)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *own = name_of(name);
    pthread_mutex_unlock(&lock);
    return own;
}

#define name_of(name) name_of_in_turn(name)

/* The leader waits for the other to come, and that one for the leader to go. So each gets ahead in
 * its turn, even where they share a core. */
static void *run_racer(void *argument)
{
    Racer *racer = argument;
    if (!racer->leads)
        atomic_store_explicit(&racing.signal, READY, memory_order_relaxed);
    const int awaited = racer->leads ? READY : GONE;
    for (unsigned spins = 1; atomic_load_explicit(&racing.signal, memory_order_relaxed) != awaited;
         spins++)
        if (spins % SPINS_BETWEEN_YIELDS == 0)
            sched_yield();
    atomic_store_explicit(&racing.signal, GONE, memory_order_relaxed);
    for (volatile unsigned long spins = 0; spins < racer->delay; spins++)
        continue;
    racer->reply = racer->call();
    racer->allocations = allocations;
    return NULL;
}

static inline void adopt_allocations(struct Allocation *list)
{
    for (struct Allocation *next; list; list = next) {
        next = list->next;
        list->next = allocations;
        allocations = list;
    }
}

/* Short ones are the likeliest. The clock makes each run try others. */
static inline unsigned long random_delay(unsigned most_bits)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const uint64_t bits = (uint64_t)now.tv_nsec * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return (bits >> 8) % (1UL << (bits & 0xFF) % most_bits);
}

/* The other thread may hold any lock, so no further test can run. */
static void on_wreck(int number)
{
    const char *what = number == SIGALRM ? "hangs\n" : "crashed\n";
    const bool has_told = write(STDOUT_FILENO, racing.last_words, strlen(racing.last_words)) > 0 &&
                          write(STDOUT_FILENO, what, strlen(what)) > 0;
    _exit(has_told ? EXIT_FAILURE : number);
}

static inline void watch_for_wrecks(bool watches)
{
    static const int wrecks[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGALRM};
    static struct sigaction usual[sizeof wrecks / sizeof *wrecks];
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_wreck;
    for (size_t i = 0; i < sizeof wrecks / sizeof *wrecks; i++)
        sigaction(wrecks[i], watches ? &action : &usual[i], watches ? &usual[i] : NULL);
    alarm(watches ? PRESTATE_HANG_SECONDS : 0);
}

static inline void race_both(Reply (*first)(void), Reply (*second)(void))
{
    Racer racers[] = {{.call = first}, {.call = second}};
    const int follower = racing.round % 2;
    racers[1 - follower].leads = true;
    racers[1 - follower].delay = random_delay(HEAD_START_BITS);
    racers[follower].delay = racing.round > 2 ? random_delay(DELAY_BITS) : 0;
    atomic_store(&racing.signal, ABSENT);
    fflush(stdout);
    progress.is_racing = true;
    watch_for_wrecks(true);
    for (int i = 0; i < 2; i++)
        if (pthread_create(&racers[i].thread, NULL, run_racer, &racers[i]) != 0)
            abort();
    for (int i = 0; i < 2; i++) {
        pthread_join(racers[i].thread, NULL);
        adopt_allocations(racers[i].allocations);
        racing.replies[racing.reply_count++] = racers[i].reply;
    }
    watch_for_wrecks(false);
    progress.is_racing = false;
}

#define AT_ONCE(first, second)                                                                     \
    (begin_step("the race", __FILE__, __LINE__) ? race_both(first, second) : (void)0)

#define THEN(call)                                                                                 \
    (progress.failure ? (void)0 : (void)(racing.replies[racing.reply_count++] = call))

/* Each order is tried on a copy of what was known before the race. */

static inline void end_order(void)
{
    if (!racing.is_trying)
        return;
    check_state();
    racing.is_explained = !progress.failure;
    if (progress.failure)
        racing.objections = joined(racing.objections, progress.failure);
    racing.is_trying = false;
    progress.failure = NULL;
}

static inline bool order(const char *calls)
{
    end_order();
    if (progress.failure || racing.is_explained)
        return false;
    if (!*racing.objections) {
        racing.before = progress.expected;
        racing.pairings_before = pairings;
    }
    progress.expected = copy_of_snapshot(&racing.before);
    pairings = copy_of_pairings(racing.pairings_before);
    progress.call = formatted("in the order %s", calls);
    racing.first_step = *racing.objections ? racing.first_step : progress.step;
    racing.is_trying = true;
    return true;
}

static inline bool recall_reply(int step)
{
    if (progress.failure)
        return false;
    progress.step = step;
    progress.reply = racing.replies[step - racing.first_step];
    return true;
}

#define REPLY(step, ...) (recall_reply(step) ? (__VA_ARGS__) : (void)0)

static inline void end_round(int round)
{
    end_order();
    if (progress.failure)
        progress.failure = formatted("Round %d: %s", round, progress.failure);
    else if (!racing.is_explained)
        progress.failure = formatted("Round %d: no order of the calls explains what happened.\n%s",
                                     round, racing.objections);
}

static inline bool begin_round(int round, const char *test)
{
    const char *wanted = getenv("PRESTATE_ROUNDS");
    if (round > 1) {
        end_round(round - 1);
        if (progress.failure || round > (wanted && atoi(wanted) > 0 ? atoi(wanted) : USUAL_ROUNDS))
            return false;
        close_system();
        forget_test();
        anew();
        initially();
        progress.doing = "sut_open()";
        sut = sut_open();
    }
    racing.last_words = formatted("%s: Round %d: in the race, the system ", test, round);
    racing.round = round;
    racing.reply_count = 0;
    racing.is_trying = racing.is_explained = false;
    racing.objections = "";
    return true;
}

#define EACH_ROUND for (int round = 1; begin_round(round, __func__); round++)
