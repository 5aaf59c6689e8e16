/* JavaScript's arrays. Whatever changes one is put together from lists, slices and joins, and each
 * of those has a second reading for an array that is kept as its length. */
#include "frontend/import/chart_data.h"

#include "frontend/import/javascript.h"

static bool is_method(const Syntax *code, const char *names)
{
    return code->is_method && word_is_any(code_name(code), names);
}

const Syntax *array_read_by(const Syntax *code)
{
    const bool reads = code_is_length(code) ||
                       (code->op == OP_ITEM && !code_is_string(syntax_part(code, 1))) ||
                       is_method(code, "includes indexOf lastIndexOf join slice concat");
    return reads ? syntax_part(code, 0) : NULL;
}

const Syntax *array_changed_by(const ChartData *data, const Syntax *statement)
{
    if (!data->translator.is_script)
        return NULL;
    if (statement->kind == SYNTAX_ASSIGN)
        return array_read_by(syntax_part(statement, 0));
    return is_method(statement, "push unshift pop shift splice") ? syntax_part(statement, 0) : NULL;
}

const Syntax *array_removal_in(const ChartData *data, const Syntax *statement)
{
    if (statement->kind != SYNTAX_ASSIGN || !data->translator.is_script ||
        array_changed_by(data, statement))
        return NULL;
    return is_method(syntax_part(statement, 1), "pop shift") ? syntax_part(statement, 1) : NULL;
}

Syntaxes array_new_items(const Syntax *value)
{
    const Syntaxes *parts = &value->parts;
    if (code_is_call(value, "concat", 1) && value->is_method)
        return syntax_part(value, 1)->kind == SYNTAX_LIST ? syntax_part(value, 1)->parts
                                                          : (Syntaxes){0};
    if (value->kind == SYNTAX_ASSIGN ? syntax_part(value, 0)->op == OP_ITEM
                                     : is_method(value, "push unshift"))
        return (Syntaxes){parts->items + 1, parts->count - 1};
    return value->kind == SYNTAX_LIST ? *parts : (Syntaxes){0};
}

/* An array, and where its code is translated. */
typedef struct {
    Translator *translator;
    const ChartDatum *datum;
    Term whole; /* the variable: a sequence, or a length */
} Array;

static Array array_of(ChartData *data, const ChartDatum *datum)
{
    const bool is_length = datum_is_length(datum);
    return (Array){&data->translator, datum,
                   term_name(data->arena, datum->name, is_length ? SORT_INTEGER : SORT_LIST,
                             is_length ? datum->length_domain : datum->domain)};
}

static Term number(const Array *array, int64_t value)
{
    return term_integer(array->translator, value);
}

/* One that is no value for any variable to reach. */
static Term offset(const Array *array, int64_t value)
{
    return term_integer(&(Translator){array->translator->arena}, value);
}

static Term binary(const Array *array, ExprOperator op, Term left, Term right)
{
    return term_binary(array->translator, op, left, right);
}

static Term length_of(const Array *array)
{
    return datum_is_length(array->datum) ? array->whole
                                         : term_function(array->translator->arena, "len",
                                                         array->whole, array->datum->length_domain);
}

/* An operand that has to be there, and of that sort. */
static Term operand(const Array *array, const Syntax *code, SnippetSort sort)
{
    const Term term = term_translate(array->translator, code);
    return term.sort == sort && !term.absences ? term : NO_TERM;
}

static Term item(const Array *array, const Syntax *code)
{
    const Term term = operand(array, code, array->datum->item_sort);
    return term_fits(array->translator, term.sort, array->datum->domain, term) ? term : NO_TERM;
}

static Term built(const Array *array, ExprOperator op, const Term *operands, size_t count)
{
    return term_sequence(array->translator->arena, op, operands, count, SORT_LIST,
                         array->datum->domain);
}

/* Reading. */

static Term item_at(const Array *array, Term index, Term is_there)
{
    Term term = built(array, OP_ITEM, (Term[]){array->whole, index}, 2);
    term.sort = array->datum->item_sort;
    return js_only_if(array->translator, is_there, ABSENT_UNDEFINED, term);
}

static Term is_within(const Array *array, Term index, ExprOperator op)
{
    const Term not_negative = index.is_constant
                                  ? term_truth(index.number >= 0)
                                  : binary(array, OP_GREATER_EQUAL, index, offset(array, 0));
    return term_logic(array->translator, SYNTAX_AND, not_negative,
                      binary(array, op, index, length_of(array)));
}

static Term search(const Array *array, const Syntax *call)
{
    const Term wanted = item(array, code_argument(call, 0));
    const Term is_there = binary(array, OP_IN, wanted, array->whole);
    if (is_method(call, "includes"))
        return is_there;
    Term index = built(array, is_method(call, "indexOf") ? OP_INDEX : OP_RINDEX,
                       (Term[]){array->whole, wanted}, 2);
    index.sort = index.syntax ? SORT_INTEGER : SORT_UNKNOWN;
    index.domain = array->datum->length_domain;
    return term_if(array->translator, is_there, index, number(array, -1));
}

Term array_read(ChartData *data, const ChartDatum *datum, const Syntax *code)
{
    const Array array = array_of(data, datum);
    if (code->kind == SYNTAX_FIELD)
        return array_read_by(code) ? length_of(&array) : NO_TERM;
    if (datum_is_length(datum) || datum->item_sort == SORT_UNKNOWN)
        return NO_TERM;
    if (code->op == OP_ITEM) {
        const Term index = operand(&array, syntax_part(code, 1), SORT_INTEGER);
        return item_at(&array, index, is_within(&array, index, OP_LESS));
    }
    if (is_method(code, "pop shift"))
        return item_at(&array, offset(&array, is_method(code, "pop") ? -1 : 0),
                       binary(&array, OP_GREATER, length_of(&array), offset(&array, 0)));
    return code->is_method && code_is_call(code, "includes indexOf lastIndexOf", 1)
               ? search(&array, code)
               : NO_TERM;
}

