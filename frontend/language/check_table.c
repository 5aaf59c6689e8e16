/* Checking an operator by its row in the table of operators. The first operand is checked first,
 * and its type chooses among the rows of that spelling. */
#include "frontend/language/check.h"
#include "frontend/language/typing.h"

enum { INTEGER_MAX_DIGITS = 20, CASE_MAX_GROWTH = 3 };

static bool is_named(const OperatorRow *row)
{
    return row->form == FORM_CALL || row->form == FORM_METHOD;
}

static size_t most_operands(const OperatorRow *row)
{
    size_t count = 0;
    while (count < OPERATOR_MAX_ROLES && row->takes[count] != TAKES_NOTHING)
        count++;
    return count;
}

static bool is_spelt(ExprOperator op, const OperatorUse *use)
{
    const OperatorRow *row = &operator_table[op];
    return row->gives != GIVES_OWN && op != OP_SORTED_BY &&
           string_equal(row->spelling, use->spelling) &&
           (is_named(row) || most_operands(row) == use->count);
}

static bool suits(const Builder *builder, Takes takes, const Type *type)
{
    switch (takes) {
    case TAKES_NUMBER: return type_is_number(type);
    case TAKES_INTEGER: return type_is_integer(type);
    case TAKES_TEXT: return type_is_text(type);
    case TAKES_SEQUENCE: return type->kind == TYPE_SEQUENCE;
    case TAKES_SET: return type_is_set(type);
    case TAKES_MAP: return type->kind == TYPE_MAP;
    case TAKES_COLLECTION: return type_element(builder, type) != NULL;
    default: return true;
    }
}

/* The row whose first operand may be of the type, or else the first of that spelling. */
static ExprOperator choose_row(const Builder *builder, const OperatorUse *use, const Type *first)
{
    ExprOperator fallback = OP_COUNT;
    for (ExprOperator op = 0; op < OP_COUNT; op++) {
        if (!is_spelt(op, use))
            continue;
        if (first && suits(builder, operator_table[op].takes[0], first))
            return op;
        fallback = fallback == OP_COUNT ? op : fallback;
    }
    return fallback;
}

bool operator_is_spelt(const OperatorUse *use)
{
    return choose_row(NULL, use, NULL) != OP_COUNT;
}

void operator_names_collect(Arena *arena, StringVec *names)
{
    for (ExprOperator op = 0; op < OP_COUNT; op++)
        if (operator_table[op].form >= FORM_KEYWORDS &&
            string_vec_find(names, operator_spelling(op)) == NO_INDEX)
            VEC_PUSH(arena, names, operator_spelling(op));
}

static const Type *part_type(const Type *whole)
{
    return whole->mapped ? whole->mapped : whole->element;
}

static const Type *operand_hint(const Builder *builder, Takes takes, const Type *first)
{
    switch (takes) {
    case TAKES_TRUTH: return &type_bool;
    case TAKES_NUMBER:
    case TAKES_INTEGER:
    case TAKES_INDEX:
    case TAKES_BOUND: return &type_any_integer;
    case TAKES_TEXT:
    case TAKES_PATTERN: return &type_string_default;
    case TAKES_COLLECTION: return type_sequence(builder, &type_null, 0);
    case TAKES_SAME: return first;
    case TAKES_ITEM: return first ? type_element(builder, first) : NULL;
    case TAKES_PART:
    case TAKES_DEFAULT: return first ? part_type(first) : NULL;
    default: return NULL;
    }
}

static const Expr *require_pattern(Builder *builder, const Expr *expr)
{
    const Expr *constant = expr_without_let(expr);
    if (constant->kind == EXPR_FUNCTION && constant->operands.count == 0 &&
        builder->model->functions.items[constant->index].body)
        constant = builder->model->functions.items[constant->index].body;
    if (constant->kind != EXPR_CONSTANT || constant->value.kind != VALUE_SYMBOL) {
        diag_error(builder->diag, expr->position, "a pattern must be a constant");
        diag_hint(builder->diag, "write it in quotes: matches(s, '[0-9]+')");
        return NULL;
    }
    RegexError error;
    if (store_pattern(builder->store, constant->value.symbol->text, &error))
        return typed_text(builder, constant->value.symbol->text, expr->position);
    report_bad_pattern(builder, constant->position, constant->value.symbol->text, &error);
    return NULL;
}

static const Expr *require_texts(Builder *builder, const Expr *expr)
{
    const Type *texts = type_sequence(builder, &type_string_default, COLLECTION_DEFAULT_MAX);
    return require_fit(builder, expr, texts);
}

/* What is put in must suit the rest, unless there is no rest yet. Null may always stand in. */
static const Expr *require_part(Builder *builder, const Expr *expr, Takes takes, const Type *whole)
{
    if (whole->max_length == 0 || (takes == TAKES_DEFAULT && expr->type->kind == TYPE_NULL))
        return expr;
    const bool joins = types_join(builder, part_type(whole), expr->type) != NULL;
    return takes == TAKES_DEFAULT && joins ? expr : require_fit(builder, expr, part_type(whole));
}

