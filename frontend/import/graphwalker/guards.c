/* Whether two guards exclude each other, decided by trying values. That is exact for variables that
 * are compared with constants or taken as truths, since only the constants and their neighbours can
 * make a difference. Any other comparison counts as one unknown truth. */
#include "frontend/import/graphwalker/graphs.h"

#include "base/intern.h"
#include "frontend/import/code.h"

enum { MOST_TRIALS = 10000 };

typedef struct {
    Arena *arena;
    const char *scope;
    Interner unknown_names, strings;
    VEC(int64_t) candidates;
} Trial;

/* A guard, with its leaves numbered. */
typedef struct Test Test;

struct Test {
    SyntaxKind kind;
    ExprOperator op; /* OP_NOT or a comparison, unless the kind is `and` or `or` */
    const Test *left, *right;
    Index unknown;
    int64_t constant;
};

static bool is_constant(const Syntax *code)
{
    return (code->kind == SYNTAX_NUMBER && code->number < INT32_MAX) ||
           code->kind == SYNTAX_TRUTH || code_is_string(code);
}

static Test comparison(Trial *trial, ExprOperator op, const char *unknown, int64_t constant)
{
    const char *name = string_format(trial->arena, "%s\n%s", trial->scope, unknown);
    for (int64_t near = constant - 1; near <= constant + 1; near++) {
        size_t at = 0;
        while (at < trial->candidates.count && trial->candidates.items[at] != near)
            at++;
        if (at == trial->candidates.count)
            VEC_PUSH(trial->arena, &trial->candidates, near);
    }
    return (Test){SYNTAX_COMPARISON, op,
                  .unknown = intern_string(trial->arena, &trial->unknown_names, name).index,
                  .constant = constant};
}

static Test compare_operands(Trial *trial, const Syntax *code)
{
    Arena *arena = trial->arena;
    const char *left = syntax_text(arena, syntax_part(code, 0));
    const Syntax *right = syntax_part(code, 1);
    if (!is_constant(right)) /* a < b is a - b < 0 */
        return comparison(trial, code->op,
                          string_format(arena, "%s\n%s", left, syntax_text(arena, right)), 0);
    const int64_t constant = code_is_string(right)
                                 ? intern_string(arena, &trial->strings, code_name(right)).index + 1
                                 : right->number;
    return comparison(trial, code->op, left, constant);
}

static const Test *test_of(Trial *trial, const Syntax *code)
{
    Test test = {code->kind, code->op};
    if (code->op == OP_NOT || code->kind == SYNTAX_AND || code->kind == SYNTAX_OR) {
        test.left = test_of(trial, syntax_part(code, 0));
        test.right = code->op == OP_NOT ? NULL : test_of(trial, syntax_part(code, 1));
    } else if (code->kind == SYNTAX_COMPARISON) {
        test = compare_operands(trial, code);
    } else {
        test = comparison(trial, OP_NOT_EQUAL, syntax_text(trial->arena, code), 0);
    }
    return ARENA_COPY(trial->arena, Test, &test, 1);
}

static bool holds(const Test *test, const int64_t *values)
{
    const int64_t value = values[test->unknown];
    if (test->kind == SYNTAX_AND)
        return holds(test->left, values) && holds(test->right, values);
    if (test->kind == SYNTAX_OR)
        return holds(test->left, values) || holds(test->right, values);
    switch (test->op) {
    case OP_NOT: return !holds(test->left, values);
    case OP_EQUAL: return value == test->constant;
    case OP_LESS: return value < test->constant;
    case OP_LESS_EQUAL: return value <= test->constant;
    case OP_GREATER: return value > test->constant;
    case OP_GREATER_EQUAL: return value >= test->constant;
    default: return value != test->constant;
    }
}

static bool never_holds(const Trial *trial, const Test *test)
{
    const size_t unknowns = trial->unknown_names.keys.count;
    const size_t choices = trial->candidates.count;
    size_t trials = 1;
    for (size_t i = 0; i < unknowns && trials <= MOST_TRIALS; i++)
        trials *= choices;
    if (trials > MOST_TRIALS)
        return false;
    int64_t *values = ARENA_ARRAY(trial->arena, int64_t, unknowns);
    for (size_t number = 0; number < trials; number++) {
        for (size_t i = 0, rest = number; i < unknowns; i++, rest /= choices)
            values[i] = trial->candidates.items[rest % choices];
        if (holds(test, values))
            return false;
    }
    return true;
}

static const Test *read_guard(Trial *trial, const Snippet *guard)
{
    const Syntax *code = code_read_expression(trial->arena, guard);
    trial->scope = guard->scope;
    return code ? test_of(trial, code) : NULL;
}

bool guards_exclude(Arena *arena, const Snippet *a, const Snippet *b)
{
    if (snippet_is_empty(a) || snippet_is_empty(b))
        return false;
    Trial trial = {.arena = arena_new(arena)};
    Test both = {SYNTAX_AND};
    both.left = read_guard(&trial, a);
    both.right = read_guard(&trial, b);
    const bool exclusive = both.left && both.right && never_holds(&trial, &both);
    arena_destroy(trial.arena);
    return exclusive;
}
