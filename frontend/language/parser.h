/* The one parser of expressions, by precedence climbing. A Language is a table of what may stand
 * before an operand and a table of what may follow one. A plain operator is just a row; a row with
 * a Form reads the rest of its construct itself.
 *
 * The first error moves the parser to the end of the tokens, where every form finishes at once and
 * says nothing more, so none has to check for failure. */
#ifndef FRONTEND_LANGUAGE_PARSER_H
#define FRONTEND_LANGUAGE_PARSER_H

#include "frontend/language/syntax.h"

typedef enum {
    BINDS_IF,
    BINDS_IMPLIES,
    BINDS_OR,
    BINDS_AND,
    BINDS_UNTIL,
    BINDS_NOT,
    BINDS_C_BIT_OR, /* C has these three looser than order */
    BINDS_C_BIT_AND,
    BINDS_EQUALITY,
    BINDS_COMPARISON,
    BINDS_RANGE,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN,
    BINDS_POSTFIX,
} Precedence;

typedef struct Parser Parser;

/* The node's token has been taken, and the operand before it, if any, is its first part. A form
 * after an operand may give NULL, to say that the expression ends before that token. */
typedef const Syntax *Form(Parser *parser, Syntax *node);

typedef struct {
    const char *spellings; /* between spaces, the usual one first; NULL ends a table */
    Precedence binds;
    SyntaxKind kind;
    ExprOperator op;
    Form *form;
} Construct;

typedef struct Language {
    const Lexicon *lexicon;
    const Construct *prefixes, *infixes;
    const struct Language *base; /* whose rows serve where these have none */
    const Syntax *(*atom)(Parser *parser);
    size_t most_depth, most_nodes;
} Language;

/* A language that has more to remember embeds this as a first member. */
struct Parser {
    Arena *arena;
    const Language *language;
    Diagnostics *diag; /* NULL to fail in silence */
    const Token *next, *end;
    size_t depth;
    bool failed;
};

Parser parser_new(Arena *arena, const Language *language, const Doc *scalar, Diagnostics *diag);

/* The tree, if all has been read without an error; else NULL. */
const Syntax *parser_finish(Parser *parser, const Syntax *whole);

/* An expression whose operators bind at least so tightly. parse_nested counts a level of depth,
 * and every cycle of a grammar must pass through it or through parser_descend. */
const Syntax *parse_operand(Parser *parser, Precedence least);
const Syntax *parse_nested(Parser *parser, Precedence least);
void parser_descend(Parser *parser);

/* The row for the next token as it follows an operand, or NULL. */
const Construct *parser_peek_infix(const Parser *parser);

const Token *parser_take(Parser *parser);
const Token *parser_accept(Parser *parser, const char *spellings);
void parser_expect(Parser *parser, const char *spelling);
void parser_expect_closing(Parser *parser, const Token *opening);
const Token *parser_expect_name(Parser *parser);
void parser_fail(Parser *parser, Position at, const char *message, const char *hint);
void parser_fail_expecting(Parser *parser, const char *wanted);

/* A node reaches from its token, or from the part that it wraps, to the last token taken. */
Syntax *parser_node(Parser *parser, SyntaxKind kind, const Token *token);
Syntax *parser_wrap(Parser *parser, SyntaxKind kind, ExprOperator op, const Syntax *first);
Syntax *parser_add(Parser *parser, Syntax *whole, const Syntax *part);
Syntax *parser_close(const Parser *parser, Syntax *whole);

/* syntax.c. The model language, and its forms that other languages use. */
#define MODEL_SIGNS "== != <> <= >= // && || .. << >> = < > + - * / % ! ( ) [ ] , : . & | ^ ~"
extern const Language model_language;
Form parse_comparison, parse_plus;
const Syntax *parse_generator(Parser *parser, const Syntax *element);

#endif
