/* A function's type is that of its body, so each body is read when it is first needed. */
#include "frontend/language/check.h"
#include "frontend/language/data.h"
#include "frontend/language/types.h"
#include "frontend/language/typing.h"

typedef struct {
    Scope *scope;
    Function *function;
    const Type *declared; /* or NULL */
    bool failed;
} TableReader;

bool has_one_definition(Builder *builder, const DocEntry *entry)
{
    const Doc *doc = entry->value;
    if (!check_keys(builder, doc, "a function", WORDS("params", "table", "value", "type")))
        return false;
    if (!doc_get(doc, "table") != !doc_get(doc, "value"))
        return true;
    diag_error(builder->diag, entry->key_position,
               "the function '%s' needs either 'table' or 'value'", entry->key);
    diag_hint(builder->diag,
              "give it just one: a 'table' of results, or a 'value' that computes them");
    return false;
}

void functions_declare(Builder *builder, const Doc *section)
{
    for (size_t i = 0; i < doc_count(section); i++) {
        const DocEntry *entry = entry_at(section, i);
        Function function = {.name = entry->key, .position = entry->key_position};
        const bool is_short = entry->value->kind != DOC_MAP && entry->value->kind != DOC_NULL;
        if (!is_short && !(has_one_definition(builder, entry) &&
                           params_read(builder, entry->value, NO_INDEX, &function.params))) {
            excuse(builder, entry->key, NULL);
            continue;
        }
        function.type = data_type_read(builder, doc_get(entry->value, "type"));
        name_declare(builder, NAME_FUNCTION, entry->key, builder->functions.count);
        VEC_PUSH(builder->scratch, &builder->functions, (Pending){entry, NOT_BEGUN});
        VEC_PUSH(builder->arena, &builder->model->functions, function);
    }
}

static void read_cell(TableReader *reader, const Doc *doc, size_t ordinal)
{
    Builder *builder = reader->scope->builder;
    Function *function = reader->function;
    const Expr *entry = expression_read(reader->scope, doc, reader->declared);
    function->table.items[ordinal] = entry;
    const Type *joined = !entry           ? NULL
                         : function->type ? types_join(builder, function->type, entry->type)
                                          : entry->type;
    if (entry && !joined) {
        diag_error(builder->diag, entry->position, "this entry is %s, but those before it give %s",
                   type_phrase(builder, entry->type), type_phrase(builder, function->type));
        diag_hint(builder->diag, "give all entries one type; any may be null");
    }
    reader->failed |= !joined;
    function->type = joined ? joined : function->type;
}

/* The place of a mapping's key among the values of the type, or SIZE_MAX. */
static size_t read_key(TableReader *reader, const DocEntry *entry, const Type *type)
{
    Builder *builder = reader->scope->builder;
    const Expr *key = expression_read(reader->scope, key_as_doc(builder, entry), type);
    if (key && key->kind == EXPR_CONSTANT && type_contains(type, key->value))
        return (size_t)type_ordinal(type, key->value);
    if (key) {
        diag_error(builder->diag, entry->key_position, "'%s' is not a value of %s", entry->key,
                   type_string(builder->scratch, builder->model, type));
        diag_hint(builder->diag,
                  "a table's keys are values of its parameter; remove this one, or widen the type");
    }
    reader->failed = true;
    return SIZE_MAX;
}

/* table: expression | [table, ...] | {VALUE: table, ...}, nested once for each parameter */
static void read_rows(TableReader *reader, const Doc *doc, size_t depth, size_t ordinal)
{
    Builder *builder = reader->scope->builder;
    if (depth == reader->function->params.count) {
        read_cell(reader, doc, ordinal);
        return;
    }
    const Local *param = reader->function->params.items[depth];
    const size_t size = (size_t)type_size(param->type);
    const bool null_is_left_out = param->type->optional && doc_count(doc) == size - 1;
    if (doc->kind != DOC_MAP && doc_count(doc) != size && !null_is_left_out) {
        diag_error(builder->diag, doc->position, "expected %s, one for each '%s', not %zu",
                   string_counted(builder->scratch, size, "item"), param->name,
                   doc_listed_count(doc));
        diag_hint(builder->diag, "list them in the order of its type, or map values to them");
        reader->failed = true;
        return;
    }
    for (size_t i = 0; i < doc_count(doc); i++) {
        const size_t row =
            doc->kind == DOC_MAP ? read_key(reader, entry_at(doc, i), param->type) : i;
        if (row != SIZE_MAX)
            read_rows(reader, doc_item(doc, i), depth + 1, ordinal * size + row);
    }
}

bool table_read(Scope *scope, Function *function, const Doc *table)
{
    Builder *builder = scope->builder;
    size_t size = 1;
    for (size_t i = 0; i < function->params.count; i++) {
        const uint64_t factor = type_size(function->params.items[i]->type);
        if (factor > ENUMERATION_MAX_VALUES / size) {
            diag_error(builder->diag, table->position, "a table has room for at most %d entries",
                       ENUMERATION_MAX_VALUES);
            diag_hint(builder->diag, "narrow the parameters' types, or write a 'value'");
            return false;
        }
        size *= (size_t)factor;
    }
    function->table = (Exprs){ARENA_ARRAY(builder->arena, const Expr *, size), size, size};
    TableReader reader = {scope, function, function->type, false};
    read_rows(&reader, table, 0, 0);
    if (!reader.failed && !function->type) {
        diag_error(builder->diag, table->position, "the table is empty");
        diag_hint(builder->diag, "give it an entry for each argument that is needed");
    }
    return !reader.failed;
}

static void define_function(Builder *builder, Function *function, const Doc *doc)
{
    const Permissions may = {.stateless = "a function", .reals = true};
    Scope *scope = scope_new(builder, &function->params, may);
    if (doc_get(doc, "table")) {
        if (!table_read(scope, function, doc_get(doc, "table")))
            function->type = NULL;
        return;
    }
    const int scale = function->type ? function->type->scale : 0;
    function->body =
        expression_read(scope, doc->kind == DOC_MAP ? doc_get(doc, "value") : doc, function->type);
    function->type = function->body ? type_with_scale(builder, function->body->type, scale) : NULL;
}

const Type *function_type(Builder *builder, Index function, Position needed_at)
{
    Function *declared = &builder->model->functions.items[function];
    if (function >= builder->functions.count) /* the model is already built */
        return declared->type;
    Pending *pending = &builder->functions.items[function];
    if (definition_begin(builder, pending, needed_at)) {
        define_function(builder, declared, pending->entry->value);
        definition_end(builder, pending);
    }
    return pending->progress == FINISHED ? declared->type : NULL;
}

void functions_define(Builder *builder)
{
    for (Index i = 0; i < builder->functions.count; i++)
        function_type(builder, i, builder->model->functions.items[i].position);
}
