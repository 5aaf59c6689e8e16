/* Trees as text. The parser's own table gives the spellings, and says where parentheses go. */
#include "frontend/language/parser.h"

#include "frontend/model/value.h"

#include <string.h>

static const Construct *row_of(const Syntax *syntax)
{
    const bool has_op = syntax->kind == SYNTAX_OPERATOR || syntax->kind == SYNTAX_COMPARISON;
    const Construct *row =
        syntax->parts.count > 1 ? model_language.infixes : model_language.prefixes;
    while (row->spellings && (row->kind != syntax->kind || (has_op && row->op != syntax->op)))
        row++;
    return row->spellings && row->binds < BINDS_POSTFIX && syntax->parts.count > 0 ? row : NULL;
}

static void print(Text *out, const char *before, const Syntax *syntax, Precedence least);

static void print_token(Text *out, const char *before, const Token *token)
{
    text_add(out, before);
    if (token->kind != TOKEN_STRING) {
        const bool is_name = token->kind == TOKEN_QUOTED_NAME;
        text_add(out, is_name ? name_in_expression(out->arena, token->text) : token->text);
        return;
    }
    text_add_char(out, '\'');
    for (const char *at = token->text; *at; at++) {
        if (*at == '\n')
            text_add(out, "\\n");
        else
            text_format(out, "%s%c", *at == '\'' || *at == '\\' ? "\\" : "", *at);
    }
    text_add_char(out, '\'');
}

static void print_items(Text *out, const Syntax *whole, const char *brackets)
{
    text_add_char(out, brackets[0]);
    for (size_t i = whole->is_method; i < whole->parts.count; i++)
        print(out, i > whole->is_method ? ", " : "", syntax_part(whole, i), BINDS_IF);
    text_add_char(out, brackets[1]);
}

static void print_generator(Text *out, const Syntax *loop)
{
    const Syntax *element = loop;
    while (element->kind == SYNTAX_FOR)
        element = syntax_part(element, FOLD_ELEMENT);
    print(out, "", element, BINDS_OR);
    for (; loop != element; loop = syntax_part(loop, FOLD_ELEMENT)) {
        print_token(out, " for ", loop->token);
        print(out, " in ", syntax_part(loop, FOLD_SOURCE), BINDS_OR);
        if (syntax_part(loop, FOLD_FILTER))
            print(out, " if ", syntax_part(loop, FOLD_FILTER), BINDS_OR);
    }
}

static void print_operator(Text *out, const Syntax *syntax, const Construct *row)
{
    const char *sign = string_slice(out->arena, row->spellings, strcspn(row->spellings, " "));
    if (syntax->kind == SYNTAX_IF) {
        print(out, "", syntax_part(syntax, IF_THEN), BINDS_OR);
        print(out, " if ", syntax_part(syntax, IF_CONDITION), BINDS_OR);
        print(out, " else ", syntax_part(syntax, IF_ELSE), BINDS_IF);
    } else if (syntax->parts.count == 1) {
        text_add(out, sign);
        print(out, row->binds == BINDS_NOT ? " " : "", syntax_part(syntax, 0),
              row->binds == BINDS_NOT ? BINDS_SUM : BINDS_POSTFIX);
    } else {
        print(out, "", syntax_part(syntax, 0), row->binds + (syntax->kind == SYNTAX_COMPARISON));
        for (size_t i = 1; i < syntax->parts.count; i++)
            print(out, string_format(out->arena, " %s ", sign), syntax_part(syntax, i),
                  row->binds + 1);
    }
}

static void print_subscript(Text *out, const Syntax *item)
{
    print(out, "", syntax_part(item, 0), BINDS_POSTFIX);
    for (size_t i = 1; i < item->parts.count; i++) {
        text_add_char(out, i == 1 ? '[' : ':');
        if (syntax_part(item, i))
            print(out, "", syntax_part(item, i), BINDS_IF);
    }
    text_add_char(out, ']');
}

static void print(Text *out, const char *before, const Syntax *syntax, Precedence least)
{
    const Construct *row = row_of(syntax);
    const bool follows_part = syntax->kind == SYNTAX_FIELD || syntax->is_method;
    text_add(out, before);
    if (row) {
        text_add(out, row->binds < least ? "(" : "");
        print_operator(out, syntax, row);
        text_add(out, row->binds < least ? ")" : "");
    } else if (syntax->kind == SYNTAX_FOR) {
        print_generator(out, syntax);
    } else if (syntax->kind == SYNTAX_LIST) {
        print_items(out, syntax, "[]");
    } else if (syntax->kind == SYNTAX_OPERATOR) {
        print_subscript(out, syntax);
    } else {
        if (follows_part)
            print(out, "", syntax_part(syntax, 0), BINDS_POSTFIX);
        print_token(out, follows_part ? "." : "", syntax->token);
        if (syntax->kind == SYNTAX_CALL)
            print_items(out, syntax, "()");
    }
}

const char *syntax_string(Arena *arena, const Syntax *syntax)
{
    Text out = text_new(arena);
    print(&out, "", syntax, BINDS_IF);
    return text_string(&out);
}
