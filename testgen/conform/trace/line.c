#include "testgen/conform/trace/line.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/utf8.h"
#include "frontend/model/json.h"

#include <math.h>

enum { BRIEF_BYTES = 60 };

#define VERBS "\"reset\", \"call\" or \"observe\""

typedef struct {
    Arena *arena;
    const Model *model;
    Diagnostics *diag;
    TraceLine *line;
} LineReader;

/* A key that may be left out or null. */
static const Doc *optional(const LineReader *reader, const char *key, DocKind kind,
                           const char *shape)
{
    const Doc *doc = doc_get(reader->line->doc, key);
    if (doc && doc->kind != kind && doc->kind != DOC_NULL)
        diag_error(reader->diag, doc->position, "\"%s\" must be %s", key, shape);
    return doc && doc->kind == kind ? doc : NULL;
}

static bool can_be_recorded(const Model *model, Index index)
{
    const Operation *operation = &model->operations.items[index];
    return index == model->wait || (!operation->is_internal && operation->by != BY_STEALTH);
}

static bool read_operation(const LineReader *reader)
{
    const Doc *name = doc_get(reader->line->doc, "operation");
    if (!name || name->kind != DOC_STRING) {
        diag_error(reader->diag, (name ? name : reader->line->doc)->position,
                   "a line needs the name of an \"operation\", or \"do\": \"reset\"");
        return false;
    }
    const Model *model = reader->model;
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        reader->line->operation = i;
        if (can_be_recorded(model, i) && string_equal(operation->name, name->string))
            return true;
    }
    StringVec names = {0};
    for (Index i = 0; i < model->operations.count; i++)
        if (can_be_recorded(model, i))
            VEC_PUSH(reader->arena, &names, model->operations.items[i].name);
    diag_error(reader->diag, name->position, "the model has no operation '%s'", name->string);
    diag_suggest(reader->diag, name->string, names.items, names.count);
    return false;
}

static void read_argument(const LineReader *reader, const Local *param, const Doc *given)
{
    Value value;
    JsonMisfit misfit;
    if (given->kind == DOC_NULL && param->type->optional)
        return;
    if (!param_takes_name(param)) {
        if (!value_from_json(reader->model, param->type, given, &value, &misfit))
            diag_error(reader->diag, misfit.doc->position, "'%s' cannot be %s: that is no %s",
                       param->name, json_in_brief(reader->arena, misfit.doc),
                       misfit.type->kind == TYPE_INTEGER && misfit.type->scale == 0 ? "integer"
                       : misfit.type->kind == TYPE_STRING                           ? "string"
                                                          : "value of its type");
    } else if (given->kind != DOC_STRING && given->kind != DOC_INTEGER) {
        diag_error(reader->diag, given->position,
                   "'%s' must be the name of an object: a string or an integer", param->name);
    }
}

static void check_keys(const LineReader *reader, const Doc *map, const char *what,
                       const StringVec *known)
{
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = &map->entries.items[i];
        if (string_vec_find(known, entry->key) != NO_INDEX)
            continue;
        diag_error(reader->diag, entry->key_position, "there is no %s '%s'", what, entry->key);
        diag_suggest(reader->diag, entry->key, known->items, known->count);
    }
}

static void read_arguments(const LineReader *reader)
{
    TraceLine *line = reader->line;
    const Operation *operation = &reader->model->operations.items[line->operation];
    line->args = optional(reader, "args", DOC_MAP, "a JSON object, with a key for each parameter");
    StringVec names = {0};
    for (size_t i = 0; i < operation->params.count; i++)
        VEC_PUSH(reader->arena, &names, operation->params.items[i]->name);
    check_keys(reader, line->args, "parameter", &names);
    for (size_t i = 0; i < names.count && reader->diag->error_count == 0; i++) {
        const Doc *given = doc_get(line->args, names.items[i]);
        if (given)
            read_argument(reader, operation->params.items[i], given);
        else
            diag_error(reader->diag, (line->args ? line->args : line->doc)->position,
                       "'%s' needs the argument '%s'", operation->name, names.items[i]);
    }
}

static void read_inputs(const LineReader *reader)
{
    const Doc *inputs = reader->line->inputs = optional(reader, "inputs", DOC_MAP, "a JSON object");
    StringVec names = {0};
    for (size_t i = 0; inputs && i < reader->model->variables.count; i++)
        if (reader->model->variables.items[i].is_input)
            VEC_PUSH(reader->arena, &names, reader->model->variables.items[i].name);
    check_keys(reader, inputs, "input", &names);
    for (size_t i = 0; i < doc_count(inputs); i++)
        if (doc_item(inputs, i)->kind != DOC_BOOL)
            diag_error(reader->diag, doc_item(inputs, i)->position, "an input is true or false");
}

