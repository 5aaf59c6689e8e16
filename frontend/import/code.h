/* Reads the expressions and simple statements that C, Java, JavaScript and OCL have. Text that is
 * more than that, or deeper or larger than the limits, has no tree. */
#ifndef FRONTEND_IMPORT_CODE_H
#define FRONTEND_IMPORT_CODE_H

#include "frontend/import/snippet.h"
#include "frontend/language/syntax.h"

enum { CODE_MAX_DEPTH = 60, CODE_MAX_NODES = 20000 };

/* Their lines and columns count from the start of the text. */
Tokens code_tokens(Arena *arena, const char *text, SnippetDialect dialect);

/* These return NULL for text that has no tree. An expression may stand in square brackets,
 * unless those make an array, or between `return` and `;`. OCL's `let` is replaced by what it
 * stands for. */
const Syntax *code_read_expression(Arena *arena, const Snippet *snippet);
const Syntax *code_read_statements(Arena *arena, const Snippet *snippet);

/* The statement that gives the location that value. */
const Syntax *code_read_assignment(Arena *arena, const char *location, const Snippet *value);

/* Whether one of the names occurs in it, also as a member or a function. */
bool code_mentions(const Syntax *code, const char *names);

/* The names that text without a tree seems to assign to. */
StringVec code_assigned_names(Arena *arena, const Snippet *snippet);

/* A name, a string's value, or the name of a member or a function. */
static inline const char *code_name(const Syntax *code)
{
    return code->token->text;
}

static inline bool code_is_string(const Syntax *code)
{
    return code->kind == SYNTAX_LITERAL && code->token->kind == TOKEN_STRING;
}

static inline bool code_is_logical(const Syntax *code)
{
    return code->kind == SYNTAX_AND || code->kind == SYNTAX_OR || code->kind == SYNTAX_XOR ||
           code->kind == SYNTAX_IMPLIES;
}

static inline bool code_is_length(const Syntax *code)
{
    return code->kind == SYNTAX_FIELD && string_equal(code_name(code), "length");
}

/* A name that stands in no text. */
const Syntax *code_of_name(Arena *arena, const char *name);

/* What stands before the dot of a member or a call, or NULL; and a call's other parts. */
const Syntax *code_receiver(const Syntax *code);

static inline const Syntax *code_argument(const Syntax *call, size_t at)
{
    return syntax_part(call, at + call->is_method);
}

/* `names` stand between spaces. The code may be NULL. */
bool code_is_name(const Syntax *code, const char *names);
bool code_is_call(const Syntax *code, const char *names, size_t argument_count);

#endif
