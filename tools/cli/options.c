#include "tools/cli/options.h"

#include "base/doc_read.h"
#include "base/parallel.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

const Option common_options[] = {
    {"json", OPTION_FLAG, .help = "print one JSON object instead of text"},
    {"time-limit", OPTION_REAL, "SECONDS", "give up after this long", .most = INT32_MAX},
    {"work-limit", OPTION_REAL, "SECONDS", "the same in counted work, so every run stops alike",
     .most = INT32_MAX},
    {"memory-limit", OPTION_INTEGER, "MB", "give up before using more (default: most of the RAM)",
     .least = 1, .most = INT32_MAX},
    {"jobs", OPTION_INTEGER, "N", "how many cores to use", .letter = 'j', .least = 1,
     .most = PARALLEL_MAX_THREADS},
    {"seed", OPTION_INTEGER, "N", "the seed of all random choices", .fallback = "1",
     .most = INT64_MAX},
    {"encoding", OPTION_TEXT, "NAME", "of files that are not Unicode (default: a guess)"},
    {"help", OPTION_FLAG, .help = "show this help", .letter = 'h'},
    {"version", OPTION_FLAG, .help = "show the version"},
    {0},
};

static void add_table(Arena *arena, Options *options, const Option *table)
{
    for (; table && table->name; table++)
        VEC_PUSH(arena, options, table);
}

Options options_of(Arena *arena, const Command *command)
{
    Options options = {0};
    for (size_t i = 0; i < COMMAND_MAX_OPTION_TABLES; i++)
        add_table(arena, &options, command->options[i]);
    add_table(arena, &options, common_options);
    return options;
}

static const Option *find_option(Invocation *cli, const char *spelling)
{
    const Options options = options_of(cli->arena, cli->command);
    StringVec spellings = {0};
    for (size_t i = 0; i < options.count; i++) {
        const Option *option = options.items[i];
        const char letter[] = {'-', option->letter, '\0'};
        VEC_PUSH(cli->arena, &spellings, string_format(cli->arena, "--%s", option->name));
        if (string_equal(spelling, VEC_LAST(&spellings)) || string_equal(spelling, letter))
            return option;
    }
    diag_error(cli->diag, NOWHERE, "'%s' has no option '%s'", cli->command->name, spelling);
    diag_suggest(cli->diag, spelling, spellings.items, spellings.count);
    return NULL;
}

static bool is_number_in_range(const Option *option, const char *value)
{
    int64_t integer;
    double real;
    if (option->kind == OPTION_INTEGER)
        return string_to_integer(value, &integer) && integer >= option->least &&
               integer <= option->most;
    return string_to_real(value, &real) && real >= (double)option->least &&
           real <= (double)option->most;
}

static void check_value(Invocation *cli, const Option *option, const char *value)
{
    const bool is_number = option->kind == OPTION_INTEGER || option->kind == OPTION_REAL;
    if (is_number && !is_number_in_range(option, value))
        diag_error(cli->diag, NOWHERE, "--%s takes %s from %" PRId64 " to %" PRId64 ", not '%s'",
                   option->name, option->kind == OPTION_INTEGER ? "a whole number" : "a number",
                   option->least, option->most, value);
    if (!option->choices)
        return;
    const StringVec choices = string_split(cli->arena, option->choices, '|');
    if (string_vec_find(&choices, value) == NO_INDEX) {
        diag_error(cli->diag, NOWHERE, "--%s cannot be '%s'", option->name, value);
        diag_suggest(cli->diag, value, choices.items, choices.count);
    }
}

/* --name | --name=VALUE | --name VALUE | -n VALUE | -nVALUE. Returns how many words it took. */
static size_t parse_option(Invocation *cli, const char *word, const char *next_word)
{
    const size_t name_length = word[1] == '-' ? strcspn(word, "=") : 2;
    const char *attached =
        word[name_length] ? word + name_length + (word[name_length] == '=') : NULL;
    const Option *option = find_option(cli, string_slice(cli->arena, word, name_length));
    if (!option)
        return 1;
    const bool is_flag = option->kind == OPTION_FLAG;
    const char *value = is_flag ? "" : attached ? attached : next_word;
    if (is_flag && attached) {
        diag_error(cli->diag, NOWHERE, "--%s takes no value", option->name);
    } else if (!value) {
        diag_error(cli->diag, NOWHERE, "--%s needs a value: %s", option->name, option->placeholder);
    } else {
        check_value(cli, option, value);
        VEC_PUSH(cli->arena, &cli->settings, (OptionSetting){option, value});
    }
    return is_flag || attached ? 1 : 2;
}