static Moment read_moment(const LineReader *reader, const char *key)
{
    const Doc *doc = doc_get(reader->line->doc, key);
    if (doc && doc->kind == DOC_INTEGER)
        return (Moment)doc->integer;
    if (doc && doc->kind == DOC_REAL)
        return (Moment)doc->real;
    if (!doc || doc->kind != DOC_NULL || !string_equal(key, "end")) {
        diag_error(reader->diag, (doc ? doc : reader->line->doc)->position,
                   "a concurrent call needs a number as its \"%s\"", key);
        diag_hint(reader->diag, "write \"end\": null for a call that got no answer");
    }
    return (Moment)INFINITY;
}

static void read_interval(const LineReader *reader)
{
    TraceLine *line = reader->line;
    line->is_concurrent = doc_get(line->doc, "start") || doc_get(line->doc, "end");
    if (!line->is_concurrent)
        return;
    line->client = doc_get(line->doc, "client");
    line->start = read_moment(reader, "start");
    line->end = read_moment(reader, "end");
    if (reader->diag->error_count == 0 && line->end < line->start)
        diag_error(reader->diag, doc_get(line->doc, "end")->position,
                   "this call ends before it starts");
}

static void read_answer(const LineReader *reader)
{
    TraceLine *line = reader->line;
    line->refused = optional(reader, "refused", DOC_BOOL, "true or false");
    line->actions = optional(reader, "actions", DOC_LIST, "a JSON array");
    line->result = doc_get(line->doc, "result");
    line->code = doc_get(line->doc, "code");
    if (line->code && line->code->kind != DOC_INTEGER)
        optional(reader, "code", DOC_STRING, "a string or an integer");
}

static int64_t read_time(const LineReader *reader, const Doc *map, const char *key)
{
    const Doc *doc = doc_get(map, key);
    if (!doc || doc->kind == DOC_NULL || !model_has_time(reader->model))
        return TIME_UNSAID;
    const double time = doc->kind == DOC_INTEGER ? (double)doc->integer
                        : doc->kind == DOC_REAL  ? doc->real
                                                 : -1;
    if (time >= 0 && time <= (double)TIME_LONGEST)
        return (int64_t)time;
    diag_error(reader->diag, doc->position, "\"%s\" must be a number of milliseconds", key);
    return TIME_UNSAID;
}

static void read_outputs(const LineReader *reader)
{
    const Doc *list = optional(reader, "outputs", DOC_LIST, "a JSON array");
    TraceLine *outputs = ARENA_ARRAY(reader->arena, TraceLine, doc_count(list));
    for (size_t i = 0; i < doc_count(list) && reader->diag->error_count == 0; i++) {
        const Doc *doc = doc_item(list, i);
        const LineReader inner = {reader->arena, reader->model, reader->diag, &outputs[i]};
        outputs[i] = (TraceLine){reader->line->number, doc, .at = read_time(reader, doc, "at")};
        if (!read_operation(&inner))
            return;
        if (!trace_line_is_output(reader->model, &outputs[i]))
            diag_error(reader->diag, doc->position, "'%s' is no output: it lacks 'by: system'",
                       doc_get_string(doc, "operation"));
        else
            read_arguments(&inner);
    }
    reader->line->outputs = outputs;
    reader->line->output_count = doc_count(list);
}

/* A passage puts the call as early as it can: see history.c. */
static void read_concurrent_times(const LineReader *reader)
{
    TraceLine *line = reader->line;
    if (line->operation == reader->model->wait || doc_count(doc_get(line->doc, "outputs")) > 0)
        diag_error(reader->diag, line->doc->position,
                   "among concurrent calls there are no waits, and each output has its own line");
    if (reader->diag->error_count > 0)
        return;
    line->at = read_time(reader, line->doc, "start");
    line->now = TIME_UNSAID;
    read_time(reader, line->doc, "end");
}

static void read_times(const LineReader *reader)
{
    TraceLine *line = reader->line;
    const Model *model = reader->model;
    line->at = read_time(reader, line->doc, "at");
    line->now = read_time(reader, line->doc, "now");
    if (!model_has_time(model))
        return;
    if (line->operation == model->wait && reader->diag->error_count == 0 &&
        read_time(reader, line->args, "ms") == TIME_UNSAID)
        return;
    if (line->is_concurrent)
        read_concurrent_times(reader);
    else
        read_outputs(reader);
}

static void read_line(const LineReader *reader)
{
    TraceLine *line = reader->line;
    if (line->doc->kind != DOC_MAP) {
        diag_error(reader->diag, line->doc->position, "each line of a trace is one JSON object");
        return;
    }
    const Doc *verb = optional(reader, "do", DOC_STRING, VERBS);
    if (!verb || string_equal(verb->string, "call")) {
        if (!read_operation(reader))
            return;
        read_arguments(reader);
        read_inputs(reader);
        read_interval(reader);
    } else if (string_equal(verb->string, "observe")) {
        line->is_observation = true;
        read_interval(reader);
    } else if (!string_equal(verb->string, "reset")) {
        diag_error(reader->diag, verb->position, "\"do\" must be " VERBS);
        return;
    }
    read_times(reader);
    if (trace_line_has_answer(line)) {
        read_answer(reader);
        line->state = optional(reader, "state", DOC_MAP, "a JSON object");
    }
}

