/* prestate compile: writes a model in another language. */
#include "base/doc_yaml.h"
#include "base/files.h"
#include "base/generated.h"
#include "frontend/export/groove/groove.h"
#include "pddl/print.h"
#include "tools/cli/model_input.h"
#include "tools/cli/target_input.h"
#include "tools/cli/task_input.h"
#include "tools/commands/commands.h"

static const Option options[] = {
    {"output", OPTION_TEXT, "DIR", "the folder to write to", .letter = 'o'},
    {"force", OPTION_FLAG, .help = "overwrite files there that were edited, or are not ours"},
    {"to", OPTION_TEXT, "FORMAT", "what to write", .fallback = "pddl",
     .choices = "pddl|yaml|groove"},
    {0},
};

static Text *add_file(Invocation *cli, OutputFiles *files, const char *name)
{
    VEC_PUSH(
        cli->arena, files,
        (OutputFile){path_join(cli->arena, cli_text(cli, "output"), name), text_new(cli->arena)});
    return &VEC_LAST(files).contents;
}

static bool to_pddl(Invocation *cli, const Model *model, OutputFiles *files)
{
    Goal goal;
    const bool has_target = cli_has_target(cli);
    if (has_target && !cli_target(cli, model, &goal))
        return false;
    const Compiled *compiled = cli_compile(cli, model, has_target ? &goal : NULL);
    if (!compiled)
        return false;
    pddl_print_domain(add_file(cli, files, "domain.pddl"), compiled->task);
    if (has_target)
        pddl_print_problem(add_file(cli, files, "problem.pddl"), compiled->task);
    return true;
}

static const char *grammar_folder(Invocation *cli)
{
    return path_join(cli->arena, cli_text(cli, "output"), "model.gps");
}

static bool to_groove(Invocation *cli, const Model *model, OutputFiles *files)
{
    Goal goal = {GOAL_STATE};
    if (cli_has_target(cli) && !cli_target(cli, model, &goal))
        return false;
    if (goal.kind != GOAL_STATE)
        diag_warning(cli->diag, NOWHERE, "a grammar has a place only for a --goal or a --where");
    return groove_export(cli->arena, model, goal.kind == GOAL_STATE ? goal.condition : NULL,
                         grammar_folder(cli), files, cli->diag);
}

static bool translate(Invocation *cli, const Model *model, OutputFiles *files)
{
    const char *format = cli_text(cli, "to");
    if (string_equal(format, "pddl"))
        return to_pddl(cli, model, files);
    if (string_equal(format, "groove"))
        return to_groove(cli, model, files);
    if (cli_has_target(cli))
        diag_warning(cli->diag, NOWHERE, "YAML has no place for the target");
    doc_to_yaml(add_file(cli, files, "model.yaml"), model->description);
    return true;
}

static void print_written(Invocation *cli, const OutputFiles *files)
{
    StringVec paths = {0};
    for (size_t i = 0; i < files->count; i++)
        VEC_PUSH(cli->arena, &paths, files->items[i].path);
    if (!cli->json) {
        cli_print(cli, "Wrote %s\n", string_join(cli->arena, &paths, "\nWrote "));
        return;
    }
    Doc *result = cli_json_new(cli);
    doc_put(result, "files", doc_strings(cli->arena, &paths));
    cli_print_json(cli, result);
}

static ExitCode run(Invocation *cli)
{
    if (!cli_given(cli, "output")) {
        diag_error(cli->diag, NOWHERE, "'compile' needs a folder to write to");
        diag_hint(cli->diag, "add -o DIR");
        return cli_failed(cli);
    }
    const Model *model = cli_model(cli, cli->operands.items[0]);
    OutputFiles files = {0};
    if (!model || !translate(cli, model, &files))
        return cli->diag->error_count > 0 ? cli_failed(cli) : EXIT_GAVE_UP;
    if (!generated_write(cli->arena, &files, cli_given(cli, "force"), cli->diag))
        return cli_failed(cli);
    if (string_equal(cli_text(cli, "to"), "groove"))
        groove_remove_old_rules(cli->arena, grammar_folder(cli), &files);
    print_written(cli, &files);
    return EXIT_DONE;
}

const Command compile_command = {
    "compile",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a model as PDDL (domain.pddl, and problem.pddl for a target), as YAML or as "
               "a GROOVE grammar",
    .example = "compile models/hotel.yaml --goal two-reservations -o pddl",
    .options = {options, target_options, model_options},
    .run = run,
};
