/* Pairing the expected objects with those of an observation. */

enum { MOST_GUESSES = 100000 }; /* then the objects count as different */

typedef struct {
    const Datum *expected, *actual;
    const Datum *renamable; /* the classes whose objects need not keep their names */
    long guesses;
} Matching;

static inline Pairing *pairing_at(const Matching *matching, size_t thing)
{
    return pairing_of(matching->expected->items[thing].key);
}

static inline const Datum *partner_of(const Matching *matching, size_t thing)
{
    return find_key(matching->actual, pairing_at(matching, thing)->own, thing);
}

static inline bool is_taken(const Matching *matching, const char *own)
{
    for (size_t thing = 0; thing < matching->expected->count; thing++)
        if (same_text(pairing_at(matching, thing)->own, own))
            return true;
    return false;
}

static inline bool could_be(const Matching *matching, size_t thing, const Datum *object)
{
    return object && same_text(matching->expected->items[thing].text, object->text) &&
           is_possible(pairing_at(matching, thing), object->key) &&
           !is_taken(matching, object->key);
}

static inline bool is_candidate(const Matching *matching, size_t thing, const Datum *object)
{
    return agrees(&matching->expected->items[thing], object) && could_be(matching, thing, object);
}

static inline size_t count_candidates(const Matching *matching, size_t thing)
{
    size_t count = 0;
    for (size_t i = 0; i < matching->actual->count; i++)
        count += is_candidate(matching, thing, &matching->actual->items[i]);
    return count;
}

/* Keeps the settled names, and perhaps guesses the others as before. */
static inline void start_over(const Matching *matching, bool with_guesses)
{
    for (size_t thing = 0; thing < matching->expected->count; thing++)
        if (!is_settled(pairing_at(matching, thing)))
            pairing_at(matching, thing)->own = NULL;
    for (size_t thing = 0; with_guesses && thing < matching->expected->count; thing++) {
        Pairing *pairing = pairing_at(matching, thing);
        if (!pairing->own &&
            could_be(matching, thing, find_key(matching->actual, pairing->before, thing)))
            pairing->own = pairing->before;
    }
}

/* True if that settles its name. */
static inline bool narrow(const Matching *matching, size_t thing)
{
    Pairing *pairing = pairing_at(matching, thing);
    if (pairing->own || has_text(matching->renamable, matching->expected->items[thing].text))
        return false;
    const size_t count = count_candidates(matching, thing);
    if (count == 0 || count == pairing->possible.count)
        return false;
    Datum candidates = empty_list();
    for (size_t i = 0; i < matching->actual->count; i++)
        if (is_candidate(matching, thing, &matching->actual->items[i]))
            prestate_append(&candidates, text(matching->actual->items[i].key));
    pairing->possible = candidates;
    pairing->own = count == 1 ? candidates.items[0].text : NULL;
    return count == 1;
}

/* Backtracks, and always goes on with the object that has the fewest candidates. */
static inline bool pair_the_rest(Matching *matching)
{
    size_t next = SIZE_MAX, fewest = SIZE_MAX;
    for (size_t thing = 0; thing < matching->expected->count; thing++) {
        if (pairing_at(matching, thing)->own) {
            if (!agrees(&matching->expected->items[thing], partner_of(matching, thing)))
                return false;
        } else if (fewest > 1) {
            const size_t count = count_candidates(matching, thing);
            next = count < fewest ? thing : next;
            fewest = count < fewest ? count : fewest;
        }
    }
    for (size_t i = 0; next != SIZE_MAX && i < matching->actual->count; i++) {
        const Datum *object = &matching->actual->items[i];
        if (!is_candidate(matching, next, object) || ++matching->guesses > MOST_GUESSES)
            continue;
        pairing_at(matching, next)->own = object->key;
        if (pair_the_rest(matching))
            return true;
        pairing_at(matching, next)->own = NULL;
    }
    return next == SIZE_MAX;
}

static inline bool pair_all(Matching *matching)
{
    start_over(matching, false);
    for (bool has_settled = true; has_settled;) {
        has_settled = false;
        for (size_t thing = 0; thing < matching->expected->count; thing++)
            has_settled |= narrow(matching, thing);
    }
    for (int with_guesses = 1; with_guesses >= 0; with_guesses--) {
        start_over(matching, with_guesses);
        if (matching->expected->count == matching->actual->count && pair_the_rest(matching))
            return true;
    }
    return false;
}

/* Guesses outlive the observation. One that is gone unsettled had a name that is gone too. */
static inline void keep_names(const Matching *matching)
{
    for (Pairing *it = pairings; it; it = it->next) {
        if (it->own && !is_settled(it))
            it->own = it->before =
                same_text(it->own, it->before) ? it->before : prestate_copy(it->own);
        for (size_t i = 0; !it->own && i < it->possible.count; i++)
            if (!datum_at(matching->actual, it->possible.items[i].text))
                settle(it, it->possible.items[i].text);
    }
}

/* For the message. One whose earlier name is gone is missing, unless it is found unchanged. */
static inline void pair_roughly(const Matching *matching, bool is_exact)
{
    for (size_t thing = 0; thing < matching->expected->count; thing++) {
        Pairing *pairing = pairing_at(matching, thing);
        for (size_t i = 0; !pairing->own && i < matching->actual->count; i++)
            if ((is_exact || pairing->before ? is_candidate : could_be)(
                    matching, thing, &matching->actual->items[i]))
                pairing->own = matching->actual->items[i].key;
    }
}

static inline const char *list_differences(const Matching *matching)
{
    const char *all = "";
    for (size_t thing = 0; thing < matching->expected->count; thing++) {
        const Datum *it = &matching->expected->items[thing];
        const Datum *partner = partner_of(matching, thing);
        const char *own = pairing_at(matching, thing)->own;
        const char *title = own ? formatted("%s <%s>", it->key, own) : it->key;
        all = joined(all, partner && same_text(partner->text, it->text)
                              ? differences_by_key(joined(title, ": "), it, partner)
                              : difference_in(title, it, NULL));
    }
    for (size_t i = 0; i < matching->actual->count; i++) {
        const Datum *it = &matching->actual->items[i];
        if (!is_taken(matching, it->key) || datum_at(matching->actual, it->key) != it)
            all = joined(all, difference_in(formatted("%s <%s>", it->text, it->key), NULL, it));
    }
    return *all ? all : difference_in("the objects", NULL, matching->actual);
}

static inline void drop_guesses(void)
{
    for (Pairing *it = pairings; it; it = it->next)
        it->own = it->possible.count > 1 ? NULL : it->own;
}

/* Two whose names are settled may not have the same. */
static inline bool share_a_name(const Matching *matching)
{
    for (size_t i = 0; i < matching->actual->count; i++)
        if (!is_taken(matching, matching->actual->items[i].key) ||
            datum_at(matching->actual, matching->actual->items[i].key) !=
                &matching->actual->items[i])
            return true;
    return false;
}

static inline const char *differences_in_objects(Matching matching)
{
    if (matching.actual->kind == DATUM_UNOBSERVED)
        return "";
    for (size_t thing = 0; thing < matching.expected->count; thing++) {
        Pairing *pairing = pairing_at(&matching, thing);
        pairing->before = pairing->own;
        if (pairing->may_move && !partner_of(&matching, thing))
            pairing->possible = empty_list();
        pairing->may_move = false;
    }
    drop_guesses();
    if (pair_all(&matching) && !share_a_name(&matching)) {
        keep_names(&matching);
        return "";
    }
    start_over(&matching, true);
    pair_roughly(&matching, true);
    pair_roughly(&matching, false);
    return list_differences(&matching);
}
