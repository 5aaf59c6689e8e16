/* Names in imported models may hold any character, so nothing is cut into tokens beforehand: the
 * parser looks for the longest of the names, or of the values, that may stand at each point. */
#include "frontend/language/call_parse.h"

#include "base/utf8.h"
#include "frontend/language/lexer.h"
#include "frontend/model/json.h"
#include "frontend/semantics/describe.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const Model *model;
    State state;
    const Source *source;
    const char *at;
    Diagnostics *diag;
} Parser;

static const char *after_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

static Position here(const Parser *parser)
{
    return source_position(parser->source,
                           (size_t)(after_spaces(parser->at) - parser->source->text));
}

static bool accept(Parser *parser, const char *word)
{
    const char *start = after_spaces(parser->at);
    if (!string_starts_with(start, word))
        return false;
    parser->at = start + strlen(word);
    return true;
}

static bool expect(Parser *parser, const char *word)
{
    if (accept(parser, word))
        return true;
    diag_error(parser->diag, here(parser), "expected '%s'", word);
    return false;
}

/* The longest of the spellings that stands here, followed by the end, one of `stops`, or `with`. */
static Index accept_longest(Parser *parser, const StringVec *spellings, const char *stops)
{
    const char *start = after_spaces(parser->at);
    Index best = NO_INDEX;
    for (Index i = 0; i < spellings->count; i++) {
        if (!string_starts_with(start, spellings->items[i]))
            continue;
        const char *end = start + strlen(spellings->items[i]);
        const bool ends = strchr(stops, *after_spaces(end)) || string_starts_with(end, " with ");
        if (ends && (best == NO_INDEX || end > parser->at)) {
            best = i;
            parser->at = end;
        }
    }
    return best;
}

static const char *word_until(const Parser *parser, const char *stops)
{
    const char *start = after_spaces(parser->at);
    return string_trim(parser->arena, string_slice(parser->arena, start, strcspn(start, stops)));
}

static Index expect_name(Parser *parser, const char *what, const StringVec *names,
                         const char *stops)
{
    const Index found = accept_longest(parser, names, stops);
    if (found == NO_INDEX) {
        const char *word = word_until(parser, stops);
        diag_error(parser->diag, here(parser), "there is no %s '%s'", what, word);
        diag_suggest(parser->diag, word, names->items, names->count);
    }
    return found;
}

typedef struct {
    StringVec spellings;
    Values values;
    StringVec usual; /* one spelling of each, to suggest */
} Spellings;

static void offer_as(Parser *parser, Spellings *choices, Value value, const char *spelling)
{
    VEC_PUSH(parser->arena, &choices->spellings, spelling);
    VEC_PUSH(parser->arena, &choices->values, value);
}

static void offer(Parser *parser, Spellings *choices, Value value)
{
    Arena *arena = parser->arena;
    VEC_PUSH(arena, &choices->usual, describe_value(arena, parser->model, value));
    offer_as(parser, choices, value, VEC_LAST(&choices->usual));
    if (value.kind == VALUE_SYMBOL) {
        offer_as(parser, choices, value, value.symbol->text);
        offer_as(parser, choices, value, string_format(arena, "'%s'", value.symbol->text));
        offer_as(parser, choices, value, string_format(arena, "\"%s\"", value.symbol->text));
    } else if (value.kind == VALUE_BOOL) {
        offer_as(parser, choices, value, value_is_true(value) ? "True" : "False");
    }
}

/* The values of the type that have names. */
static Spellings spellings_of(Parser *parser, const Type *type)
{
    const Model *model = parser->model;
    Spellings choices = {0};
    if (type->optional)
        offer(parser, &choices, NULL_VALUE);
    if (type->kind == TYPE_BOOL) {
        offer(parser, &choices, value_bool(false));
        offer(parser, &choices, value_bool(true));
    }
    if (type->kind == TYPE_STALE)
        offer(parser, &choices, value_stale(type->class));
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++)
        offer(parser, &choices, type->values.items[i]);
    for (Index slot = 0; type->kind == TYPE_OBJECT && slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, parser->state, slot) &&
            class_is_a(model, model->slot_classes.items[slot], type->class))
            offer(parser, &choices, value_object(slot));
    return choices;
}

