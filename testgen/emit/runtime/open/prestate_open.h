/* Written by Prestate beside its C tests: the words for a system that chooses, speaks or waits.
 *
 * Such a test goes in turns. It acts or waits, and then holds all that it sees against each way
 * that the model allows: it goes on after EXPECT or ALLOW, and is skipped after SKIP_IF. Once it is
 * in doubt about the way that the system took, what would fail it skips it. */

enum { SLACK = 50 }; /* the milliseconds that a real clock may be late */

/* What is known of the system, apart from the turn at hand. */
typedef struct {
    Snapshot expected;
    Pairing *pairings;
} Knowledge;

static struct {
    bool has_rejoined;
    Snapshot seen;
    size_t heard; /* of the outputs, by the way at hand */
    Knowledge before, rejoined;
    const void *mark; /* of the memory, before another way is tried */
    const char *allowed, *strayed;
} turn;

void note_output(const char *operation, Datum args)
{
    prestate_append(&progress.outputs,
                    field(operation, args.kind == DATUM_NOTHING ? prestate_record() : args));
}

void use_real_clock(void)
{
    progress.has_real_clock = true;
}

/* What a way says. */

static inline const char *words_for_output(size_t at)
{
    const Datum *output = at < progress.outputs.count ? &progress.outputs.items[at] : NULL;
    return output ? formatted("%s %s", output->key, words_for(output, false)) : "none";
}

static inline void says(const char *operation, const Datum *args)
{
    const size_t at = turn.heard++;
    if (at >= progress.outputs.count || !same_text(progress.outputs.items[at].key, operation))
        report(difference("the next output", operation, words_for_output(at)));
    else
        check_value(formatted("the output %s", operation), args, &progress.outputs.items[at]);
}

static inline void is_none_of(const char *name, const Datum *others)
{
    const Datum *value = datum_at(&progress.chosen, name);
    for (size_t i = 0; i < others->count; i++)
        if (agrees(&others->items[i], value))
            report(difference(name, "a new value", words_for(value, false)));
}

static inline void rests(void)
{
}

static inline void unsure(void)
{
    progress.doubt = "the model allows more than a test can list";
}

static inline void needs_fake_clock(void)
{
    if (progress.has_real_clock)
        progress.doubt = "only 'prestate run' can judge deadlines on a real clock";
}

/* Values that the system has chosen. */

static inline void bind_chosen(const char *name, Datum path)
{
    const Datum *value = &progress.reply.result;
    for (size_t i = 0; value && value->kind != DATUM_UNOBSERVED && i < path.count; i++) {
        const size_t at = (size_t)path.items[i].integer;
        value = path.items[i].text  ? datum_at(value, path.items[i].text)
                : at < value->count ? &value->items[at]
                                    : NULL;
    }
    if (value && value->kind == DATUM_UNOBSERVED)
        progress.doubt = formatted("the adapter does not tell %s", name);
    put(&progress.chosen, name, value ? *value : nothing());
}

static inline const char *chosen_text(const char *name)
{
    const Datum *value = datum_at(&progress.chosen, name);
    return value->text ? value->text : "";
}

static inline int64_t chosen_integer(const char *name)
{
    return datum_at(&progress.chosen, name)->integer;
}

/* Trying the ways. */

static inline bool begin_way(void)
{
    if (!progress.failure && !progress.has_looked) {
        memset(&turn, 0, sizeof turn);
        turn.seen = observe_state();
        progress.has_looked = true;
    }
    turn.heard = 0;
    progress.expected_actions = empty_list();
    return !progress.failure;
}

static inline void end_way(void)
{
    if (turn.heard < progress.outputs.count)
        report(difference("the next output", "none", words_for_output(turn.heard)));
    if (progress.is_checked)
        check_actions();
    if (!progress.failure)
        compare_state(&turn.seen);
}

static inline void adopt(Knowledge knowledge)
{
    progress.expected = knowledge.expected;
    pairings = knowledge.pairings;
}

static inline bool begin_other_way(const char *words)
{
    if (!begin_way())
        return false;
    turn.allowed = turn.allowed ? formatted("%s; %s", turn.allowed, words) : words;
    turn.before = (Knowledge){progress.expected, pairings};
    turn.mark = mark_memory();
    adopt((Knowledge){copy_of_snapshot(&progress.expected), copy_of_pairings(pairings)});
    return true;
}

/* `strayed` is NULL for a way on the test's path. */
static inline void end_other_way(const char *strayed)
{
    end_way();
    if (!progress.failure && strayed)
        turn.strayed = strayed;
    if (!progress.failure && !strayed && !turn.has_rejoined) {
        turn.rejoined = (Knowledge){progress.expected, pairings};
        turn.has_rejoined = true;
    } else {
        release_memory_since(turn.mark);
    }
    progress.failure = NULL;
    adopt(turn.before);
}

static inline void explain_failure(void)
{
    if (turn.strayed)
        progress.skip = formatted("the system took another way: %s", turn.strayed);
    else if (progress.doubt)
        progress.skip = formatted("the system may have taken another way: %s", progress.doubt);
    else if (turn.allowed)
        progress.failure =
            formatted("%s  nor does any other way fit: %s\n", progress.failure, turn.allowed);
}

static inline void end_turn(bool has_tried)
{
    if (has_tried)
        end_way();
    else if (!progress.failure)
        adopt(turn.rejoined);
    if (has_tried && progress.failure)
        explain_failure();
    else if (!progress.failure && turn.strayed)
        progress.doubt = formatted("what the adapter reports also fits %s", turn.strayed);
    progress.is_checked = true;
    progress.has_looked = progress.is_in_a_call = false;
    progress.actions = progress.outputs = empty_list();
}

#define ALLOW(words, ...) (begin_other_way(words) ? (__VA_ARGS__, end_other_way(NULL)) : (void)0)
#define SKIP_IF(words, ...) (begin_other_way(words) ? (__VA_ARGS__, end_other_way(words)) : (void)0)
#define EXPECT(...)                                                                                \
    (begin_way() && !turn.has_rejoined ? (__VA_ARGS__, end_turn(true)) : end_turn(false))

/* Acting. */

static inline bool begin_call(const char *call, const char *file, int line)
{
    if (!progress.is_checked)
        EXPECT(rests());
    if (!progress.failure)
        count_step(call, file, line);
    progress.is_in_a_call = true;
    return !progress.failure;
}

static inline int64_t begin_wait(int64_t milliseconds, const char *file, int line)
{
    if (!progress.is_in_a_call)
        count_step(formatted("a wait of %lld ms", (long long)milliseconds), file, line);
    progress.doing = "sut_wait()";
    return milliseconds + (progress.has_real_clock ? SLACK : 0);
}

#define ACT(call) (begin_call(#call, __FILE__, __LINE__) ? (void)(progress.reply = call) : (void)0)
#define WAIT(milliseconds)                                                                         \
    (progress.failure ? (void)0 : sut_wait(sut, begin_wait(milliseconds, __FILE__, __LINE__)))

#undef STEP
#define STEP(call, ...)                                                                            \
    ((begin_call(#call, __FILE__, __LINE__) ? (void)(progress.reply = call) : (void)0),            \
     EXPECT(__VA_ARGS__))
