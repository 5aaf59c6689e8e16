/* Parentheses, stars and dollars are plain text, so `--search astar(lmcut())` needs no quotes. */
#include "base/command_line.h"

#include <string.h>

static const char BLANKS[] = " \t\r\n";

/* word = (plain | "\" any | "'" any* "'" | '"' (plain | "\" any)* '"')+
 * False if a quote stays open. */
static bool read_word(const char **at, Text *word)
{
    char quote = 0;
    for (; **at && (quote || !strchr(BLANKS, **at)); (*at)++) {
        const char c = **at;
        const char next = (*at)[1];
        if (c == '\\' && next && (!quote || (quote == '"' && strchr("\"\\$`", next))))
            text_add_char(word, *++*at);
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = (char)(quote ? 0 : c);
        else
            text_add_char(word, c);
    }
    return !quote;
}

static bool starts_shell_operator(const char *at)
{
    return strchr("|&;<>", *at) || string_starts_with(at, "2>");
}

StringVec command_line_split(Arena *arena, const char *command, Position at, Diagnostics *diag)
{
    StringVec words = {0};
    for (const char *rest = command; *(rest += strspn(rest, BLANKS));) {
        const bool needs_shell = starts_shell_operator(rest);
        Text word = text_new(arena);
        if (!read_word(&rest, &word)) {
            diag_error(diag, at, "a quote is not closed in the command: %s", command);
            return (StringVec){0};
        }
        if (needs_shell) {
            diag_error(diag, at, "the command is run without a shell, so '%s' has no meaning",
                       text_string(&word));
            diag_hint(diag, "put the command in a script, or quote the word to pass it on");
            return (StringVec){0};
        }
        VEC_PUSH(arena, &words, text_string(&word));
    }
    if (words.count == 0)
        diag_error(diag, at, "the command is empty");
    return words;
}

static void add_quoted(Text *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*word && !word[strspn(word, plain)]) {
        text_add(out, word);
        return;
    }
    text_add_char(out, '\'');
    for (; *word; word++)
        if (*word == '\'')
            text_add(out, "'\\''");
        else
            text_add_char(out, *word);
    text_add_char(out, '\'');
}

const char *command_line_join(Arena *arena, const StringVec *words)
{
    Text line = text_new(arena);
    for (size_t i = 0; i < words->count; i++) {
        text_add(&line, i > 0 ? " " : "");
        add_quoted(&line, words->items[i]);
    }
    return text_string(&line);
}

static const Placeholder *placeholder_at(const char *at, const Placeholder *placeholders,
                                         size_t count)
{
    for (size_t i = 0; i < count && *at == '{'; i++)
        if (string_starts_with(at + 1, placeholders[i].name) &&
            at[1 + strlen(placeholders[i].name)] == '}')
            return &placeholders[i];
    return NULL;
}

StringVec command_line_fill(Arena *arena, const StringVec *words, const Placeholder *placeholders,
                            size_t count)
{
    StringVec filled = {0};
    for (size_t i = 0; i < words->count; i++) {
        Text word = text_new(arena);
        for (const char *at = words->items[i]; *at;) {
            const Placeholder *found = placeholder_at(at, placeholders, count);
            if (found)
                text_add(&word, found->value);
            else
                text_add_char(&word, *at);
            at += found ? strlen(found->name) + strlen("{}") : 1;
        }
        VEC_PUSH(arena, &filled, text_string(&word));
    }
    return filled;
}