static bool parse_value(Parser *parser, const Type *type, const char *stops, Value *value);

#define VALUE_STOPS ",)]}"

/* What closes the collection or the record that opens here; NULL after an error. */
static const char *parse_opening(Parser *parser, const Type *type)
{
    const bool has_keys = type->kind == TYPE_MAP || type->kind == TYPE_RECORD;
    if (accept(parser, type->kind == TYPE_RECORD ? "record("
                       : type->kind == TYPE_MAP  ? "map("
                       : type->kind == TYPE_SET  ? "set("
                                                 : "list("))
        return ")";
    if (type->kind == TYPE_SET && accept(parser, "{"))
        return "}";
    return !expect(parser, has_keys ? "{" : "[") ? NULL : has_keys ? "}" : "]";
}

/* entry = value (":" | "=") value */
static bool parse_entry(Parser *parser, const Type *type, Values *keys, Values *values)
{
    Type names = {TYPE_LISTED};
    for (size_t i = 0; i < type->members.count; i++)
        VEC_PUSH(parser->arena, &names.values, type->members.items[i].name);
    Value key, value;
    if (!parse_value(parser, type->element ? type->element : &names, VALUE_STOPS ":=", &key) ||
        !(accept(parser, "=") || expect(parser, ":")) ||
        !parse_value(parser, type->mapped ? type->mapped : type_member(type, key), VALUE_STOPS,
                     &value))
        return false;
    VEC_PUSH(parser->arena, keys, key);
    VEC_PUSH(parser->arena, values, value);
    return true;
}

/* compound = "[" [value {"," value}] "]" | "{" [entry {"," entry}] "}"; or as list(...) and so on
 */
static bool parse_compound(Parser *parser, const Type *type, Value *value)
{
    const char *closer = parse_opening(parser, type);
    const bool has_keys = type->kind == TYPE_MAP || type->kind == TYPE_RECORD;
    Values items = {0}, values = {0};
    while (closer && !accept(parser, closer)) {
        if ((items.count > 0 && !expect(parser, ",")) ||
            !(has_keys ? parse_entry(parser, type, &items, &values)
                       : parse_value(parser, type->element, VALUE_STOPS, value)))
            return false;
        if (!has_keys)
            VEC_PUSH(parser->arena, &items, *value);
    }
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        if (member->type->optional &&
            value_find(items.items, items.count, member->name) == NO_INDEX) {
            VEC_PUSH(parser->arena, &items, member->name);
            VEC_PUSH(parser->arena, &values, NULL_VALUE);
        }
    }
    Store *store = parser->model->store;
    *value = has_keys                 ? value_map(store, items.items, values.items, items.count)
             : type->kind == TYPE_SET ? value_set(store, items.items, items.count)
                                      : value_sequence(store, items.items, items.count);
    return closer != NULL;
}

/* Past a backslash. One that starts no escape stands for itself, as in Python. */
static const char *add_escape(Text *text, const char *at)
{
    static const char letters[] = "nrt\\'\"", meanings[] = "\n\r\t\\'\"";
    const size_t digits = *at == 'x' ? 2 : *at == 'u' ? 4 : *at == 'U' ? 8 : 0;
    if (digits > 0 && strspn(at + 1, "0123456789abcdefABCDEF") >= digits) {
        const unsigned long code = strtoul(string_slice(text->arena, at + 1, digits), NULL, 16);
        if (code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)) {
            utf8_add(text, (uint32_t)code);
            return at + 1 + digits;
        }
    }
    const char *letter = *at ? strchr(letters, *at) : NULL;
    text_add_bytes(text, letter ? &meanings[letter - letters] : "\\", 1);
    return at + (letter != NULL);
}

