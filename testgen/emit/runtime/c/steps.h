/* The words that tests are written in. A STEP makes a call, says what it answers and what it
 * changes, and then checks the whole state. After the first failure, steps do nothing. */

static Sut *sut;

static struct {
    Snapshot expected;
    Datum renamable;
    bool has_actions, ignores_actions;
    bool is_checked; /* the state, since it was last given */
    bool is_racing;

    int step;
    const char *call, *file;
    int line;
    const char *doing; /* what the system is busy with */
    Reply reply;
    Datum actions, expected_actions;
    const char *failure;

    /* With a system that chooses, speaks or waits. */
    Datum outputs, chosen;
    bool has_real_clock;
    bool is_in_a_call, has_looked; /* in the turn at hand */
    const char *doubt;             /* why the system may have left the test's path unseen */
    const char *skip;              /* why the failure is none */
} progress;

static inline const char *where(void)
{
    return progress.step == 0 ? "Before the first call"
                              : formatted("Step %d, %s", progress.step, progress.call);
}

static inline void report(const char *differences)
{
    if (*differences && !progress.failure)
        progress.failure = formatted("%s:\n%s", where(), differences);
}

void note_action(const char *name)
{
    if (!progress.is_racing)
        prestate_append(&progress.actions, text(name));
}

void ignore_actions(void)
{
    progress.ignores_actions = true;
}

Reply not_adapted(const char *function)
{
    report(formatted("  %s() in the adapter is still to be written\n", function));
    return refused(NULL);
}

/* What the model says of all states. */

static inline void has_actions(void)
{
    progress.has_actions = true;
}

static inline void may_rename(const char *its_class)
{
    prestate_append(&progress.renamable, text(its_class));
}

/* Changes to the expected state. */

static inline Snapshot empty_snapshot(void)
{
    const Snapshot state = {prestate_record(), empty_set(), prestate_record()};
    return state;
}

static inline void anew(void)
{
    progress.expected = empty_snapshot();
}

static inline void remove_item(Datum *collection, size_t place)
{
    collection->count--;
    memmove(&collection->items[place], &collection->items[place + 1],
            (collection->count - place) * sizeof(Datum));
}

static inline void put(Datum *record, const char *key, Datum value)
{
    Datum *place = find_key(record, key, 0);
    value.key = key;
    if (place)
        *place = value;
    else
        prestate_append(record, value);
}

static inline void enters(const char *state)
{
    has_active(&progress.expected, state);
}

static inline void leaves(const char *state)
{
    remove_item(&progress.expected.active, find_text(&progress.expected.active, state));
}

static inline void sets(const char *variable, const Datum *value)
{
    put(&progress.expected.variables, variable, *value);
}

static inline void creates(const char *name, const char *its_class, const Datum *fields)
{
    has_object(&progress.expected, name, its_class, *fields);
}

static inline void changes(const char *name, const char *its_field, const Datum *value)
{
    put(find_key(&progress.expected.objects, name, 0), its_field, *value);
}

static inline void deletes(const char *name)
{
    Datum *objects = &progress.expected.objects;
    remove_item(objects, (size_t)(find_key(objects, name, 0) - objects->items));
}

/* The reply. */

static inline const char *words_for_reply(Reply reply)
{
    return !reply.refused ? "accepted"
           : reply.code   ? formatted("refused with %s", reply.code)
                          : "refused";
}

static inline void answers(Reply expected)
{
    if (progress.reply.refused != expected.refused ||
        (expected.code && !same_text(expected.code, progress.reply.code)))
        report(difference("the call", words_for_reply(expected), words_for_reply(progress.reply)));
}

static inline void accepts(void)
{
    answers(accepted());
}

static inline void refuses(const char *code)
{
    answers(refused(code));
}

static inline void refuses_any(const Datum *codes)
{
    const char *words = codes->items[0].text;
    if (progress.reply.refused && has_text(codes, progress.reply.code))
        return;
    for (size_t i = 1; i < codes->count; i++)
        words = formatted("%s or %s", words, codes->items[i].text);
    report(
        difference("the call", words_for_reply(refused(words)), words_for_reply(progress.reply)));
}