static const Expr *require_role(Builder *builder, const Expr *expr, Takes takes, const Type *first)
{
    if (!expr)
        return NULL;
    switch (takes) {
    case TAKES_TRUTH: return require_fit(builder, expr, &type_bool);
    case TAKES_NUMBER: return require_number(builder, expr);
    case TAKES_INTEGER:
    case TAKES_INDEX:
    case TAKES_BOUND: return require_fit(builder, expr, &type_any_integer);
    case TAKES_TEXT:
    case TAKES_PRINTABLE:
        if (takes == TAKES_PRINTABLE &&
            (expr->type->kind == TYPE_LISTED || type_is_integer(expr->type)))
            return expr;
        return require_kind(builder, expr, type_is_text(expr->type),
                            takes == TAKES_TEXT ? "text" : "an integer or text");
    case TAKES_TEXTS: return require_texts(builder, expr);
    case TAKES_PATTERN: return require_pattern(builder, expr);
    case TAKES_SEQUENCE: return require_sequence(builder, expr);
    case TAKES_SET: return require_kind(builder, expr, type_is_set(expr->type), "a set");
    case TAKES_MAP: return require_kind(builder, expr, expr->type->kind == TYPE_MAP, "a map");
    case TAKES_COLLECTION: return require_collection(builder, expr);
    case TAKES_SAME:
        return require_comparable(builder, require_role(builder, expr, TAKES_SET, NULL), first);
    case TAKES_ITEM: return require_comparable(builder, expr, type_element(builder, first));
    case TAKES_PART:
    case TAKES_DEFAULT: return require_part(builder, expr, takes, first);
    default: return expr;
    }
}

/* A quotient of two amounts is a plain number; anything else keeps the unit of its operands. */
static const Type *number_type(Builder *builder, ExprOperator op, const Exprs *operands)
{
    int scale = 0;
    for (size_t i = 0; i < operands->count; i++) {
        const Type *type = operands->items[i]->type;
        if (type->kind == TYPE_REAL)
            return &type_real;
        scale = MAX(type->scale, scale);
    }
    if ((op == OP_FLOOR_DIVIDE || op == OP_QUOT) && operands->items[1]->type->scale > 0)
        scale = 0;
    return type_with_scale(builder, &type_any_integer, scale);
}

static size_t longest_text(const Type *type)
{
    size_t longest = type->kind == TYPE_INTEGER ? INTEGER_MAX_DIGITS : type_most_characters(type);
    if (type->kind == TYPE_LISTED && !type_is_text(type) && longest < INTEGER_MAX_DIGITS)
        longest = INTEGER_MAX_DIGITS;
    return longest;
}

static const Type *text_type(Builder *builder, ExprOperator op, const Exprs *operands)
{
    const Type *first = operands->items[0]->type, *last = VEC_LAST(operands)->type;
    size_t length = longest_text(first);
    if (op == OP_CHARACTER)
        length = 1;
    else if (op == OP_CONCATENATE)
        length = length_sum(length, longest_text(last));
    else if (op == OP_JOIN)
        length = length_product(length_sum(length, longest_text(last->element)), last->max_length);
    else if (op == OP_REPLACE)
        length = length_product(length + 1, longest_text(last) + 1);
    else if (operator_table[op].gives == GIVES_LONGER_TEXT)
        length = length_product(length, CASE_MAX_GROWTH);
    return type_new(builder->arena, (Type){TYPE_STRING, .max_length = length});
}

static const Type *joined_or(Builder *builder, const Type *a, const Type *b)
{
    const Type *joined = types_join(builder, a, b);
    return joined ? joined : a;
}

static const Type *changed_type(Builder *builder, const Exprs *operands)
{
    const Type *whole = operands->items[0]->type, *part = operands->items[2]->type;
    if (whole->kind == TYPE_SEQUENCE)
        return type_sequence(builder, joined_or(builder, whole->element, part), whole->max_length);
    const Type *entry = type_map(builder, operands->items[1]->type, part, 1);
    const Type *both = joined_or(builder, whole, entry);
    return type_map(builder, both->element, both->mapped, length_sum(whole->max_length, 1));
}

/* Without null, and with room for so many. */
static const Type *resized(Builder *builder, const Type *type, size_t most)
{
    return type_new(builder->arena,
                    (Type){type->kind, .element = type->element, .mapped = type->mapped,
                           .max_length = most, .class = type->class});
}

