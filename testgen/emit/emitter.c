#include "testgen/emit/emitter.h"

#include "base/files.h"
#include "base/utf8.h"
#include "frontend/semantics/describe.h"

#include <ctype.h>
#include <string.h>

enum { STEM_LENGTH = 100, IDENTIFIER_LENGTH = 100 };

static const struct {
    const char *format;
    void (*emit)(const Emission *emission);
} emitters[] = {
    {"c", emit_c},         {"pytest", emit_pytest},
    {"junit", emit_junit}, {"markdown", emit_markdown},
    {"json", emit_json},   {"js", emit_js},
};

const char *emit_format_of(const char *framework)
{
    const bool is_for_c = string_equal(framework, "cmocka") || string_equal(framework, "gtest") ||
                          string_equal(framework, "none");
    return is_for_c ? "c" : "js";
}

bool emission_is_for(const Emission *emission, const char *framework)
{
    return emission->options->framework && string_equal(emission->options->framework, framework);
}

OutputFiles emit_suites(Arena *arena, const Suites *suites, const EmitOptions *options)
{
    OutputFiles files = {0};
    Interner *stems = ARENA_NEW(arena, Interner);
    for (size_t i = 0; i < suites->count; i++) {
        const Suite *suite = suites->items[i];
        const char *slug = string_slug(arena, suite->model->name, '_');
        const char *stem = string_format(
            arena, "%s%.*s", isalpha((unsigned char)slug[0]) ? "" : "model", STEM_LENGTH, slug);
        const Emission emission = {arena,        suite,
                                   suite->model, intern_fresh_name(arena, stems, stem, "_"),
                                   options,      &files};
        for (size_t k = 0; k < COUNT_OF(emitters); k++)
            if (string_equal(emitters[k].format, options->format))
                emitters[k].emit(&emission);
    }
    return files;
}

static void add_file(const Emission *emission, const char *name, Text contents, bool keep_existing)
{
    const char *path = path_join(emission->arena, emission->options->folder, name);
    for (size_t i = 0; i < emission->files->count; i++)
        if (string_equal(emission->files->items[i].path, path))
            return;
    VEC_PUSH(emission->arena, emission->files, (OutputFile){path, contents, keep_existing});
}

void emit_file(const Emission *emission, const char *name, Text contents)
{
    add_file(emission, name, contents, false);
}

void emit_skeleton(const Emission *emission, const char *name, Text contents)
{
    add_file(emission, name, contents, true);
}

void emit_support(const Emission *emission, const char *name, const char *contents)
{
    Text text = text_new(emission->arena);
    text_add(&text, contents);
    add_file(emission, name, text, false);
}

const char *camel_case(Arena *arena, const char *snake)
{
    Text text = text_new(arena);
    for (const char *at = snake; *at; at++)
        if (*at != '_')
            text_add_char(&text,
                          (char)(at > snake && at[-1] == '_' ? toupper((unsigned char)*at) : *at));
    return text_string(&text);
}

/* A name that is not reserved and not yet in `taken`, and now is. The prefix may be empty. */
static const char *identifier_new(Arena *arena, const Language *language, Interner *taken,
                                  const char *prefix, const char *name)
{
    const char *slug = string_slug(arena, name, '_');
    if (!*slug || (!*prefix && isdigit((unsigned char)*slug)))
        slug = string_format(arena, "x%s", slug);
    const char *wanted = string_format(arena, "%s%.*s", prefix, IDENTIFIER_LENGTH, slug);
    if (language->is_camel_case)
        wanted = camel_case(arena, wanted);
    if (strstr(language->reserved, string_format(arena, " %s ", wanted)))
        wanted = string_format(arena, "%s_", wanted);
    return intern_fresh_name(arena, taken, wanted, "_");
}

/* Controls, and the characters that are invisible or reorder a line in an editor. */
static bool is_unprintable(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character <= 0xA0) ||
           (character >= 0x200B && character <= 0x200F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2060 && character <= 0x2069) || character == 0xFEFF;
}