/* text = a word as it stands | anything in quotes, with Python's escapes */
static bool parse_text(Parser *parser, const char *word, Value *value)
{
    const char *at = after_spaces(parser->at), quote = *at++;
    if (quote != '\'' && quote != '"') {
        *value = value_symbol(parser->model->store, word);
        return *word ? accept(parser, word) : expect(parser, "'");
    }
    Text text = text_new(parser->arena);
    while (*at && *at != quote) {
        if (*at == '\\')
            at = add_escape(&text, at + 1);
        else
            text_add_char(&text, *at++);
    }
    parser->at = at;
    *value = value_symbol(parser->model->store, text_string(&text));
    return expect(parser, quote == '"' ? "\"" : "'");
}

/* A number with a scale is that of the model, 1234, or with a point that of JSON, 12.34. */
static Value number_of(const Parser *parser, const Type *type, const char *word)
{
    Value value = value_integer(0);
    double real;
    if (string_to_integer(word, &value.integer) || integer_from_word(word, &value.integer))
        return value;
    const bool is_decimal =
        type->scale > 0 && string_to_real(word, &real) &&
        value_from_json(parser->model, type, doc_real(parser->arena, real), &value, NULL);
    return is_decimal ? value : value_bool(false);
}

static bool report_misfit(Parser *parser, Position at, const char *word, const Type *type,
                          const Spellings *choices)
{
    diag_error(parser->diag, at, "'%s' is no %s %s", word,
               type->kind == TYPE_OBJECT ? "existing" : "value of",
               type_string(parser->arena, parser->model, type));
    Type nameless = *type;
    nameless.name = NULL;
    if (type->kind == TYPE_INTEGER)
        diag_hint(parser->diag, "give an integer from %lld to %lld", (long long)type->lo,
                  (long long)type->hi);
    else if (choices->usual.count > type->optional || type->kind == TYPE_OBJECT)
        diag_suggest(parser->diag, word, choices->usual.items, choices->usual.count);
    else if (type->name)
        diag_hint(parser->diag, "that is %s", type_string(parser->arena, parser->model, &nameless));
    return false;
}

/* value = name | text | number | compound */
static bool parse_value(Parser *parser, const Type *type, const char *stops, Value *value)
{
    const Spellings choices = spellings_of(parser, type);
    const Index chosen = accept_longest(parser, &choices.spellings, stops);
    if (chosen != NO_INDEX) {
        *value = choices.values.items[chosen];
        return true;
    }
    const Position start = here(parser);
    const char *word = word_until(parser, stops);
    const bool is_compound = type_is_collection(type) || type->kind == TYPE_RECORD;
    if (is_compound || type->kind == TYPE_STRING) {
        if (!(is_compound ? parse_compound(parser, type, value) : parse_text(parser, word, value)))
            return false;
        word = is_compound ? describe_value(parser->arena, parser->model, *value)
                           : value->symbol->text;
    } else if (type->kind == TYPE_INTEGER) {
        *value = number_of(parser, type, word);
        accept(parser, word);
    } else {
        return report_misfit(parser, start, word, type, &choices);
    }
    return type_contains(type, *value) || report_misfit(parser, start, word, type, &choices);
}

static bool report_arity(Parser *parser, const Operation *operation, const StringVec *names)
{
    diag_error(parser->diag, here(parser), "'%s' takes %s", operation->name,
               string_counted(parser->arena, names->count, "argument"));
    diag_hint(parser->diag, "write %s(%s)", operation->name,
              string_join(parser->arena, names, ", "));
    return false;
}

/* The parameter that the next argument is for. */
static Index parse_label(Parser *parser, const StringVec *names, Index position)
{
    const char *start = parser->at;
    const Index named = accept_longest(parser, names, "=:");
    if (named != NO_INDEX && (accept(parser, "=") || accept(parser, ":")))
        return named;
    parser->at = start;
    return position;
}