static const Type *result_type(Builder *builder, ExprOperator op, const Exprs *operands)
{
    const Type *first = operands->items[0]->type, *last = VEC_LAST(operands)->type;
    const Type *item = type_element(builder, first);
    const size_t most = item ? type_most_items(builder->model, first) : type_most_characters(first);
    switch (operator_table[op].gives) {
    case GIVES_OWN:
    case GIVES_TRUTH: return &type_bool;
    case GIVES_INTEGER: return &type_any_integer;
    case GIVES_NUMBER: return number_type(builder, op, operands);
    case GIVES_REAL: return &type_real;
    case GIVES_LENGTH:
        return first->kind == TYPE_OBJECTS ? &type_any_integer
                                           : type_range(builder->arena, 0, (int64_t)most);
    case GIVES_TEXT:
    case GIVES_LONGER_TEXT: return text_type(builder, op, operands);
    case GIVES_TEXTS: return type_sequence(builder, text_type(builder, op, operands), most + 1);
    case GIVES_ITEM: return item;
    case GIVES_MAPPED:
        return op == OP_GET ? joined_or(builder, first->mapped, last) : first->mapped;
    case GIVES_FIRST: return resized(builder, first, most);
    case GIVES_BOTH:
        return resized(builder, joined_or(builder, first, last),
                       length_sum(most, type_most_items(builder->model, last)));
    case GIVES_CHANGED: return changed_type(builder, operands);
    case GIVES_SEQUENCE: return type_sequence(builder, item, most);
    case GIVES_SET: return type_set(builder, item, most);
    case GIVES_ALL_MAPPED: break;
    }
    return type_sequence(builder, first->mapped, most);
}

const Expr *typed_applied(Builder *builder, ExprOperator op, Position at,
                          const Expr *const *operands, size_t count)
{
    Exprs all = {0};
    for (size_t i = 0; i < count; i++) {
        if (!operands[i])
            return NULL;
        VEC_PUSH(builder->scratch, &all, operands[i]);
    }
    return typed_operator(builder, op, result_type(builder, op, &all), at, operands, count);
}

/* A comparison counts as 0 or 1, for Python's idiom `(a > b) - (a < b)`, and int() takes any truth
 * value. Any other boolean in a sum is more likely a slip. */
static const Expr *check_operand(Scope *scope, ExprOperator op, const Syntax *syntax,
                                 const Type *hint)
{
    const Expr *operand = check(scope, syntax, hint);
    const OperatorForm form = operator_table[op].form;
    const bool counts = (form == FORM_SUM || form == FORM_PRODUCT)
                            ? syntax->kind == SYNTAX_COMPARISON
                            : op == OP_INT;
    return operand && counts && operand->type->kind == TYPE_BOOL
               ? typed_one_if(scope->builder, operand)
               : operand;
}

const Expr *check_first_operand(Scope *scope, const OperatorUse *use, const Type *hint)
{
    const ExprOperator op = choose_row(scope->builder, use, NULL);
    const OperatorRow *row = &operator_table[op];
    const bool is_like_result = (row->form > FORM_COMPARISON && row->form < FORM_SIGN) ||
                                row->gives == GIVES_CHANGED || op == OP_DROP;
    if (!is_like_result || !hint || hint->kind == TYPE_BOOL)
        hint = op == OP_NEGATE ? NULL : operand_hint(scope->builder, row->takes[0], NULL);
    return check_operand(scope, op, use->parts[0], hint);
}

static bool has_arity(Builder *builder, const OperatorUse *use, const OperatorRow *row)
{
    const size_t most = most_operands(row);
    return require_arity(builder, use->token, use->count,
                         most - (row->takes[most - 1] == TAKES_DEFAULT),
                         row->is_variadic ? SIZE_MAX : most);
}

const Expr *check_by_row(Scope *scope, const OperatorUse *use, const Expr *first)
{
    Builder *builder = scope->builder;
    const ExprOperator op = choose_row(builder, use, first ? first->type : NULL);
    const OperatorRow *row = &operator_table[op];
    if (!has_arity(builder, use, row) ||
        (row->gives == GIVES_REAL && !require_reals(scope, use->token->text, use->token->position)))
        return NULL;
    Exprs operands = {0};
    VEC_PUSH(builder->scratch, &operands, require_role(builder, first, row->takes[0], NULL));
    const Type *leading = operands.items[0] ? operands.items[0]->type : NULL;
    for (size_t i = 1; i < use->count || i < most_operands(row); i++) {
        const Takes takes = operator_takes(op, i);
        const Expr *operand = typed_constant(builder, NULL_VALUE, use->position);
        if (i < use->count && use->parts[i]) {
            operand =
                check_operand(scope, op, use->parts[i], operand_hint(builder, takes, leading));
            operand = leading ? require_role(builder, operand, takes, leading) : NULL;
        }
        VEC_PUSH(builder->scratch, &operands, operand);
    }
    return typed_applied(builder, op, use->position, operands.items, operands.count);
}

const Expr *check_by_table(Scope *scope, const OperatorUse *use, const Type *hint)
{
    return check_by_row(scope, use, use->count > 0 ? check_first_operand(scope, use, hint) : NULL);
}
