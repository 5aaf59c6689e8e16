/* Written by Prestate beside its C tests: puts their adapter behind the line protocol.
 *
 *     prestate run MODEL -- ./TEST_PROGRAM --serve */
#ifdef PRESTATE_SERVES

/* These follow, for the model at hand. */
static Datum interface_rows(void);
static Reply dispatch(size_t operation, const Datum *arguments);
static void set_input_if_any(const Datum *input);
static bool set_state_if_possible(const Snapshot *state);

/* Reading the valid JSON that Prestate sends, from the standard input. */

static inline int next_token(void)
{
    int c;
    while ((c = getchar()) != EOF && strchr(" \t\r\n,:", c))
        continue;
    return c;
}

static inline unsigned long read_escaped_unit(void)
{
    char digits[5] = "";
    return fread(digits, 1, 4, stdin) == 4 ? strtoul(digits, NULL, 16) : 0;
}

/* After \u; as UTF-8. Returns the number of bytes. */
static inline size_t read_escaped_character(char *bytes)
{
    unsigned long code = read_escaped_unit();
    if (code >> 10 == 0x36 && getchar() == '\\' && getchar() == 'u')
        code = 0x10000 + ((code & 0x3FF) << 10) + (read_escaped_unit() & 0x3FF);
    const size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(size == 1 ? code : (0xF00 >> size) | code);
    return size;
}

static inline const char *read_string(void)
{
    static const char letters[] = "bfnrt", controls[] = "\b\f\n\r\t";
    size_t length = 0, room = 16;
    char *string = prestate_allocate(room);
    for (int c; (c = getchar()) != EOF && c != '"';) {
        if (length + 5 > room)
            string = memcpy(prestate_allocate(room *= 2), string, length);
        if (c != '\\')
            string[length++] = (char)c;
        else if ((c = getchar()) == 'u')
            length += read_escaped_character(string + length);
        else
            string[length++] =
                strchr(letters, c) ? controls[strchr(letters, c) - letters] : (char)c;
    }
    return string;
}

/* A number with a point is a decimal that has only its text. */
static inline Datum read_json(int first)
{
    if (first == '"')
        return text(read_string());
    if (first == '[' || first == '{') {
        Datum whole = first == '[' ? empty_list() : prestate_record();
        for (int c; (c = next_token()) != EOF && c != ']' && c != '}';) {
            const char *key = first == '{' ? read_string() : NULL;
            prestate_append(&whole, field(key, read_json(key ? next_token() : c)));
        }
        return whole;
    }
    char word[40] = {(char)first};
    int c;
    for (size_t i = 1; (c = getchar()) != EOF && !strchr(" ,]}", c); i += i + 2 < sizeof word)
        word[i] = (char)c;
    ungetc(c, stdin);
    if (strchr("tfn", first))
        return first == 'n' ? nothing() : boolean(first == 't');
    return datum_of_kind(strpbrk(word, ".eE") ? DATUM_DECIMAL : DATUM_INTEGER,
                         strtoll(word, NULL, 10), strpbrk(word, ".eE") ? word : NULL);
}

static inline Datum scaled(const Datum *number, int scale)
{
    double units = number->text ? strtod(number->text, NULL) : (double)number->integer;
    for (int i = 0; i < scale; i++)
        units *= 10;
    return prestate_decimal((int64_t)(units < 0 ? units - 0.5 : units + 0.5), scale);
}

/* In place: makes it what the tests would pass. */
static inline void decode(Datum *value, const Datum *type)
{
    const char *kind = type->items[0].text;
    if (!value || value->kind == DATUM_NOTHING)
        return;
    if (same_text(kind, "decimal"))
        *value = field(value->key, scaled(value, (int)type->items[1].integer));
    if (same_text(kind, "object"))
        value->kind = DATUM_OBJECT;
    if (same_text(kind, "set") || same_text(kind, "pairs"))
        value->kind = DATUM_SET;
    for (size_t i = 1; same_text(kind, "record") && i < type->count; i++)
        decode(find_key(value, type->items[i].items[0].text, 0), &type->items[i].items[1]);
    for (size_t i = 0; !same_text(kind, "record") && i < value->count; i++) {
        const bool is_pair = same_text(kind, "pairs");
        decode(is_pair ? &value->items[i].items[0] : &value->items[i], &type->items[1]);
        if (is_pair)
            decode(&value->items[i].items[1], &type->items[2]);
    }
}