void escape_as_utf16(Text *out, uint32_t character)
{
    if (character == '?')
        text_add_char(out, '?');
    else
        text_format(out, "\\u%04x", character);
}

const char *string_literal(Arena *arena, const Language *language, const char *text)
{
    Text out = text_new(arena);
    text_add_char(&out, '"');
    for (uint32_t last = 0; *text;) {
        const uint32_t character = utf8_next(&text);
        if (character == '"' || character == '\\')
            text_format(&out, "\\%c", (char)character);
        else if (character == '\n' || character == '\t')
            text_add(&out, character == '\n' ? "\\n" : "\\t");
        else if (is_unprintable(character) || (character == '?' && last == '?')) /* a trigraph */
            language->escape(&out, character);
        else
            utf8_add(&out, character);
        last = character;
    }
    text_add_char(&out, '"');
    return text_string(&out);
}

const char *comment_text(Arena *arena, const char *text)
{
    Text out = text_new(arena);
    for (uint32_t last = 0; *text;) {
        const uint32_t character = utf8_next(&text);
        if ((last == '*' && character == '/') || (last == '/' && character == '*') ||
            (last == '\\' && character == 'u') || (last == '?' && character == '?'))
            text_add_char(&out, ' ');
        utf8_add(&out, is_unprintable(character) ? ' ' : character);
        last = character;
    }
    return text_string(&out);
}

static const char *const time_hooks[] = {"has_real_clock", "let_time_pass", "note_output",
                                         "outputs", NULL};

const Signature *signatures_of(const Emission *emission, const Language *language,
                               const char *prefix)
{
    Arena *arena = emission->arena;
    Signature *signatures = ARENA_ARRAY(arena, Signature, emission->model->operations.count);
    Interner functions = {0};
    for (const char *const *hook = time_hooks; model_has_time(emission->model) && *hook; hook++)
        identifier_new(arena, language, &functions, "", *hook);
    for (size_t i = 0; i < emission->model->operations.count; i++) {
        const Operation *operation = signatures[i].operation =
            &emission->model->operations.items[i];
        if (operation->is_internal || operation->by != BY_TEST)
            continue;
        signatures[i].name = identifier_new(arena, language, &functions, prefix, operation->name);
        if (language->has_overloading && operation->params.count == 0 &&
            string_equal(signatures[i].name, "refusals"))
            signatures[i].name = intern_fresh_name(arena, &functions, "refusals_", "_");
        Interner params = {0};
        for (size_t k = 0; k < operation->params.count; k++)
            VEC_PUSH(
                arena, &signatures[i].params,
                identifier_new(arena, language, &params, "", operation->params.items[k]->name));
    }
    return signatures;
}

ValueShape shape_of(const Type *type)
{
    switch (type->kind) {
    case TYPE_BOOL: return SHAPE_BOOL;
    case TYPE_OBJECT:
    case TYPE_STALE: return SHAPE_OBJECT;
    case TYPE_SEQUENCE: return SHAPE_LIST;
    case TYPE_SET:
    case TYPE_OBJECTS: return SHAPE_SET;
    case TYPE_RECORD: return SHAPE_RECORD;
    case TYPE_MAP: return type_has_text_keys(type) ? SHAPE_MAP : SHAPE_PAIRS;
    default: break;
    }
    if (type_is_integer(type))
        return type->scale > 0 ? SHAPE_DECIMAL : SHAPE_INTEGER;
    return type_is_text(type) ? SHAPE_TEXT : SHAPE_ANY;
}

static void add_results(const Emission *emission, const Results *returns, StringVec *results)
{
    Arena *arena = emission->arena;
    StringVec parts = {0};
    for (size_t i = 0; i < returns->count; i++) {
        const Result *part = &returns->items[i];
        const char *words = expr_string(arena, emission->model, part->value);
        VEC_PUSH(arena, &parts,
                 part->name ? string_format(arena, "%s: %s", part->name, words) : words);
    }
    if (parts.count > 0)
        string_vec_add_once(arena, results,
                            returns->items[0].name
                                ? string_format(arena, "{%s}", string_join(arena, &parts, ", "))
                                : parts.items[0]);
}

