/* An expression as it was written, before its names are resolved. One tree serves all languages;
 * each has its own kinds beside the common ones. parser.h says how text becomes a tree. */
#ifndef FRONTEND_LANGUAGE_SYNTAX_H
#define FRONTEND_LANGUAGE_SYNTAX_H

#include "frontend/language/lexer.h"
#include "frontend/model/expr.h"

typedef enum {
    SYNTAX_LITERAL,    /* token: a number or a string */
    SYNTAX_NAME,       /* token; in a campaign, with the parts as arguments */
    SYNTAX_FIELD,      /* token, of the part */
    SYNTAX_CALL,       /* token, with the parts as arguments; s.index(x) is index(s, x) */
    SYNTAX_KEYWORD,    /* token = part, as an argument or a member of an object */
    SYNTAX_LIST,       /* of the parts */
    SYNTAX_RANGE,      /* part .. part */
    SYNTAX_OPERATOR,   /* op, on the parts; a slice's missing bound is NULL */
    SYNTAX_COMPARISON, /* op, on two parts; `not in` is OP_NOT of OP_IN */
    SYNTAX_AND,
    SYNTAX_OR,
    SYNTAX_IF,  /* parts: condition, then, else */
    SYNTAX_FOR, /* token: the variable; parts: source, filter or NULL, element or the next `for` */

    /* Not in models. */
    SYNTAX_NUMBER, /* number; its token is a TOKEN_REAL if it was written as 2.0 */
    SYNTAX_IMPLIES,

    /* Of imported code. Any expression is a statement too. */
    SYNTAX_TRUTH, /* number */
    SYNTAX_NULL,
    SYNTAX_XOR,
    SYNTAX_QUALIFIED, /* part::token, or #token */
    SYNTAX_AT_PRE,    /* part@pre */
    SYNTAX_OBJECT,    /* of keywords */
    SYNTAX_BLOCK,     /* or `var x;`, with that variable */
    SYNTAX_ASSIGN,    /* parts: location, value. `x += 1` is spelt out */
    SYNTAX_BRANCH,    /* parts: condition, then, and perhaps else */
    SYNTAX_RAISE,     /* token */

    /* Of campaigns: a pattern like a call, then statements about time, then quantifiers. */
    SYNTAX_STEPS,
    SYNTAX_BEFORE,
    SYNTAX_AFTER,
    SYNTAX_UNTIL,
    SYNTAX_ALWAYS,
    SYNTAX_EVENTUALLY,
    SYNTAX_NEXT,
    SYNTAX_INITIALLY,
    SYNTAX_FINALLY,
    SYNTAX_FOR_EACH, /* parts: a type, a range or steps; what must hold */
    SYNTAX_THERE_IS, /* the same, but the second part is optional */
    SYNTAX_COUNT,    /* likewise */
} SyntaxKind;

typedef struct Syntax Syntax;
typedef VEC(const Syntax *) Syntaxes;

struct Syntax {
    SyntaxKind kind;
    ExprOperator op;    /* OP_COUNT for a kind that has none */
    const Token *token; /* the operator, or what is said above */
    Position position;  /* of its first token */
    Syntaxes parts;
    bool is_method; /* a call that was written after its first part */
    bool is_arrow;  /* a call or a field that was written after OCL's -> */
    int64_t number;
    StringVec variables;     /* that an OCL iterator or a campaign's quantifier binds */
    const char *start, *end; /* its text */
    size_t height, size;
};

static inline const Syntax *syntax_part(const Syntax *syntax, size_t at)
{
    return syntax->parts.items[at];
}

/* As it was written, on one line. */
static inline const char *syntax_text(Arena *arena, const Syntax *syntax)
{
    return words_of(arena, syntax->start, (size_t)(syntax->end - syntax->start));
}

/* Reads an expression of the model language; NULL after an error. A scalar that an importer made
 * brings its tree with it. */
const Syntax *parse_expression(Arena *arena, const Doc *scalar, Diagnostics *diag);

/* `=` also compares. This reads a SYNTAX_KEYWORD so, for a call that takes no such argument. */
const Syntax *keyword_as_comparison(Arena *arena, const Syntax *keyword, Diagnostics *diag);

/* A tree of the model language as text that reads as the same tree. */
const char *syntax_string(Arena *arena, const Syntax *syntax);

#endif
