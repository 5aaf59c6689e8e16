#include "tools/cli/help.h"

#include "tools/cli/options.h"

#include <string.h>

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

/* A term, then its description, wrapped in the right-hand column. */
static void add_row(Text *out, const char *term, const char *description)
{
    text_format(out, "  %s", term);
    size_t column = 2 + strlen(term);
    const StringVec words = string_split(out->arena, description, ' ');
    for (size_t i = 0; i < words.count; i++) {
        const size_t length = strlen(words.items[i]);
        if (i == 0 ? column + 2 > HELP_COLUMN : column + 1 + length > HELP_WIDTH) {
            text_add_char(out, '\n');
            column = 0;
        }
        const size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        text_repeat(out, ' ', gap);
        text_add(out, words.items[i]);
        column += gap + length;
    }
    text_add_char(out, '\n');
}

const char *help_option_term(Arena *arena, const Option *option)
{
    Text term = text_new(arena);
    if (option->letter)
        text_format(&term, "-%c, ", option->letter);
    text_format(&term, "--%s", option->name);
    if (option->placeholder)
        text_format(&term, " %s", option->placeholder);
    return text_string(&term);
}

const char *help_option_description(Arena *arena, const Option *option)
{
    Text description = text_new(arena);
    text_add(&description, option->help);
    if (option->choices) {
        const StringVec choices = string_split(arena, option->choices, '|');
        text_format(&description, ": %s", string_join(arena, &choices, ", "));
    }
    if (option->fallback)
        text_format(&description, " (default: %s)", option->fallback);
    return text_string(&description);
}

const char *help_usage(Arena *arena, const Command *command)
{
    return string_format(arena, "prestate %s %s%s[OPTION...]%s", command->name, command->operands,
                         *command->operands ? " " : "",
                         command->takes_command ? " [-- COMMAND...]" : "");
}

void help_for_command(Text *out, const Command *command)
{
    text_format(out, "Usage: %s\n\n%s.\n\nOptions:\n", help_usage(out->arena, command),
                command->summary);
    const Options options = options_of(out->arena, command);
    for (size_t i = 0; i < options.count; i++) {
        if (i > 0 && options.items[i] == common_options)
            text_add_char(out, '\n');
        add_row(out, help_option_term(out->arena, options.items[i]),
                help_option_description(out->arena, options.items[i]));
    }
    text_format(out, "\nExample:\n  prestate %s\n", command->example);
}

void help_for_program(Text *out, const Command *const *commands)
{
    text_add(out,
             "Usage: prestate COMMAND [ARGUMENT...]\n\n"
             "Model-based testing by planning: from a model of a system to unit tests for it.\n\n"
             "Commands:\n");
    for (const Command *const *command = commands; *command; command++)
        add_row(out, (*command)->name, (*command)->summary);
    text_add(out, "\nExit codes: 0 done, 1 a finding, 2 bad input, 3 gave up at a limit, "
                  "4 the environment failed.\n\n"
                  "Example:\n"
                  "  prestate init contracts > shop.yaml\n"
                  "  prestate generate shop.yaml --emit c -o tests\n\n"
                  "'prestate COMMAND --help' shows a command's options.\n");
}
