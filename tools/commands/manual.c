/* prestate manual: the manual page, in roff, from the same tables as --help. */
#include "base/utf8.h"
#include "mtcore/planners/dialect.h"
#include "tools/cli/help.h"
#include "tools/cli/options.h"
#include "tools/commands/commands.h"

#include <ctype.h>

static const char opening[] =
    ".TH PRESTATE 1 \"\" \"prestate " PRESTATE_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\nprestate \\- model-based testing by planning\n"
    ".SH SYNOPSIS\n.B prestate\n.I COMMAND\n.RI [ ARGUMENT ...]\n"
    ".SH DESCRIPTION\n"
    "Prestate reads a model of a system, plans the shortest way into each state worth testing,\n"
    "and writes unit tests or runs them against the live system.\n"
    "It is also a PDDL planner, and tests other planners.\n"
    ".PP\nResults go to standard output, messages to standard error.\n"
    "The same input and seed give the same output, unless a time limit cuts the work short.\n"
    ".SH OPTIONS OF EVERY COMMAND\n";

static const char exits_and_environment[] =
    ".SH EXIT STATUS\n"
    ".TP\n0\nDone, and nothing wrong was found.\n"
    ".TP\n1\nA finding: a failed test, a broken invariant, an invalid plan, an impossible goal.\n"
    ".TP\n2\nBad usage, or bad or unsupported input.\n"
    ".TP\n3\nGave up at a limit; what was finished is still written.\n"
    ".TP\n4\nThe environment failed, or a self-check did.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B NO_COLOR\nIf it is set and not empty, messages have no colour.\n"
    ".TP\n.B TMPDIR\nWhere temporary folders go.\n";

static const char closing[] =
    ".SH SEE ALSO\n.BR dot (1).\n"
    "The example models are installed in\n.IR share/doc/prestate ,\n"
    "and the full manual in its folder\n.IR docs :\n"
    ".TP\nStart\ntutorial.md, installing.md\n"
    ".TP\nWrite a model\nmodel\\-language.md, open\\-systems.md, importing.md, checking.md\n"
    ".TP\nBind a system\nadapters.md, http.md, traces.md\n"
    ".TP\nRead the results\ncoverage.md, preambles.md, graphs.md\n"
    ".TP\nTest planners\n"
    "planning.md, pddl.md, optimality.md, campaigns.md, benchmarking.md, cluster.md\n"
    ".TP\nLook things up\ncombine.md, limits.md, performance.md, architecture.md\n";

/* One line of text, in which nothing is a request, and what is copied can be typed. */
static void add_line(Text *out, const char *font, const char *text)
{
    text_format(out, "\\&\\f%s", font);
    while (*text) {
        const uint32_t code = utf8_next(&text);
        if (code == '-')
            text_add(out, "\\-");
        else if (code == '\'')
            text_add(out, "\\(aq");
        else if (code == '\\')
            text_add(out, "\\e");
        else if (code == '~')
            text_add(out, "\\(ti");
        else if (code > 0x7F)
            text_format(out, "\\[u%04X]", code);
        else
            text_add_char(out, (char)code);
    }
    text_add(out, "\\fR\n");
}

static void add_options(Text *out, const Option *table)
{
    for (; table && table->name; table++) {
        text_add(out, ".TP\n");
        add_line(out, "B", help_option_term(out->arena, table));
        add_line(out, "R", help_option_description(out->arena, table));
    }
}

static void add_command(Text *out, const Command *command)
{
    text_add(out, ".SS\n");
    add_line(out, "B", help_usage(out->arena, command));
    add_line(out, "R",
             string_format(out->arena, "%c%s. For example:",
                           toupper((unsigned char)*command->summary), command->summary + 1));
    text_add(out, ".IP\n");
    add_line(out, "R", string_format(out->arena, "prestate %s", command->example));
    for (size_t i = 0; i < COMMAND_MAX_OPTION_TABLES; i++)
        add_options(out, command->options[i]);
}

static void add_planner_variable(Text *out, const Dialect *planner)
{
    text_add(out, ".TP\n");
    add_line(out, "B", planner->variable);
    add_line(out, "R",
             string_format(out->arena, "The path of the program for --planner %s.", planner->name));
}

static ExitCode run(Invocation *cli)
{
    Text page = text_new(cli->arena);
    text_add(&page, opening);
    add_options(&page, common_options);
    text_add(&page, ".SH COMMANDS\n");
    for (const Command *const *command = all_commands; *command; command++)
        add_command(&page, *command);
    text_add(&page, exits_and_environment);
    for (const Dialect *planner = dialects; planner->name; planner++)
        if (planner->variable)
            add_planner_variable(&page, planner);
    text_add(&page, closing);
    cli_print_document(cli, &page);
    return EXIT_DONE;
}

const Command manual_command = {
    "manual",   "", .summary = "print the manual page, in roff", .example = "manual | man -l -",
    .run = run,
};