/* arguments = ["(" [[name "="] value {"," [name "="] value}] ")"] */
static bool parse_arguments(Parser *parser, const Operation *operation, Value *arguments)
{
    const Locals *params = &operation->params;
    StringVec names = {0};
    for (size_t i = 0; i < params->count; i++)
        VEC_PUSH(parser->arena, &names, params->items[i]->name);
    if (!accept(parser, "("))
        return params->count == 0 || report_arity(parser, operation, &names);
    bool *is_given = ARENA_ARRAY(parser->arena, bool, params->count);
    for (Index i = 0; i < params->count; i++) {
        if ((i > 0 && !accept(parser, ",")) || *after_spaces(parser->at) == ')')
            return report_arity(parser, operation, &names);
        const Position start = here(parser);
        const Index param = parse_label(parser, &names, i);
        if (is_given[param]) {
            diag_error(parser->diag, start, "'%s' is given twice", names.items[param]);
            diag_hint(parser->diag, "give the arguments in order, or name them all");
            return false;
        }
        is_given[param] = true;
        if (!parse_value(parser, params->items[param]->type, VALUE_STOPS, &arguments[param]))
            return false;
    }
    if (*after_spaces(parser->at) == '\0')
        return expect(parser, ")");
    return accept(parser, ")") || report_arity(parser, operation, &names);
}

/* inputs = name {"," name} */
static bool parse_inputs(Parser *parser, IndexVec *inputs)
{
    StringVec names = {0};
    Index *variables = ARENA_ARRAY(parser->arena, Index, parser->model->variables.count);
    for (Index i = 0; i < parser->model->variables.count; i++) {
        if (parser->model->variables.items[i].is_input) {
            variables[names.count] = i;
            VEC_PUSH(parser->arena, &names, parser->model->variables.items[i].name);
        }
    }
    do {
        const Index found = expect_name(parser, "input", &names, ",");
        if (found == NO_INDEX)
            return false;
        index_vec_add_once(parser->arena, inputs, variables[found]);
    } while (accept(parser, ","));
    return true;
}

/* An undeclared event counts as the longest one that is a dotted prefix of it. */
static Index take_any_event(Parser *parser, const StringVec *names)
{
    const Index declared = accept_longest(parser, names, "(");
    if (declared != NO_INDEX)
        return declared;
    const char *word = word_until(parser, "( ");
    const Index prefix = accept_longest(parser, names, ".");
    const Index event = prefix == NO_INDEX ? parser->model->other_event : prefix;
    parser->at += strcspn(parser->at, "( ");
    diag_note(parser->diag, NOWHERE, "the model does not name the event '%s'; it counts as '%s'",
              word, names->items[event]);
    return event;
}

/* call = name arguments ["with" inputs] */
bool call_parse(Arena *arena, const Model *model, State state, const Source *text, Call *call,
                Diagnostics *diag)
{
    Parser parser = {arena, model, state, text, text->text, diag};
    StringVec names = {0};
    for (size_t i = 0; i < model->operations.count; i++)
        VEC_PUSH(arena, &names, model->operations.items[i].name);
    const Position start = here(&parser);
    const Index index = model->other_event == NO_INDEX
                            ? expect_name(&parser, "operation", &names, "(")
                            : take_any_event(&parser, &names);
    if (index == NO_INDEX)
        return false;
    const Operation *operation = &model->operations.items[index];
    if (operation->is_internal && index != model->other_event && index != model->wait &&
        operation->by == BY_TEST) {
        diag_error(diag, start, "'%s' is only raised by the machine, and cannot be called",
                   operation->name);
        diag_hint(diag, "call an operation that raises it, or remove its 'internal'");
        return false;
    }
    Value *arguments = ARENA_ARRAY(arena, Value, operation->params.count);
    *call = (Call){index, arguments};
    if (!parse_arguments(&parser, operation, arguments) ||
        (accept(&parser, "with ") && !parse_inputs(&parser, &call->inputs)))
        return false;
    if (*after_spaces(parser.at) == '\0')
        return true;
    diag_error(diag, here(&parser), "the call should end here");
    diag_hint(diag, "give each call as a word of its own");
    return false;
}

size_t call_cut_outcome_number(Arena *arena, const Model *model, const char **text)
{
    const char *mark = model_is_open(model) ? strrchr(*text, '#') : NULL;
    int64_t number;
    if (!mark || !string_to_integer(mark + 1, &number))
        return 1;
    *text = string_slice(arena, *text, (size_t)(mark - *text));
    return (size_t)number;
}
