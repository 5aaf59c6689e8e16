/* prestate generate: makes the test suite, and lists it or writes it as files. */
#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/files.h"
#include "base/generated.h"
#include "testgen/emit/emit.h"
#include "testgen/suite/kept_scenarios.h"
#include "tools/cli/model_input.h"
#include "tools/cli/planner_input.h"
#include "tools/cli/suite_input.h"
#include "tools/commands/commands.h"

static const Option options[] = {
    {"emit", OPTION_TEXT, "FORMAT", "write the tests as files", .choices = EMIT_FORMATS},
    {"framework", OPTION_TEXT, "NAME", "the test framework of those", .choices = EMIT_FRAMEWORKS},
    {"output", OPTION_TEXT, "DIR", "the folder for those", .letter = 'o'},
    {"force", OPTION_FLAG, .help = "overwrite files there that were edited, or are not ours"},
    {"check", OPTION_FLAG, .help = "write nothing; exit with 1 if those files are out of date"},
    {"targets", OPTION_FLAG, .help = "list every target, with the test that covers it"},
    {0},
};

static bool has_what_to_emit_and_where(Invocation *cli)
{
    const char *framework = cli_text(cli, "framework");
    if (framework && !(cli_given(cli, "emit") &&
                       string_equal(cli_text(cli, "emit"), emit_format_of(framework)))) {
        diag_error(cli->diag, NOWHERE, "--framework %s goes with --emit %s", framework,
                   emit_format_of(framework));
        return false;
    }
    if (cli_given(cli, "emit") == cli_given(cli, "output") &&
        (cli_given(cli, "emit") || !cli_given(cli, "check")))
        return true;
    diag_error(cli->diag, NOWHERE, "%s",
               cli_given(cli, "check") ? "--check needs --emit and -o"
                                       : "--emit and -o go together");
    diag_hint(cli->diag, "for example: --emit c -o tests");
    return false;
}

static bool can_emit_races(Invocation *cli)
{
    const StringVec criteria =
        string_split(cli->arena, cli_given(cli, "cover") ? cli_text(cli, "cover") : "", ',');
    if (string_vec_find(&criteria, "races") == NO_INDEX || !cli_given(cli, "emit") ||
        words_find(WORDS("js", "markdown"), cli_text(cli, "emit")) == NO_INDEX)
        return true;
    diag_error(cli->diag, NOWHERE, "races need threads, which --emit %s has not",
               cli_text(cli, "emit"));
    diag_hint(cli->diag, "emit c, junit or pytest, or use 'prestate run --clients 2'");
    return false;
}

/* NULL unless whole suites are emitted as code. */
static const char *path_of_scenarios(Invocation *cli)
{
    if (!cli_given(cli, "emit") || cli_given(cli, "changed-since") ||
        words_find(WORDS("json", "markdown"), cli_text(cli, "emit")) != NO_INDEX)
        return NULL;
    return path_join(cli->arena, cli_text(cli, "output"),
                     string_format(cli->arena, "%s.scenarios.json",
                                   path_stem(cli->arena, cli->operands.items[0])));
}

/* A file that is not as we wrote it is reported when it is to be replaced. */
static void keep_scenarios(Invocation *cli, const Suites *suites)
{
    const char *path = path_of_scenarios(cli);
    if (!path || generated_origin(cli->arena, path) != ORIGIN_OURS)
        return;
    Diagnostics unheard = diag_new(cli->arena);
    const Source *source = source_read_own(cli->arena, path, NOWHERE, &unheard);
    const Doc *kept =
        doc_get(source ? doc_from_json(cli->arena, source, &unheard) : NULL, "models");
    for (size_t i = 0; i < suites->count; i++)
        for (size_t k = 0; k < doc_count(kept); k++)
            suites->items[i] = suite_with_kept_scenarios(cli->arena, suites->items[i],
                                                         doc_item(kept, k), cli->seed);
}

static void add_file_of_scenarios(Invocation *cli, const Suites *suites, OutputFiles *files)
{
    OutputFile file = {path_of_scenarios(cli), text_new(cli->arena)};
    Doc *doc = cli_json_new(cli);
    Doc *models = doc_put_list(doc, "models");
    for (size_t i = 0; file.path && i < suites->count; i++) {
        Doc *scenarios = scenarios_to_doc(cli->arena, suites->items[i], cli->seed);
        if (scenarios)
            doc_push(models, scenarios);
    }
    doc_to_json(&file.contents, doc, JSON_INDENTED);
    text_add_char(&file.contents, '\n');
    if (doc_count(models) > 0)
        VEC_PUSH(cli->arena, files, file);
}