/* Writing replies. */

static FILE *replies;

static inline void write_string(const char *string)
{
    fputc('"', replies);
    for (const unsigned char *c = (const unsigned char *)string; *c; c++)
        fprintf(replies, *c < ' ' || *c == '"' || *c == '\\' ? "\\u%04x" : "%c", *c);
    fputc('"', replies);
}

static inline void write_json(const Datum *datum)
{
    switch (datum->kind) {
    case DATUM_NOTHING:
    case DATUM_UNOBSERVED: fputs("null", replies); return;
    case DATUM_BOOLEAN: fputs(datum->integer ? "true" : "false", replies); return;
    case DATUM_INTEGER: fprintf(replies, "%lld", (long long)datum->integer); return;
    case DATUM_DECIMAL: fputs(datum->text, replies); return;
    case DATUM_TEXT:
    case DATUM_OBJECT: write_string(datum->text); return;
    default: break;
    }
    const bool is_record = datum->kind == DATUM_RECORD;
    fputc(is_record ? '{' : '[', replies);
    for (size_t i = 0, written = 0; i < datum->count; i++) {
        if (is_record && datum->items[i].kind == DATUM_UNOBSERVED)
            continue;
        fputs(written++ > 0 ? ", " : "", replies);
        if (is_record) {
            write_string(datum->items[i].key);
            fputs(": ", replies);
        }
        write_json(&datum->items[i]);
    }
    fputc(is_record ? '}' : ']', replies);
}

/* Answering. */

static Datum rows;

/* A key of a variable may have indices after its name. The owner is a class, or NULL. */
static inline const Datum *find_row(const char *kind, const char *owner, const char *key)
{
    const Datum *found = NULL;
    for (size_t i = 0; i < rows.count; i++) {
        const Datum *words = rows.items[i].items;
        if (!same_text(words[0].text, kind) || (owner && !same_text(words[1].text, owner)))
            continue;
        const char *name = words[owner ? 2 : 1].text;
        if (same_text(name, key))
            return &rows.items[i];
        if (strncmp(name, key, strlen(name)) == 0 && key[strlen(name)] == '(')
            found = &rows.items[i];
    }
    return found;
}

static inline Datum answer_call(const Datum *request)
{
    const Datum *row = find_row("operation", NULL, datum_at(request, "operation")->text);
    const Datum *inputs = datum_at(request, "inputs");
    if (!row) {
        fputs("The tests were generated from another model.\n", stderr);
        exit(EXIT_FAILURE);
    }
    for (size_t i = 0; inputs && i < inputs->count; i++)
        set_input_if_any(&inputs->items[i]);
    Datum arguments = empty_list();
    for (size_t i = 0; i < row->items[3].count; i++) {
        const Datum *param = row->items[3].items[i].items;
        prestate_append(&arguments, *datum_at(datum_at(request, "args"), param[0].text));
        decode(&arguments.items[i], &param[2]);
    }
    progress.actions = empty_list();
    const Reply reply = dispatch((size_t)(row - rows.items), arguments.items);
    set_observing(true);
    return RECORD_OF(field("ok", boolean(!reply.refused)), field("code", text(reply.code)),
                     field("result", reply.result),
                     field("actions", progress.ignores_actions ? unobserved() : progress.actions));
}

#ifdef PRESTATE_HAS_TIME

#include <time.h>

static int64_t time_of_reset;

static inline int64_t real_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static inline Datum answer_wait(const Datum *request)
{
    progress.actions = empty_list();
    sut_wait(sut, datum_at(request, "ms")->integer);
    set_observing(true);
    return RECORD_OF(field("ok", boolean(true)),
                     field("actions", progress.ignores_actions ? unobserved() : progress.actions));
}