/* A set does not tell which of its names is whose. */
static inline void pair_returned(const Datum *expected, const Datum *actual)
{
    if (expected->kind == DATUM_OBJECT && actual->kind == DATUM_OBJECT)
        settle(pairing_of(expected->text), actual->text);
    for (size_t i = 0; expected->kind != DATUM_SET && i < actual->count; i++)
        pair_returned(&expected->items[i], counterpart(expected, i, actual));
}

static inline bool has_objects(const Datum *datum)
{
    for (size_t i = 0; i < datum->count; i++)
        if (has_objects(&datum->items[i]))
            return true;
    return datum->kind == DATUM_OBJECT;
}

static inline void check_value(const char *what, const Datum *expected, const Datum *actual)
{
    if (has_objects(expected))
        drop_guesses();
    if (agrees(expected, actual))
        pair_returned(expected, actual);
    report(difference_in(what, expected, actual));
}

static inline void returns(const Datum *result)
{
    accepts();
    check_value("the result", result, &progress.reply.result);
}

static inline void with_result(const Datum *result)
{
    static bool has_said_so;
    if (progress.reply.result.kind != DATUM_NOTHING) {
        check_value("the result", result, &progress.reply.result);
    } else if (result->kind != DATUM_NOTHING && !has_said_so) {
        has_said_so = true;
        PRESTATE_PRINT("Not compared: the results of refusals. See prestate_refused_with().\n");
    }
}

static inline void refuses_with(const char *code, const Datum *result)
{
    refuses(code);
    with_result(result);
}

static inline void unlike(const char *name, const Datum *others)
{
    const char *own = pairing_of(name)->own;
    for (size_t i = 0; i < others->count; i++)
        if (same_text(own, pairing_of(others->items[i].text)->own))
            report(difference("the result", "the name of a new object",
                              formatted("<%s>, which is still in use", own)));
}

static inline void may_move(const char *name)
{
    pairing_of(name)->may_move = true;
}

static inline void does(const char *action)
{
    prestate_append(&progress.expected_actions, text(action));
}

/* Statements. */

static inline void set_state(void)
{
    const Datum *objects = &progress.expected.objects;
    for (size_t i = 0; i < objects->count; i++)
        pairing_of(objects->items[i].key)->own = objects->items[i].key;
    /* The adapter may keep what it is given, so the expected state goes on as another. */
    Snapshot *prestate = prestate_allocate(sizeof *prestate);
    *prestate = progress.expected;
    anew();
    progress.doing = "sut_set_state()";
    sut_set_state(sut, prestate);
}

static inline Snapshot observe_state(void)
{
    Snapshot seen = empty_snapshot();
    progress.doing = "sut_observe()";
    set_observing(true);
    sut_observe(sut, &seen);
    set_observing(false);
    return seen;
}

static inline void compare_state(const Snapshot *seen)
{
    const Snapshot *expected = &progress.expected;
    const char *objects = differences_in_objects(
        (Matching){&expected->objects, &seen->objects, &progress.renamable, 0});
    report(joined(joined(difference_in("the active states", &expected->active, &seen->active),
                         differences_by_key("", &expected->variables, &seen->variables)),
                  objects));
}

static inline void check_state(void)
{
    progress.is_checked = true;
    if (progress.failure)
        return;
    const Snapshot seen = observe_state();
    compare_state(&seen);
}

static inline void check_actions(void)
{
    if (progress.has_actions && !progress.ignores_actions)
        report(difference_in("the actions", &progress.expected_actions, &progress.actions));
}

static inline void count_step(const char *call, const char *file, int line)
{
    progress.step++;
    progress.call = call;
    progress.file = file;
    progress.line = line;
    progress.doing = "the call";
}

static inline bool begin_step(const char *call, const char *file, int line)
{
    if (!progress.is_checked)
        check_state();
    if (progress.failure)
        return false;
    count_step(call, file, line);
    progress.actions = progress.expected_actions = empty_list();
    return true;
}

static inline void take_reply(const Reply *reply)
{
    progress.reply = *reply;
}

static inline void end_step(void)
{
    check_actions();
    check_state();
}

#define STEP(call, ...)                                                                            \
    (begin_step(#call, __FILE__, __LINE__)                                                         \
         ? (take_reply((const Reply[]){call}), __VA_ARGS__, end_step())                            \
         : (void)0)