static void check_operands(Invocation *cli)
{
    const Command *command = cli->command;
    if (cli->operands.count < command->least_operands)
        diag_error(cli->diag, NOWHERE, "'%s' needs %s", command->name, command->operands);
    else if (cli->operands.count > command->most_operands)
        diag_error(cli->diag, NOWHERE, "'%s' takes %s; what is '%s'?", command->name,
                   *command->operands ? command->operands : "only options",
                   cli->operands.items[command->most_operands]);
    else
        return;
    diag_hint(cli->diag, "for example: prestate %s", command->example);
}

bool options_parse(Invocation *cli, const StringVec *words)
{
    StringVec *rest = NULL; /* where words go after "--" */
    for (size_t at = 0; at < words->count;) {
        const char *word = words->items[at];
        if (!rest && cli->command->respell)
            word = cli->command->respell(cli->arena, word);
        if (!rest && string_equal(word, "--")) {
            rest = cli->command->takes_command ? &cli->program : &cli->operands;
            at++;
        } else if (!rest && word[0] == '-' && word[1] != '\0' && !isdigit((unsigned char)word[1])) {
            at += parse_option(cli, word, at + 1 < words->count ? words->items[at + 1] : NULL);
        } else {
            StringVec *destination = rest ? rest : &cli->operands;
            VEC_PUSH(cli->arena, destination, word);
            at++;
        }
    }
    cli->json = cli_given(cli, "json");
    if (cli->diag->error_count == 0 && !cli_given(cli, "help") && !cli_given(cli, "version"))
        check_operands(cli);
    return cli->diag->error_count == 0;
}

static const char *last_value(const Invocation *cli, const char *name)
{
    for (size_t i = cli->settings.count; i-- > 0;)
        if (string_equal(cli->settings.items[i].option->name, name))
            return cli->settings.items[i].value;
    return NULL;
}

bool cli_given(const Invocation *cli, const char *name)
{
    return last_value(cli, name) != NULL;
}

const char *cli_text(const Invocation *cli, const char *name)
{
    if (cli_given(cli, name))
        return last_value(cli, name);
    const Options options = options_of(cli->arena, cli->command);
    for (size_t i = 0; i < options.count; i++)
        if (string_equal(options.items[i]->name, name))
            return options.items[i]->fallback;
    assert(false && "the command has no such option");
    return NULL;
}

int64_t cli_integer(const Invocation *cli, const char *name)
{
    const char *text = cli_text(cli, name);
    int64_t number;
    return text && string_to_integer(text, &number) ? number : 0;
}

double cli_real(const Invocation *cli, const char *name)
{
    const char *text = cli_text(cli, name);
    double number;
    return text && string_to_real(text, &number) ? number : 0;
}

bool cli_duration(Invocation *cli, const char *name, double *seconds)
{
    static const double unit_seconds[] = {1, 0.001, 1, 60, 60, 3600};
    const char *text = cli_text(cli, name);
    const size_t digits = strspn(text, "0123456789.");
    const Index unit =
        words_find(WORDS("", "ms", "s", "m", "min", "h"), string_trim(cli->arena, text + digits));
    if (unit != NO_INDEX && string_to_real(string_slice(cli->arena, text, digits), seconds) &&
        *seconds > 0) {
        *seconds *= unit_seconds[unit];
        return true;
    }
    diag_error(cli->diag, NOWHERE, "--%s takes a duration, not '%s'", name, text);
    diag_hint(cli->diag, "for example: 500ms, 10s, 2min, 1h");
    return false;
}

StringVec cli_repeated(const Invocation *cli, const char *name)
{
    StringVec values = {0};
    for (size_t i = 0; i < cli->settings.count; i++)
        if (string_equal(cli->settings.items[i].option->name, name))
            VEC_PUSH(cli->arena, &values, cli->settings.items[i].value);
    return values;
}
