/* prestate init: writes a commented model to start from. */
#include "base/doc_read.h"
#include "base/embed.h"
#include "base/files.h"
#include "base/output.h"
#include "base/utf8.h"
#include "frontend/import/openapi/openapi.h"
#include "tools/commands/commands.h"

EMBED_FILE(contracts_starter, "tools/commands/starters/contracts.yaml");
EMBED_FILE(adt_starter, "tools/commands/starters/adt.yaml");
EMBED_FILE(machine_starter, "tools/commands/starters/machine.yaml");
EMBED_FILE(data_starter, "tools/commands/starters/data.yaml");
EMBED_FILE(open_starter, "tools/commands/starters/open.yaml");
EMBED_FILE(http_starter, "tools/commands/starters/http.yaml");
EMBED_FILE(concurrent_starter, "tools/commands/starters/concurrent.yaml");

static const char *const kinds[] = {"contracts", "adt",        "machine", "data", "open",
                                    "http",      "concurrent", "openapi", NULL};
static const char *const starters[] = {contracts_starter, adt_starter,  machine_starter,
                                       data_starter,      open_starter, http_starter,
                                       concurrent_starter};

/* Among the documents of an installed copy, or of the sources that the program was built in. */
static const char *find_schema(Arena *arena)
{
    enum { LEVELS = 4 };
    const char *folder = path_of_this_program(arena);
    for (int level = 0; folder && level < LEVELS; level++) {
        folder = path_folder(arena, folder);
        for (const char *const *documents = WORDS("share/doc/prestate/docs", "docs"); *documents;
             documents++) {
            const char *path =
                path_join(arena, path_join(arena, folder, *documents), "model.schema.json");
            if (path_is_file(path))
                return path;
        }
    }
    return NULL;
}

static bool write_new_file(Invocation *cli, const char *path, Text contents)
{
    if (!path_exists(path))
        return output_write(cli->arena, &(OutputFile){path, contents}, 1, cli->diag);
    diag_error(cli->diag, NOWHERE, "%s already exists", path);
    diag_hint(cli->diag, "name a new file, or remove that one first");
    return false;
}

static bool add_model(Invocation *cli, Index kind, Text *contents)
{
    const bool is_starter = kind < COUNT_OF(starters);
    if (cli->operands.count != (is_starter ? 1 : 2)) {
        diag_error(cli->diag, NOWHERE, "'init %s' %s", kinds[kind],
                   is_starter ? "reads no file" : "needs the file that describes the API");
        diag_hint(cli->diag, "for example: prestate init %s%s -o model.yaml", kinds[kind],
                  is_starter ? "" : " openapi.yaml");
        return false;
    }
    if (is_starter) {
        text_add(contents, starters[kind]);
        return true;
    }
    const Source *source = source_read(cli->arena, cli->operands.items[1], NOWHERE, cli->diag);
    return source && openapi_write_model(contents, source, cli->diag);
}

static ExitCode run(Invocation *cli)
{
    const Index chosen = doc_read_choice(cli->diag, doc_string(cli->arena, cli->operands.items[0]),
                                         "the kind of model", kinds, NO_INDEX);
    if (chosen == NO_INDEX)
        return cli_failed(cli);
    Text contents = text_new(cli->arena);
    const char *schema = find_schema(cli->arena);
    if (schema)
        text_format(&contents, "# yaml-language-server: $schema=%s\n",
                    utf8_without_controls(cli->arena, schema));
    const char *path = cli_text(cli, "output");
    if (!add_model(cli, chosen, &contents) || (path && !write_new_file(cli, path, contents)))
        return cli_failed(cli);
    if (cli->json) {
        Doc *result = cli_json_new(cli);
        doc_put_string(result, "file", path);
        doc_put_string(result, "text", text_string(&contents));
        cli_print_json(cli, result);
    } else if (path) {
        cli_print(cli, "wrote %s; next: prestate check %s\n", path, path);
    } else {
        cli_print_text(cli, &contents);
    }
    return EXIT_DONE;
}

static const Option options[] = {
    {"output", OPTION_TEXT, "FILE", "write to this new file, not to standard output", 'o'},
    {0},
};

const Command init_command = {
    "init",
    "contracts|adt|machine|data|open|http|concurrent|openapi [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "write a commented model to start from, or one for an OpenAPI file",
    .example = "init machine -o door.yaml",
    .options = {options},
    .run = run,
};