/* Writing. */

static Term listed(const Array *array, Syntaxes items)
{
    if (datum_is_length(array->datum))
        return number(array, (int64_t)items.count);
    Term *terms = ARENA_ARRAY(array->translator->arena, Term, items.count);
    for (size_t i = 0; i < items.count; i++)
        terms[i] = item(array, items.items[i]);
    return built(array, OP_LIST, terms, items.count);
}

static Term joined(const Array *array, Term first, Term second)
{
    return datum_is_length(array->datum) ? binary(array, OP_ADD, first, second)
                                         : built(array, OP_ADD, (Term[]){first, second}, 2);
}

/* slice(from, to), where null stands for an end. A length can only lose items from one end. */
static Term sliced(const Array *array, Term from, Term to)
{
    if (!datum_is_length(array->datum))
        return built(array, OP_SLICE, (Term[]){array->whole, from, to}, 3);
    if (!from.is_constant || !to.is_constant || from.number < 0 ||
        (to.sort != SORT_NULL && to.number >= 0))
        return NO_TERM;
    Translator unlearning = {array->translator->arena};
    const Term rest =
        term_binary(&unlearning, OP_SUBTRACT, array->whole, offset(array, from.number - to.number));
    return binary(array, OP_MAX, rest, offset(array, 0));
}

static Term extended(const Array *array, const Syntax *code, bool at_front)
{
    const Syntaxes items = array_new_items(code);
    if (!datum_is_length(array->datum))
        domain_rise(array->translator->domains, array->datum->length_domain, (int64_t)items.count);
    const Term added = listed(array, items);
    return at_front ? joined(array, added, array->whole) : joined(array, array->whole, added);
}

/* a[i] = x. A negative index changes no item; one that would leave a hole is a fault. */
static Term replaced(const Array *array, const Syntax *assignment)
{
    const Term index = operand(array, syntax_part(syntax_part(assignment, 0), 1), SORT_INTEGER);
    const Term next = binary(array, OP_ADD, index, offset(array, 1));
    if (datum_is_length(array->datum))
        return binary(array, OP_MAX, array->whole, next);
    const Term changed = joined(array,
                                joined(array, sliced(array, term_null(), index),
                                       listed(array, array_new_items(assignment))),
                                sliced(array, next, term_null()));
    const Term beyond = built(array, OP_ITEM, (Term[]){array->whole, index}, 2);
    const Term outside = term_if(array->translator, binary(array, OP_LESS, index, offset(array, 0)),
                                 array->whole, built(array, OP_LIST, &beyond, 1));
    return term_if(array->translator, is_within(array, index, OP_LESS_EQUAL), changed, outside);
}

/* a.splice(i, 1). What follows the last item is nothing, and not the whole as a[-1 + 1:] is. */
static Term without_one(const Array *array, const Syntax *call)
{
    const Term index = operand(array, code_argument(call, 0), SORT_INTEGER);
    if (datum_is_length(array->datum) || code_argument(call, 1)->kind != SYNTAX_NUMBER ||
        code_argument(call, 1)->number != 1)
        return NO_TERM;
    const Term from_index = sliced(array, index, term_null());
    return joined(array, sliced(array, term_null(), index),
                  built(array, OP_SLICE, (Term[]){from_index, offset(array, 1), term_null()}, 3));
}

static Term after_call(const Array *array, const Syntax *call)
{
    const size_t count = call->parts.count - 1;
    if (is_method(call, "push unshift") ||
        (code_is_call(call, "concat", 1) && syntax_part(call, 1)->kind == SYNTAX_LIST))
        return extended(array, call, is_method(call, "unshift"));
    if (is_method(call, "pop shift"))
        return is_method(call, "pop") ? sliced(array, term_null(), offset(array, -1))
                                      : sliced(array, offset(array, 1), term_null());
    if (is_method(call, "slice") && (count == 1 || count == 2)) {
        const Term from = operand(array, code_argument(call, 0), SORT_INTEGER);
        return sliced(array, from,
                      count == 2 ? operand(array, code_argument(call, 1), SORT_INTEGER)
                                 : term_null());
    }
    return code_is_call(call, "splice", 2) ? without_one(array, call) : NO_TERM;
}

Term array_written(ChartData *data, const ChartDatum *datum, const Syntax *value)
{
    const Array array = array_of(data, datum);
    Term written = NO_TERM;
    if (value->kind == SYNTAX_LIST) {
        domain_join(data->translator.domains, datum->length_domain,
                    number(&array, (int64_t)value->parts.count).domain);
        written = listed(&array, value->parts);
    } else if (value->kind == SYNTAX_ASSIGN && syntax_part(value, 0)->op == OP_ITEM) {
        written = replaced(&array, value);
    } else if (value->kind == SYNTAX_ASSIGN) {
        const Syntax *length = syntax_part(value, 1);
        written = length->kind == SYNTAX_NUMBER && length->number == 0
                      ? listed(&array, (Syntaxes){0})
                      : NO_TERM;
    } else if (value->is_method && chart_data_find(data, syntax_part(value, 0)) == datum) {
        written = after_call(&array, value);
    }
    return written;
}