/* What any reply may carry. */
static inline void add_news(Datum *reply, bool is_reset)
{
    Datum outputs = empty_list();
    for (size_t i = 0; i < progress.outputs.count; i++) {
        const Datum *output = &progress.outputs.items[i];
        prestate_append(&outputs,
                        RECORD_OF(field("operation", text(output->key)), field("args", *output)));
    }
    progress.outputs = empty_list();
    prestate_append(reply, field("outputs", outputs));
    if (is_reset)
        time_of_reset = real_time();
    if (progress.has_real_clock)
        prestate_append(reply, field("now", integer(real_time() - time_of_reset)));
}

#else

#define answer_wait(request) RECORD_OF(field("ok", boolean(false)))
#define add_news(reply, is_reset) ((void)(is_reset))

#endif

static inline Datum answer_observe(void)
{
    Snapshot seen = empty_snapshot();
    set_observing(true);
    sut_observe(sut, &seen);
    Datum objects = seen.objects.kind == DATUM_UNOBSERVED ? unobserved() : prestate_record();
    for (size_t i = 0; i < seen.objects.count; i++) {
        const Datum *it = &seen.objects.items[i];
        prestate_append(&objects, field(it->key, RECORD_OF(field("class", text(it->text)),
                                                           field("fields", *it))));
    }
    return RECORD_OF(
        field("ok", boolean(true)),
        field("state", RECORD_OF(field("variables", seen.variables), field("active", seen.active),
                                 field("objects", objects))));
}

static inline Datum answer_set(const Datum *given)
{
    Snapshot *state = prestate_allocate(sizeof *state);
    *state =
        (Snapshot){*datum_at(given, "variables"), *datum_at(given, "active"), prestate_record()};
    for (size_t i = 0; i < state->variables.count; i++) {
        Datum *it = &state->variables.items[i];
        decode(it, &find_row("variable", NULL, it->key)->items[2]);
    }
    const Datum *objects = datum_at(given, "objects");
    for (size_t i = 0; i < objects->count; i++) {
        const char *its_class = datum_at(&objects->items[i], "class")->text;
        const Datum *fields = datum_at(&objects->items[i], "fields");
        for (size_t k = 0; k < fields->count; k++)
            decode(&fields->items[k],
                   &find_row("field", its_class, fields->items[k].key)->items[3]);
        has_object(state, objects->items[i].key, its_class, *fields);
    }
    return set_state_if_possible(state)
               ? RECORD_OF(field("ok", boolean(true)))
               : RECORD_OF(field("ok", boolean(false)),
                           field("error", text("generate with --preamble artificial too")));
}

static inline Datum answer(const Datum *request)
{
    const char *what = datum_at(request, "do")->text;
    if (same_text(what, "reset")) {
        if (rows.items)
            close_system();
        forget_test();
        rows = interface_rows();
        sut = sut_open();
        return RECORD_OF(field("ok", boolean(true)));
    }
    return !rows.items                  ? RECORD_OF(field("ok", boolean(false)))
           : same_text(what, "call")    ? answer_call(request)
           : same_text(what, "observe") ? answer_observe()
           : same_text(what, "wait")    ? answer_wait(request)
           : same_text(what, "set")     ? answer_set(datum_at(request, "state"))
                                        : RECORD_OF(field("ok", boolean(false)));
}

static int prestate_serve(void)
{
    replies = fdopen(dup(STDOUT_FILENO), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO); /* what the system prints is no reply */
    for (int first; replies && (first = next_token()) == '{';) {
        const Datum request = read_json(first);
        const bool is_reset = same_text(datum_at(&request, "do")->text, "reset");
        Datum reply = answer(&request); /* a reset ends the request's life */
        add_news(&reply, is_reset);
        set_observing(false);
        if (progress.failure) {
            fputs(progress.failure, stderr);
            return EXIT_FAILURE;
        }
        write_json(&reply);
        fputc('\n', replies);
        fflush(replies);
    }
    if (rows.items)
        close_system();
    forget_test();
    return EXIT_SUCCESS;
}

#endif
