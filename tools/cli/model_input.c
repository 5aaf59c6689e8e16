#include "tools/cli/model_input.h"

const Option model_options[] = {
    {"max", OPTION_REPEATED, "NAME=N", "allow N objects of a class, or N items in a collection"},
    {"range", OPTION_REPEATED, "NAME=LO..HI",
     "bound a type, a variable, an attribute or a parameter anew"},
    {"unbounded", OPTION_FLAG, NULL, "give the integers of an imported model no default bounds"},
    {"timed", OPTION_FLAG, NULL,
     "let the time events and delayed sends of an imported model happen by themselves"},
    {"skip", OPTION_REPEATED, "OPERATION", "leave an operation out of the model"},
    {"machine", OPTION_TEXT, "NAME", "pick one of the file's state machines"},
    {"dialect", OPTION_TEXT, "NAME", "read SCXML as the standard says, or as SCION runs it",
     .fallback = "w3c", .choices = "w3c|scion"},
    {"start", OPTION_TEXT, "INSTANCE", "the file with the start graph of Henshin rules"},
    {"metamodel", OPTION_REPEATED, "ECORE", "a metamodel that Henshin rules name only by its URI"},
    {0},
};

const ModelFile *cli_model_file(Invocation *cli, const char *path)
{
    const LoadOptions options = {
        .maxima = cli_repeated(cli, "max"),
        .ranges = cli_repeated(cli, "range"),
        .skipped = cli_repeated(cli, "skip"),
        .is_unbounded = cli_given(cli, "unbounded"),
        .is_timed = cli_given(cli, "timed"),
        .machine = cli_text(cli, "machine"),
        .dialect = cli_text(cli, "dialect"),
        .start = cli_text(cli, "start"),
        .metamodels = cli_repeated(cli, "metamodel"),
    };
    const Source *source = source_read(cli->arena, path, NOWHERE, cli->diag);
    return source ? model_file_read(cli->arena, source, &options, cli->diag) : NULL;
}

const Model *cli_model(Invocation *cli, const char *path)
{
    const ModelFile *file = cli_model_file(cli, path);
    if (!file)
        return NULL;
    if (file->models.count == 1)
        return file->models.items[0];
    StringVec names = {0};
    for (size_t i = 0; i < file->models.count; i++)
        VEC_PUSH(cli->arena, &names, file->models.items[i]->name);
    diag_error(cli->diag, NOWHERE, "%s has %zu machines, and '%s' works on one", path, names.count,
               cli->command->name);
    diag_hint(cli->diag, "pick one with --machine: %s", string_join(cli->arena, &names, ", "));
    return NULL;
}

void cli_note_unbounded(Invocation *cli, const char *target)
{
    diag_note(cli->diag, NOWHERE,
              "the default bounds rule out %s, so the integers are left unbounded", target);
    diag_hint(cli->diag, "other commands do the same with --unbounded");
}
