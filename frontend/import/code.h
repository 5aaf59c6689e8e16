/* Syntax trees of the expressions and simple statements that C, Java, JavaScript and OCL have. Text
 * that is more than that, or deeper or larger than the limits, has no tree. */
#ifndef FRONTEND_IMPORT_CODE_H
#define FRONTEND_IMPORT_CODE_H

#include "base/text.h"
#include "frontend/import/snippet.h"

enum { CODE_MAX_DEPTH = 60, CODE_MAX_NODES = 20000 };

typedef enum {
    CODE_INTEGER, /* number; is_real if it was written as 2.0 */
    CODE_FRACTION,
    CODE_TRUTH,  /* number */
    CODE_STRING, /* name */
    CODE_NULL,
    CODE_NAME,       /* name */
    CODE_QUALIFIED,  /* receiver::name, or #name */
    CODE_MEMBER,     /* receiver.name, or receiver->name */
    CODE_CALL,       /* name(iterators | operands), perhaps after a receiver */
    CODE_INDEX,      /* operands: a[b] */
    CODE_AT_PRE,     /* receiver@pre */
    CODE_COLLECTION, /* name{operands} */
    CODE_IF,         /* operands: condition, then, else */

    CODE_NOT,
    CODE_NEGATE,
    CODE_IMPLIES,
    CODE_OR,
    CODE_XOR,
    CODE_AND,
    CODE_EQUAL,
    CODE_NOT_EQUAL,
    CODE_LESS,
    CODE_GREATER_EQUAL,
    CODE_GREATER,
    CODE_LESS_EQUAL,
    CODE_ADD,
    CODE_SUBTRACT,
    CODE_MULTIPLY,
    CODE_DIVIDE, /* as the dialect does it */
    CODE_QUOTIENT,
    CODE_REMAINDER,

    /* Statements. Any expression is one too. */
    CODE_BLOCK,  /* operands */
    CODE_ASSIGN, /* operands: location, value. `x += 1` is spelt out */
    CODE_BRANCH, /* operands: condition, then, and perhaps else */
    CODE_RAISE,  /* name */
} CodeKind;

typedef struct Code Code;
typedef VEC(const Code *) Codes;

struct Code {
    CodeKind kind;
    const char *name;
    int64_t number;
    bool is_real, is_arrow;
    const Code *receiver;
    Codes operands;
    StringVec iterators;
    const char *start, *end; /* its text */
    uint32_t depth, size;
};

/* These return NULL for text that has no tree. An expression may stand in square brackets, or
 * between `return` and `;`. OCL's `let` is replaced by what it stands for. */
const Code *code_read_expression(Arena *arena, const Snippet *snippet);
const Code *code_read_statements(Arena *arena, const Snippet *snippet);

/* The names that text without a tree seems to assign to. */
StringVec code_assigned_names(Arena *arena, const Snippet *snippet);

/* As it was written, on one line. */
const char *code_text(Arena *arena, const Code *code);

static inline const Code *code_operand(const Code *code, size_t at)
{
    return code->operands.items[at];
}

/* `names` stand between spaces. The code may be NULL. */
bool code_is_name(const Code *code, const char *names);
bool code_is_call(const Code *code, const char *names, size_t operand_count);

#endif
