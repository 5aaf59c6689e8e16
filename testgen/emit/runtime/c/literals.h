/* Values as tests spell them. An adapter's words hand whole structs about; these hand on addresses
 * and copy no text, which a compiler translates in about half the time. */

static inline Datum *literal(DatumKind kind, int64_t units, const char *characters)
{
    Datum *value = prestate_allocate(sizeof *value);
    *value = (Datum){kind, NULL, units, characters, NULL, 0};
    return value;
}

static inline Datum *none(void)
{
    return literal(DATUM_NOTHING, 0, NULL);
}

static inline Datum *truth(bool is_true)
{
    return literal(DATUM_BOOLEAN, is_true, NULL);
}

static inline Datum *number(int64_t units)
{
    return literal(DATUM_INTEGER, units, NULL);
}

static inline Datum *decimal(int64_t units, int scale)
{
    return literal(DATUM_DECIMAL, units, prestate_decimal(units, scale).text);
}

static inline Datum *string(const char *characters)
{
    return literal(DATUM_TEXT, 0, characters);
}

static inline Datum *the(const char *name)
{
    return literal(DATUM_OBJECT, 0, name);
}

static inline Datum *with(const char *key, Datum *value)
{
    value->key = key;
    return value;
}

static inline Datum *empty(DatumKind kind)
{
    return literal(kind, 0, NULL);
}

/* The last item is NULL. */
static inline Datum *literal_of_items(DatumKind kind, Datum *const *items)
{
    Datum *collection = empty(kind);
    for (; *items; items++)
        prestate_append(collection, **items);
    return collection;
}

#define LIST(...) literal_of_items(DATUM_LIST, (Datum *[]){__VA_ARGS__, NULL})
#define SET(...) literal_of_items(DATUM_SET, (Datum *[]){__VA_ARGS__, NULL})
#define RECORD(...) literal_of_items(DATUM_RECORD, (Datum *[]){__VA_ARGS__, NULL})

/* For an argument of a call. */
static inline Datum passed(const Datum *value)
{
    return *value;
}
