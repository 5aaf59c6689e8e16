#include "testgen/emit/interface.h"

static Datum word(const char *text)
{
    return (Datum){DATUM_TEXT, .text = text};
}

static Datum list_of(Arena *arena, const Datum *items, size_t count)
{
    return (Datum){DATUM_LIST, .items = {ARENA_COPY(arena, Datum, items, count), count, count}};
}

#define LIST(arena, ...) list_of(arena, (Datum[]){__VA_ARGS__}, COUNT_OF(((Datum[]){__VA_ARGS__})))

static Datum type_row(Arena *arena, const Type *type)
{
    switch (shape_of(type)) {
    case SHAPE_INTEGER: {
        const int bits = integer_bits(type);
        return LIST(arena, word(bits <= 32 ? "plain" : bits < 64 ? "long" : "big"));
    }
    case SHAPE_DECIMAL: return LIST(arena, word("decimal"), {DATUM_INTEGER, NULL, type->scale});
    case SHAPE_OBJECT: return LIST(arena, word("object"));
    case SHAPE_LIST: return LIST(arena, word("list"), type_row(arena, type->element));
    case SHAPE_SET:
        return LIST(arena, word("set"),
                    type->kind == TYPE_OBJECTS ? LIST(arena, word("object"))
                                               : type_row(arena, type->element));
    case SHAPE_MAP: return LIST(arena, word("map"), type_row(arena, type->mapped));
    case SHAPE_PAIRS:
        return LIST(arena, word("pairs"), type_row(arena, type->element),
                    type_row(arena, type->mapped));
    case SHAPE_RECORD: break;
    default: return LIST(arena, word("plain"));
    }
    Datum row = LIST(arena, word("record"));
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        VEC_PUSH(arena, &row.items,
                 LIST(arena, word(member->name.symbol->text), type_row(arena, member->type)));
    }
    return row;
}

static Datum operation_row(Arena *arena, const Signature *signature)
{
    const Operation *operation = signature->operation;
    Datum params = {DATUM_LIST}, codes = {DATUM_LIST};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        VEC_PUSH(arena, &params.items,
                 LIST(arena, word(param->name), word(signature->params.items[i]),
                      type_row(arena, param->type)));
    }
    for (size_t i = 0; i < operation->cases.count; i++)
        for (size_t k = 0; k < operation->cases.items[i].codes.count; k++)
            VEC_PUSH(arena, &codes.items, word(operation->cases.items[i].codes.items[k]));
    return LIST(arena, word("operation"), word(operation->name), word(signature->name), params,
                codes);
}

StringVec interface_rows(const TestPrinter *printer)
{
    Arena *arena = printer->scratch;
    const Model *model = printer->emission->model;
    Data rows = {0};
    for (size_t i = 0; i < model->operations.count; i++)
        if (printer->signatures[i].name)
            VEC_PUSH(arena, &rows, operation_row(arena, &printer->signatures[i]));
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        VEC_PUSH(
            arena, &rows,
            LIST(arena, word("variable"), word(variable->name), type_row(arena, variable->type)));
    }
    for (size_t i = 0; i < model->classes.count; i++) {
        const Class *class = &model->classes.items[i];
        for (size_t k = 0; k < class->fields.count; k++) {
            const Field *field = &model->fields.items[class->fields.items[k]];
            VEC_PUSH(arena, &rows,
                     LIST(arena, word("field"), word(class->name), word(field->name),
                          type_row(arena, field->type)));
        }
    }
    StringVec expressions = {0};
    for (size_t i = 0; i < rows.count; i++)
        VEC_PUSH(arena, &expressions, printer_argument(printer, &rows.items[i], false));
    return expressions;
}