/* An emitted race takes each call to have one outcome. */
static bool races_are_determined(Invocation *cli, const Suites *suites)
{
    for (size_t i = 0; cli_given(cli, "emit") && i < suites->count; i++)
        if (suite_has_races(suites->items[i]) &&
            !usage_is_absent(suites->items[i]->model->openness, "an emitted race", cli->diag))
            return false;
    return true;
}

static OutputFiles files_of(Invocation *cli, const Suites *suites)
{
    const EmitOptions how = {cli_text(cli, "emit"), cli_text(cli, "framework"),
                             cli_text(cli, "output")};
    OutputFiles files = emit_suites(cli->arena, suites, &how);
    add_file_of_scenarios(cli, suites, &files);
    return files;
}

static ExitCode check_files(Invocation *cli, const Suites *suites)
{
    const OutputFiles files = files_of(cli, suites);
    const StringVec outdated = generated_outdated(cli->arena, &files);
    if (cli->json) {
        Doc *result = cli_json_new(cli);
        doc_put(result, "outdated", doc_strings(cli->arena, &outdated));
        cli_print_json(cli, result);
    } else if (outdated.count > 0) {
        cli_print(cli, "out of date: %s\n", string_join(cli->arena, &outdated, ", "));
    } else {
        cli_print(cli, "The tests in %s are up to date.\n", cli_text(cli, "output"));
    }
    return outdated.count > 0 ? EXIT_FINDING : cli_judge_coverage(cli, suites);
}

/* `written` gets the paths, and `kept` those of the skeletons that are the user's by now. */
static bool write_files(Invocation *cli, const Suites *suites, StringVec *written, StringVec *kept)
{
    const OutputFiles files = files_of(cli, suites);
    for (size_t i = 0; i < files.count; i++) {
        StringVec *list =
            files.items[i].keep_existing && path_exists(files.items[i].path) ? kept : written;
        VEC_PUSH(cli->arena, list, files.items[i].path);
    }
    return generated_write(cli->arena, &files, cli_given(cli, "force"), cli->diag);
}

static void print_text(Invocation *cli, const Suites *suites, const StringVec *written,
                       const StringVec *kept)
{
    Text text = text_new(cli->arena);
    for (size_t i = 0; i < suites->count; i++) {
        text_add(&text, i > 0 ? "\n" : "");
        if (!cli_given(cli, "emit"))
            suite_list_tests(&text, suites->items[i]);
        suite_summarise(&text, suites->items[i],
                        cli_given(cli, "targets")   ? LISTING_ALL
                        : cli_given(cli, "why-not") ? LISTING_UNCOVERED
                                                    : LISTING_NOTABLE);
    }
    if (suites->items[0]->audit)
        audit_summarise(&text, suites->items[0]->audit);
    for (size_t i = 0; i < written->count; i++)
        text_format(&text, "wrote %s\n", written->items[i]);
    for (size_t i = 0; i < kept->count; i++)
        text_format(&text, "kept  %s\n", kept->items[i]);
    cli_print_text(cli, &text);
}

static ExitCode run(Invocation *cli)
{
    if (!has_what_to_emit_and_where(cli) || !can_emit_races(cli))
        return cli_failed(cli);
    const Suites suites = cli_suites(cli, cli->operands.items[0]);
    if (!races_are_determined(cli, &suites))
        return cli_failed(cli);
    keep_scenarios(cli, &suites);
    if (suites.count > 0 && cli_given(cli, "check"))
        return check_files(cli, &suites);
    StringVec written = {0};
    StringVec kept = {0};
    if (suites.count == 0 ||
        (cli_given(cli, "emit") && !write_files(cli, &suites, &written, &kept)))
        return cli_failed(cli);
    if (cli->json) {
        Doc *result = cli_json_new(cli);
        suites_to_doc(result, &suites);
        if (cli_given(cli, "emit"))
            doc_put(result, "files", doc_strings(cli->arena, &written));
        cli_print_json(cli, result);
    } else {
        print_text(cli, &suites, &written, &kept);
    }
    return cli_judge_coverage(cli, &suites);
}

const Command generate_command = {
    "generate",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make the test suite of a model",
    .example = "generate models/hotel.yaml --emit c -o tests",
    .options = {options, suite_options, model_options, planner_options},
    .run = run,
};
