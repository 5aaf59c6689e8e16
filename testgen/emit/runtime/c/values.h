/* Values, and whether the system's agree with the expected ones.
 *
 * Tests call objects by names of their own. An object gets the system's name from a result or from
 * the first observation that has it, and keeps that name. Where several that look alike appear
 * together, each has some possible names and a guess among them. */

typedef struct Pairing {
    struct Pairing *next;
    const char *name;
    const char *own;    /* the system's name, or NULL */
    const char *before; /* what `own` was before the observation at hand */
    Datum possible;     /* texts: just `own` once that is settled; none while any name would do */
    bool may_move;      /* to another name, if the next observation lacks this one */
} Pairing;

static Pairing *pairings;

static inline bool same_text(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* It looks at `place` first, where the key is if the system keeps the model's order. */
static inline Datum *find_key(const Datum *record, const char *key, size_t place)
{
    for (size_t i = 0; i < record->count; i++)
        if (same_text(record->items[(place + i) % record->count].key, key))
            return &record->items[(place + i) % record->count];
    return NULL;
}

const Datum *datum_at(const Datum *record, const char *key)
{
    return find_key(record, key, 0);
}

static inline size_t find_text(const Datum *texts, const char *wanted)
{
    size_t i = 0;
    while (i < texts->count && !same_text(texts->items[i].text, wanted))
        i++;
    return i;
}

static inline bool has_text(const Datum *texts, const char *wanted)
{
    return find_text(texts, wanted) < texts->count;
}

/* Its text has no zeros at the end, so that equal numbers have the same. */
Datum prestate_decimal(int64_t units, int scale)
{
    unsigned long long digits = (unsigned long long)units;
    digits = units < 0 ? 0 - digits : digits;
    for (; scale > 0 && digits % 10 == 0; scale--)
        digits /= 10;
    const char *all = formatted("%0*llu", scale + 1, digits);
    const int whole = (int)strlen(all) - scale;
    return datum_of_kind(DATUM_DECIMAL, units,
                         formatted("%s%.*s%s%s", units < 0 ? "-" : "", whole, all,
                                   scale > 0 ? "." : "", all + whole));
}

static inline Pairing *pairing_of(const char *name)
{
    for (Pairing *pairing = pairings; pairing; pairing = pairing->next)
        if (same_text(pairing->name, name))
            return pairing;
    Pairing *pairing = prestate_allocate(sizeof *pairing);
    pairing->next = pairings;
    pairing->name = name;
    return pairings = pairing;
}

static inline bool is_settled(const Pairing *pairing)
{
    return pairing->possible.count == 1;
}

static inline bool is_possible(const Pairing *pairing, const char *own)
{
    return pairing->possible.count == 0 || has_text(&pairing->possible, own);
}

static inline void settle(Pairing *pairing, const char *own)
{
    if (is_settled(pairing))
        return;
    pairing->possible = LIST_OF(text(own));
    pairing->own = pairing->possible.items[0].text;
}

/* The system's name for an object. One that was put there by sut_set_state() keeps the test's. */
static inline const char *name_of(const char *name)
{
    Pairing *pairing = pairing_of(name);
    if (pairing->own) /* what is passed is no longer a guess */
        settle(pairing, pairing->own);
    return pairing->own ? pairing->own : name;
}

/* Copies, for trying what may not be so. */

static inline Datum copy_of(Datum datum)
{
    Datum copy = datum;
    copy.items = NULL;
    copy.count = 0;
    for (size_t i = 0; i < datum.count; i++)
        prestate_append(&copy, copy_of(datum.items[i]));
    return copy;
}

static inline Snapshot copy_of_snapshot(const Snapshot *state)
{
    const Snapshot copy = {copy_of(state->variables), copy_of(state->active),
                           copy_of(state->objects)};
    return copy;
}

static inline Pairing *copy_of_pairings(const Pairing *list)
{
    if (!list)
        return NULL;
    Pairing *copy = prestate_allocate(sizeof *copy);
    *copy = *list;
    copy->possible = copy_of(list->possible);
    copy->next = copy_of_pairings(list->next);
    return copy;
}

static inline const char *words_for(const Datum *datum, bool is_expected)
{
    switch (datum->kind) {
    case DATUM_NOTHING: return "null";
    case DATUM_UNOBSERVED: return "(not observed)";
    case DATUM_BOOLEAN: return datum->integer ? "true" : "false";
    case DATUM_INTEGER: return formatted("%lld", (long long)datum->integer);
    case DATUM_DECIMAL: return formatted("the decimal %s", datum->text);
    case DATUM_TEXT: return formatted("\"%s\"", datum->text);
    case DATUM_OBJECT: return formatted("<%s>", is_expected ? name_of(datum->text) : datum->text);
    default: break;
    }
    const char *words = "";
    for (size_t i = 0; i < datum->count; i++) {
        const Datum *item = &datum->items[i];
        words = formatted("%s%s%s%s%s", words, i > 0 ? ", " : "", item->key ? item->key : "",
                          item->key ? ": " : "", words_for(item, is_expected));
    }
    return datum->kind == DATUM_RECORD ? formatted("{%s}", words) : formatted("[%s]", words);
}

static inline bool agrees(const Datum *expected, const Datum *actual);

static inline size_t count_agreeing(const Datum *expected, const Datum *among)
{
    size_t count = 0;
    for (size_t i = 0; i < among->count; i++)
        count += agrees(expected, &among->items[i]);
    return count;
}

static inline const Datum *counterpart(const Datum *expected, size_t place, const Datum *actual)
{
    const char *key = expected->items[place].key;
    return key ? find_key(actual, key, place) : &actual->items[place];
}

static inline bool items_agree(const Datum *expected, const Datum *actual)
{
    for (size_t i = 0; i < expected->count; i++) {
        const Datum *item = &expected->items[i];
        if (expected->kind != DATUM_SET
                ? !agrees(item, counterpart(expected, i, actual))
                : count_agreeing(item, actual) < /* two active states may have one label */
                      (item->kind == DATUM_TEXT ? count_agreeing(item, expected) : 1))
            return false;
    }
    return true;
}

/* An object that has no name yet agrees with any that is possible. */
static inline bool agrees(const Datum *expected, const Datum *actual)
{
    if (!actual || actual->kind == DATUM_UNOBSERVED)
        return actual != NULL;
    const bool is_listed_set = expected->kind == DATUM_SET && actual->kind == DATUM_LIST;
    if ((expected->kind != actual->kind && !is_listed_set) || expected->count != actual->count)
        return false;
    if (expected->kind == DATUM_OBJECT) {
        const Pairing *pairing = pairing_of(expected->text);
        return pairing->own ? same_text(pairing->own, actual->text)
                            : is_possible(pairing, actual->text);
    }
    return (expected->kind == DATUM_DECIMAL || expected->integer == actual->integer) &&
           (!expected->text || same_text(expected->text, actual->text)) &&
           items_agree(expected, actual);
}

/* The differences below are lines of text, and empty if there are none. */

static inline const char *joined(const char *first, const char *second)
{
    return !*first ? second : !*second ? first : formatted("%s%s", first, second);
}

static inline const char *difference(const char *what, const char *expected, const char *actual)
{
    return formatted("  %s\n    expected: %s\n    actual:   %s\n", what, expected, actual);
}

static inline const char *difference_in(const char *what, const Datum *expected,
                                        const Datum *actual)
{
    if (expected && agrees(expected, actual))
        return "";
    return difference(what, expected ? words_for(expected, true) : "(no such thing)",
                      actual ? words_for(actual, false) : "(not reported)");
}

static inline const char *differences_by_key(const char *owner, const Datum *expected,
                                             const Datum *actual)
{
    const char *all = "";
    for (size_t i = 0; i < expected->count && actual->kind != DATUM_UNOBSERVED; i++) {
        const Datum *item = &expected->items[i];
        const Datum *own = counterpart(expected, i, actual);
        if (!agrees(item, own))
            all = joined(all, difference_in(joined(owner, item->key), item, own));
    }
    for (size_t i = 0; i < actual->count; i++) {
        const Datum *item = &actual->items[i];
        if (!find_key(expected, item->key, i))
            all = joined(all, difference_in(joined(owner, item->key ? item->key : ""), NULL, item));
    }
    return all;
}
