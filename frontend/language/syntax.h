/* An expression as it was written, before its names are resolved. It is a tree of its own because a
 * comprehension uses its variable before declaring it. */
#ifndef FRONTEND_LANGUAGE_SYNTAX_H
#define FRONTEND_LANGUAGE_SYNTAX_H

#include "frontend/language/lexer.h"
#include "frontend/model/expr.h"

typedef enum {
    SYNTAX_LITERAL,    /* token: a number or a string */
    SYNTAX_NAME,       /* token */
    SYNTAX_FIELD,      /* token, of the part */
    SYNTAX_CALL,       /* token, with the parts as arguments; s.index(x) is index(s, x) */
    SYNTAX_KEYWORD,    /* token = part, as an argument */
    SYNTAX_LIST,       /* of the parts */
    SYNTAX_RANGE,      /* part .. part */
    SYNTAX_OPERATOR,   /* op, on the parts; a slice's missing bound is NULL */
    SYNTAX_BITWISE,    /* token: & | ^ << >> on two parts, or ~ on one */
    SYNTAX_COMPARISON, /* op, on two parts; `not in` is OP_NOT of OP_IN */
    SYNTAX_AND,
    SYNTAX_OR,
    SYNTAX_IF,  /* parts: condition, then, else */
    SYNTAX_FOR, /* token: the variable; parts: source, filter or NULL, element or the next `for` */
} SyntaxKind;

typedef struct Syntax Syntax;

struct Syntax {
    SyntaxKind kind;
    ExprOperator op;
    const Token *token; /* the operator, or what is said above */
    Position position;  /* of its first token */
    bool is_method;     /* a call that was written after a dot */
    size_t height;
    VEC(const Syntax *) parts;
};

/* NULL after an error. */
const Syntax *parse_expression(Arena *arena, const Doc *scalar, Diagnostics *diag);

/* `=` also compares. This reads a SYNTAX_KEYWORD so, for a call that takes no such argument. */
const Syntax *keyword_as_comparison(Arena *arena, const Syntax *keyword, Diagnostics *diag);

#endif