bool trace_line_from_doc(Arena *arena, const Model *model, size_t number, const Doc *doc,
                         TraceLine *line, Diagnostics *diag)
{
    *line = (TraceLine){number, doc, NO_INDEX};
    read_line(&(LineReader){arena, model, diag, line});
    return diag->error_count == 0;
}

const Doc NOT_IN_REPLY = {.kind = DOC_NULL};

static const Doc *in_reply(const Doc *reply, const char *key)
{
    const Doc *doc = doc_get(reply, key);
    return doc ? doc : &NOT_IN_REPLY;
}

bool trace_line_add_reply(Arena *arena, const Model *model, const Doc *reply, TraceLine *line,
                          Diagnostics *diag)
{
    const LineReader reader = {arena, model, diag, line};
    line->doc = reply;
    line->at = TIME_UNSAID;
    line->now = read_time(&reader, reply, "now");
    if (model_has_time(model))
        read_outputs(&reader);
    if (line->is_observation)
        line->state = doc_get(reply, "state");
    if (line->operation != NO_INDEX && line->operation != model->wait) {
        line->refused = doc_bool(arena, !doc_get(reply, "ok")->truth);
        line->code = line->refused->truth ? in_reply(reply, "code") : NULL;
        line->result = in_reply(reply, "result");
        line->actions = doc_get(reply, "actions");
    }
    return diag->error_count == 0;
}

static bool read_source(Arena *arena, const Model *model, const Source *source, TraceLine *line,
                        Diagnostics *diag)
{
    const Doc *doc = doc_from_json(arena, source, diag);
    return doc && trace_line_from_doc(arena, model, line->number, doc, line, diag);
}

/* The lines before are gone, so empty ones stand for them. */
Position trace_position(Arena *arena, const char *path, size_t number, const char *text)
{
    Text padded = text_new(arena);
    text_repeat(&padded, '\n', number - 1);
    text_add(&padded, text);
    const Source source = {path, text_string(&padded), padded.length};
    return (Position){ARENA_COPY(arena, Source, &source, 1), (uint32_t)number, 1};
}

bool trace_line_read(Arena *arena, const Model *model, const char *path, size_t number,
                     const char *text, TraceLine *line, Diagnostics *diag)
{
    Diagnostics unheard = diag_new(arena);
    line->number = number;
    if (read_source(arena, model, trace_position(arena, path, 1, text).source, line, &unheard))
        return true;
    read_source(arena, model, trace_position(diag->arena, path, number, text).source, line, diag);
    return false;
}

const char *trace_line_next_unknown_key(const TraceLine *line, size_t *at)
{
    static const char *const known[] = {
        "operation", "args",   "result", "refused", "code", "state", "do",      "inputs",
        "actions",   "client", "start",  "end",     "at",   "now",   "outputs", NULL};
    while (*at < doc_count(line->doc)) {
        const char *key = line->doc->entries.items[(*at)++].key;
        if (words_find(known, key) == NO_INDEX)
            return key;
    }
    return NULL;
}

bool trace_line_has_answer(const TraceLine *line)
{
    return line->end < (Moment)INFINITY;
}

const char *trace_line_signature(Arena *arena, const TraceLine *line)
{
    const Doc *parts[] = {line->args,   line->inputs,  line->refused, line->code,
                          line->result, line->actions, line->state};
    Text text = text_new(arena);
    text_format(&text, "%u %d", line->operation, trace_line_has_answer(line));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        text_add_char(&text, '\n');
        if (parts[i])
            doc_to_json(&text, parts[i], JSON_ONE_LINE);
    }
    return text_string(&text);
}

const char *json_in_brief(Arena *arena, const Doc *doc)
{
    const char *whole = doc_json_string(arena, doc), *end = whole;
    while (*end && end - whole < BRIEF_BYTES)
        utf8_next(&end);
    return *end ? string_format(arena, "%.*s...", (int)(end - whole), whole) : whole;
}

const char *trace_line_words(Arena *arena, const Model *model, const TraceLine *line)
{
    if (line->operation == NO_INDEX)
        return line->is_observation ? "the observed state" : "the reset";
    const Operation *operation = &model->operations.items[line->operation];
    Text text = text_new(arena);
    text_add(&text, operation->name);
    for (size_t i = 0; i < operation->params.count; i++)
        text_format(&text, "%s%s%s", i == 0 ? "(" : ", ",
                    json_in_brief(arena, doc_get(line->args, operation->params.items[i]->name)),
                    i + 1 == operation->params.count ? ")" : "");
    const bool is_refused = line->refused && line->refused->truth;
    if (!trace_line_has_answer(line))
        text_add(&text, " gets no answer");
    else if (line->code && line->code->kind != DOC_NULL)
        text_format(&text, " is refused with %s", json_in_brief(arena, line->code));
    else if (is_refused)
        text_add(&text, " is refused");
    else if (line->result)
        text_format(&text, " returns %s", json_in_brief(arena, line->result));
    return text_string(&text);
}
