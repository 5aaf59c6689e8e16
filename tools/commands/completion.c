/* prestate completion: a completion script for bash, from the same tables as --help. Wherever it
 * offers nothing, bash completes file names. */
#include "tools/cli/options.h"
#include "tools/commands/commands.h"

#include <ctype.h>
#include <string.h>

/* Bash cuts "--emit=c" into three words, so the option may be two words back. */
static const char opening[] =
    "# Completion for prestate; written by 'prestate completion'.\n"
    "_prestate() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "    local options='' offered=''\n"
    "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    [[ $word == = ]] && word=''\n"
    "    COMPREPLY=()\n"
    "    [[ \" ${COMP_WORDS[*]:1:COMP_CWORD - 1} \" == *' -- '* ]] && return\n"
    "    case ${COMP_WORDS[1]} in\n";

static const char closing[] = "    [[ $word == -* && -n $options ]] && offered=$options\n"
                              "    mapfile -t COMPREPLY < <(compgen -W \"$offered\" -- \"$word\")\n"
                              "}\n"
                              "complete -o default -o bashdefault -F _prestate prestate\n";

static const char *spaced(Arena *arena, const char *choices)
{
    const StringVec words =
        string_split(arena, string_slice(arena, choices, strcspn(choices, " ")), '|');
    return string_join(arena, &words, " ");
}

static void add_command(Text *out, const Command *command)
{
    const Options options = options_of(out->arena, command);
    text_format(out, "    %s)\n        options='", command->name);
    for (size_t i = 0; i < options.count; i++)
        text_format(out, "%s--%s", i > 0 ? " " : "", options.items[i]->name);
    text_add(out, "'\n");
    if (islower((unsigned char)*command->operands)) /* words to choose from, not placeholders */
        text_format(out, "        ((COMP_CWORD == 2)) && offered='%s'\n",
                    spaced(out->arena, command->operands));
    for (size_t i = 0; i < options.count; i++)
        if (options.items[i]->choices)
            text_format(out, "        [[ $option == --%s ]] && offered='%s'\n",
                        options.items[i]->name, spaced(out->arena, options.items[i]->choices));
    text_add(out, "        ;;\n");
}

static ExitCode run(Invocation *cli)
{
    Text script = text_new(cli->arena);
    StringVec names = {0};
    text_add(&script, opening);
    for (const Command *const *command = all_commands; *command; command++) {
        add_command(&script, *command);
        VEC_PUSH(cli->arena, &names, (*command)->name);
    }
    text_format(&script, "    esac\n    ((COMP_CWORD == 1)) && offered='%s --help --version'\n",
                string_join(cli->arena, &names, " "));
    text_add(&script, closing);
    cli_print_document(cli, &script);
    return EXIT_DONE;
}

const Command completion_command = {
    "completion",
    "",
    .summary = "print a completion script for bash",
    .example = "completion > ~/.local/share/bash-completion/completions/prestate",
    .run = run,
};
