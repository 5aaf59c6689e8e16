#include "tools/commands/combine_flags.h"

#include "base/hash.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { FRESH_SEEDS = 1000000 }; /* few enough to type again */

const char *combine_flags_respell(Arena *arena, const char *word)
{
    static const struct {
        char letter;
        const char *alone, *with_value;
    } flags[] = {
        {'o', NULL, "--strength"},          {'e', NULL, "--rows"},
        {'d', NULL, "--value-separator"},   {'a', NULL, "--alias-separator"},
        {'n', NULL, "--negative-prefix"},   {'c', "--case-sensitive", NULL},
        {'r', "--randomize", "--seed"},     {'s', "--statistics", NULL},
        {'f', "--layout=text", "--layout"},
    };
    if (word[0] != '/' && word[0] != '-')
        return word;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (tolower((unsigned char)word[1]) != flags[i].letter)
            continue;
        if (word[2] == '\0' && flags[i].alone)
            return flags[i].alone;
        if (word[2] == ':' && flags[i].with_value)
            return string_format(arena, "%s=%s", flags[i].with_value, word + 3);
    }
    return word;
}

static char read_character(Invocation *cli, const char *option)
{
    const char *text = cli_text(cli, option);
    if (string_equal(text, "space"))
        return ' ';
    if (string_equal(text, "tab"))
        return '\t';
    if (strlen(text) != 1)
        diag_error(cli->diag, NOWHERE, "--%s takes one ASCII character, 'space' or 'tab', not '%s'",
                   option, text);
    return text[0];
}

bool combine_flags_read(Invocation *cli, PictDialect *dialect)
{
    static const char *const clashes[][2] = {
        {"all-values", "strength"}, {"all-values", "rows"}, {"measure", "rows"},
        {"measure", "baseline"},    {"randomize", "seed"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (cli_given(cli, clashes[i][0]) && cli_given(cli, clashes[i][1]))
            diag_error(cli->diag, NOWHERE, "--%s does not go with --%s", clashes[i][0],
                       clashes[i][1]);
    if (cli_given(cli, "baseline") && !cli_given(cli, "all-values"))
        diag_error(cli->diag, NOWHERE, "--baseline needs --all-values");
    dialect->value_separator = read_character(cli, "value-separator");
    dialect->alias_separator = read_character(cli, "alias-separator");
    dialect->negative_prefix = read_character(cli, "negative-prefix");
    dialect->case_sensitive = cli_given(cli, "case-sensitive");
    return cli->diag->error_count == 0;
}

uint64_t combine_flags_seed(Invocation *cli)
{
    if (!cli_given(cli, "randomize"))
        return cli->seed;
    const double now = clock_seconds();
    const uint64_t seed = hash_bytes(&now, sizeof now) % FRESH_SEEDS;
    diag_note(cli->diag, NOWHERE, "Used seed: %" PRIu64, seed);
    return seed;
}
