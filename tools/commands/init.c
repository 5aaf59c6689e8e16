/* prestate init: writes a commented model to start from. */
#include "base/doc_read.h"
#include "base/files.h"
#include "base/output.h"
#include "base/utf8.h"
#include "frontend/import/openapi/openapi.h"
#include "tools/commands/commands.h"

static const char contracts[] =
    "# Visual contracts: the state is a graph of objects, and each operation rewrites a part of "
    "it.\n"
    "# Try: prestate check FILE, then prestate generate FILE\n"
    "model: library\n"
    "\n"
    "types:\n"
    "  Title: [Emma, Ulysses]   # a few telling values are enough\n"
    "  Name: [ann, bob]\n"
    "\n"
    "classes:\n"
    "  Book:\n"
    "    max: 2                 # how many may exist at once\n"
    "    attributes: {title: Title}\n"
    "  Member:\n"
    "    max: 2\n"
    "    attributes: {name: Name}\n"
    "    links: {loans: many Book}\n"
    "\n"
    "operations:\n"
    "  addBook:\n"
    "    params: {title: Title}\n"
    "    forbid:                # refused if one of these patterns is found\n"
    "      already-there:\n"
    "        other:Book: {title: title}\n"
    "    post:                  # name:Class creates an object\n"
    "      b:Book: {title: title}\n"
    "\n"
    "  join:\n"
    "    params: {name: Name}\n"
    "    forbid:\n"
    "      name-taken:\n"
    "        other:Member: {name: name}\n"
    "    post:\n"
    "      m:Member: {name: name}\n"
    "\n"
    "  lend:\n"
    "    params: {name: Name, title: Title}\n"
    "    pre:                   # the objects that must be there\n"
    "      m:Member: {name: name}\n"
    "      b:Book: {title: title}\n"
    "    forbid:\n"
    "      on-loan:\n"
    "        requires: any(b in anyone.loans for anyone in Member)\n"
    "    post:                  # a bare name changes an object; a 'many' link is added to\n"
    "      m: {loans: b}\n"
    "    returns: len(m.loans) + 1   # expressions read the state before the call\n"
    "\n"
    "  giveBack:\n"
    "    params: {title: Title}\n"
    "    pre:\n"
    "      m:Member: {loans: b}\n"
    "      b:Book: {title: title}\n"
    "    unlink:\n"
    "      m: {loans: b}\n"
    "\n"
    "invariants:                # must hold in every state that can be reached\n"
    "  one-borrower: all(sum(1 for m in Member if b in m.loans) <= 1 for b in Book)\n"
    "\n"
    "goals:                     # states that the tests should reach\n"
    "  keen-reader: any(len(m.loans) == 2 for m in Member)\n";

static const char adt[] =
    "# An abstract data type: variables say what can be observed, operations how that changes.\n"
    "# Try: prestate check FILE, then prestate generate FILE\n"
    "model: stack\n"
    "\n"
    "types:\n"
    "  Item: [a, b]             # a few telling values are enough\n"
    "\n"
    "functions:                 # constants and calculations\n"
    "  capacity: 3\n"
    "\n"
    "variables:\n"
    "  items: {type: {seq: Item, max: 3}, initial: []}\n"
    "\n"
    "operations:\n"
    "  push:\n"
    "    params: {item: Item}\n"
    "    requires: len(items) < capacity   # else the call is refused\n"
    "    ensures:               # new values; what is not named stays\n"
    "      items: items + list(item)\n"
    "\n"
    "  pop:\n"
    "    cases:                 # the first that is enabled is taken\n"
    "      empty:\n"
    "        requires: len(items) == 0\n"
    "        error: EMPTY       # refused, with this code\n"
    "      top:\n"
    "        ensures:\n"
    "          items: items[:-1]\n"
    "        returns: items[-1] # expressions read the state before the call\n"
    "\n"
    "invariants:                # must hold in every state that can be reached\n"
    "  within-capacity: len(items) <= capacity\n"
    "\n"
    "goals:                     # states that the tests should reach\n"
    "  full-and-mixed: len(items) == capacity and a in items and b in items\n";

static const char machine[] =
    "# A state machine: its events are the operations that a test may call.\n"
    "# Try: prestate check FILE, then prestate generate FILE\n"
    "model: turnstile\n"
    "\n"
    "otherwise: ignore          # an event without a transition does nothing; or: refuse\n"
    "\n"
    "variables:\n"
    "  credit: {type: 0..3, initial: 0}\n"
    "\n"
    "operations:\n"
    "  coin: {params: {value: [1, 2]}}\n"
    "  push: {}\n"
    "  fault: {}\n"
    "  repair: {}\n"
    "\n"
    "machine:\n"
    "  initial: Working\n"
    "  states:\n"
    "    Working:               # states nest\n"
    "      initial: Locked\n"
    "      states:\n"
    "        Locked:\n"
    "          entry: {credit: 0}\n"
    "        Unlocked: {}\n"
    "    Broken: {}\n"
    "  transitions:\n"
    "    pay-part:              # without 'to', nothing is left or entered\n"
    "      from: Locked\n"
    "      event: coin\n"
    "      when: credit + value < 2\n"
    "      ensures: {credit: credit + value}\n"
    "    pay-rest:\n"
    "      from: Locked\n"
    "      event: coin\n"
    "      when: credit + value >= 2\n"
    "      ensures: {credit: credit + value}\n"
    "      to: Unlocked\n"
    "    pass: {from: Unlocked, event: push, to: Locked}\n"
    "    break: {from: Working, event: fault, to: Broken}   # from any state inside Working\n"
    "    mend: {from: Broken, event: repair, to: Working}\n"
    "\n"
    "invariants:                # a state's name is true while it is active\n"
    "  paid-for: not Unlocked or credit >= 2\n"
    "\n"
    "goals:                     # states that the tests should reach\n"
    "  broken-when-overpaid: Broken and credit == 3\n";

static const char *const notations[] = {"contracts", "adt", "machine", "openapi", NULL};
static const char *const starters[] = {contracts, adt, machine};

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

static bool add_model(Invocation *cli, Index notation, Text *contents)
{
    const bool is_starter = notation < COUNT_OF(starters);
    if (cli->operands.count != (is_starter ? 1 : 2)) {
        diag_error(cli->diag, NOWHERE, "'init %s' %s", notations[notation],
                   is_starter ? "reads no file" : "needs the file that describes the API");
        diag_hint(cli->diag, "for example: prestate init %s%s -o model.yaml", notations[notation],
                  is_starter ? "" : " openapi.yaml");
        return false;
    }
    if (is_starter) {
        text_add(contents, starters[notation]);
        return true;
    }
    const Source *source = source_read(cli->arena, cli->operands.items[1], NOWHERE, cli->diag);
    return source && openapi_write_model(contents, source, cli->diag);
}

static ExitCode run(Invocation *cli)
{
    const Index chosen = doc_read_choice(cli->diag, doc_string(cli->arena, cli->operands.items[0]),
                                         "the notation", notations, NO_INDEX);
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
    "contracts|adt|machine|openapi [FILE]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "write a commented model to start from, or one for an OpenAPI file",
    .example = "init machine -o door.yaml",
    .options = {options},
    .run = run,
};