const char *operation_contract(const Emission *emission, const Operation *operation)
{
    Arena *arena = emission->arena;
    StringVec params = {0};
    StringVec results = {0};
    StringVec codes = {0};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        VEC_PUSH(arena, &params,
                 string_format(arena, "%s: %s", param->name,
                               type_string(arena, emission->model, param->type)));
    }
    for (size_t i = 0; i < operation->cases.count; i++) {
        add_results(emission, &operation->cases.items[i].returns, &results);
        for (size_t k = 0; k < operation->cases.items[i].codes.count; k++)
            string_vec_add_once(arena, &codes, operation->cases.items[i].codes.items[k]);
    }
    for (size_t i = 0; i < operation->transitions.count; i++)
        add_results(emission,
                    &emission->model->transitions.items[operation->transitions.items[i]].returns,
                    &results);
    Text text = text_new(arena);
    text_format(&text, "%s(%s)", operation->name, string_join(arena, &params, ", "));
    if (results.count > 0)
        text_format(&text, "; returns %s", string_join(arena, &results, " or "));
    if (codes.count > 0)
        text_format(&text, "; refuses with %s", string_join(arena, &codes, " or "));
    return comment_text(arena, text_string(&text));
}

static const char *class_words(Arena *arena, const Model *model, const Class *class)
{
    StringVec fields = {0};
    for (size_t i = 0; i < class->fields.count; i++) {
        const Field *field = &model->fields.items[class->fields.items[i]];
        if (field_is_shown(model, class->fields.items[i], HIDDEN_LEFT_OUT))
            VEC_PUSH(arena, &fields,
                     string_format(arena, "%s: %s", field->name,
                                   type_string(arena, model, field->type)));
    }
    return string_format(arena, "each %s%s%s", class->name, fields.count > 0 ? ", with " : "",
                         string_join(arena, &fields, ", "));
}

StringVec observable_parts(const Emission *emission)
{
    Arena *arena = emission->arena;
    const Model *model = emission->model;
    StringVec parts = {0};
    if (model->states.count > 0)
        VEC_PUSH(arena, &parts, "the active states, ancestors too");
    for (Index v = 0; v < model->variables.count; v++) {
        const Variable *variable = &model->variables.items[v];
        if (!variable_is_shown(variable, HIDDEN_LEFT_OUT) || variable->cell_count == 0)
            continue;
        const char *names = variable_cell_name(arena, model, v, 0);
        if (variable->cell_count > 1)
            names = string_format(arena, "%s to %s", names,
                                  variable_cell_name(arena, model, v, variable->cell_count - 1));
        VEC_PUSH(arena, &parts,
                 string_format(arena, "the variable %s: %s", names,
                               type_string(arena, model, variable->type)));
    }
    for (Index i = 0; i < model->classes.count; i++)
        if (class_is_shown(model, i, HIDDEN_LEFT_OUT) && !model->classes.items[i].is_abstract)
            VEC_PUSH(arena, &parts, class_words(arena, model, &model->classes.items[i]));
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = comment_text(arena, parts.items[i]);
    return parts;
}

const char *test_purpose(const Emission *emission, const Test *test)
{
    Arena *arena = emission->arena;
    if (test->stored_in)
        return "A failure that was found before.";
    if (test->purpose == NO_INDEX)
        return test->targets.count == 0
                   ? "A random walk."
                   : string_format(arena, "Covers %s.",
                                   string_counted(arena, test->targets.count, "target"));
    const size_t others =
        test->targets.count - (index_vec_find(&test->targets, test->purpose) != NO_INDEX);
    const char *name = emission->suite->targets.items[test->purpose].name;
    return others == 0 ? string_format(arena, "Covers %s.", name)
                       : string_format(arena, "Covers %s, and %s.", name,
                                       string_counted(arena, others, "more target"));
}
