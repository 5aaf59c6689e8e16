/* Names and comments in the model's own words, for the predicates that the compiler makes up. */
#include "frontend/export/pddl/emit/emitter.h"

#include "base/utf8.h"

#include <string.h>

enum { LONGEST_COMMENT = 160 };

static const Expr *origin_of(const Node *node)
{
    while (!node->origin &&
           (node->kind == NODE_DEFINED || node->kind == NODE_FIT || node->kind == NODE_NOT))
        node = node_operand(node, 0);
    return node->origin;
}

/* A slug would drop the signs, which are what tells `a < b` from `a + b`. */
static const char *with_signs_as_words(Arena *arena, const char *expression)
{
    static const char *const words[][2] = {
        {"==", "is"},   {"!=", "is not"}, {"<=", "at most"}, {">=", "at least"},
        {"<", "below"}, {">", "above"},   {"+", "plus"},     {"- ", "minus"},
        {"*", "times"}, {"//", "div"},    {"%", "mod"},
    };
    Text text = text_new(arena);
    while (*expression) {
        size_t i = 0;
        while (i < COUNT_OF(words) && !string_starts_with(expression, words[i][0]))
            i++;
        if (i < COUNT_OF(words))
            text_format(&text, " %s ", words[i][1]);
        else
            text_add_char(&text, *expression);
        expression += i < COUNT_OF(words) ? strlen(words[i][0]) : 1;
    }
    return text_string(&text);
}

static bool is_about_bounds(const Node *node)
{
    return node->kind == NODE_DEFINED && node_operand(node, 0)->kind == NODE_FIT;
}

const char *label_name(const Emitter *emitter, const Node *node)
{
    const Expr *origin = origin_of(node);
    if (node->name)
        return node->name;
    if (origin) {
        const char *words = with_signs_as_words(
            emitter->arena, expr_string(emitter->arena, emitter->logic->model, origin));
        return is_about_bounds(node) ? string_format(emitter->arena, "%s in bounds", words) : words;
    }
    if (node->kind == NODE_APPLY && node->apply->kind == EXPR_OPERATOR)
        return with_signs_as_words(
            emitter->arena,
            string_format(emitter->arena, "%s ", operator_spelling(node->apply->op)));
    if (node->kind == NODE_EXISTS)
        return string_format(emitter->arena, "there is %s", node_operand(node, EXISTS_LOCAL)->name);
    return node_is_condition(node) ? "condition" : "computed";
}

const char *label_comment(const Emitter *emitter, const Node *node)
{
    const Expr *origin = origin_of(node);
    if (!origin)
        return NULL;
    const char *text = expr_string(emitter->arena, emitter->logic->model, origin);
    const char *end = text;
    for (size_t i = 0; *end && i < LONGEST_COMMENT; i++)
        utf8_next(&end);
    return string_format(emitter->arena, "%.*s%s%s", (int)(end - text), text, *end ? " ..." : "",
                         is_about_bounds(node) ? " is within its type" : "");
}
