/* The `samples` of a type. They are values as YAML writes them, not expressions. */
#include "frontend/language/lexer.h"
#include "frontend/language/types.h"

static Value read_literal(Builder *builder, const Type *type, const Doc *doc);

static Value read_compound(Builder *builder, const Type *type, const Doc *doc)
{
    Values keys = {0}, values = {0};
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = entry_at(doc, i);
        const Doc *written = entry->key ? key_as_doc(builder, entry) : entry->value;
        const Value key =
            read_literal(builder, type->element ? type->element : &type_string_default, written);
        const Type *mapped = type->mapped ? type->mapped : type_member(type, key);
        VEC_PUSH(builder->scratch, &keys, key);
        VEC_PUSH(builder->scratch, &values,
                 mapped ? read_literal(builder, mapped, entry->value) : NULL_VALUE);
    }
    if (doc->kind == DOC_MAP)
        return value_map(builder->store, keys.items, values.items, keys.count);
    return (type->kind == TYPE_SET ? value_set : value_sequence)(builder->store, keys.items,
                                                                 keys.count);
}

static Value read_literal(Builder *builder, const Type *type, const Doc *doc)
{
    if (doc->kind == DOC_LIST ? type->element && !type->mapped
                              : doc->kind == DOC_MAP && (type->mapped || type->kind == TYPE_RECORD))
        return read_compound(builder, type, doc);
    const char *text = doc_text(doc) ? doc_text(doc) : doc_kind_name(doc);
    int64_t number = 0;
    if (type_has_symbol(builder, type, text) || (type->kind == TYPE_STRING && doc_text(doc) &&
                                                 !(type->optional && *text && doc_is_blank(doc))))
        return value_symbol(builder->store, text);
    if (integer_from_text(text, &number) ||
        (type->kind == TYPE_INTEGER && integer_from_word(text, &number)))
        return value_integer(number);
    if (doc_is_blank(doc) || type->kind == TYPE_STRING)
        return NULL_VALUE;
    if (type->kind == TYPE_BOOL)
        return value_bool(doc_read_bool(builder->diag, doc, false));
    return value_symbol(builder->store, text);
}

/* samples: 'all' | [VALUE, ...] */
void samples_read(Builder *builder, Type *type, const Doc *samples)
{
    type->samples = (Values){0};
    type->samples_all = samples->kind == DOC_STRING && string_equal(samples->string, "all");
    if (type->samples_all)
        return;
    if (doc_listed_count(samples) == 0) {
        diag_error(builder->diag, samples->position, "'samples' needs a value, or 'all'");
        diag_hint(builder->diag, "list the arguments to test with, or remove the key");
    }
    Interner seen = {0};
    for (size_t i = 0; i < doc_listed_count(samples); i++) {
        const Value value = read_literal(builder, type, doc_listed(samples, i));
        const ValueKey key = value_key(value);
        if (!type_contains(type, value)) {
            diag_error(builder->diag, doc_listed(samples, i)->position,
                       "the sample %s is not a value of %s", value_string(builder->scratch, value),
                       type_string(builder->scratch, builder->model, type));
            diag_hint(builder->diag, "remove it, or widen the type");
        } else if (intern_bytes(builder->scratch, &seen, &key, sizeof key).is_new) {
            VEC_PUSH(builder->arena, &type->samples, value);
        }
    }
}
