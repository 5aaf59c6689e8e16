/* prestate replay: checks recorded traces and concurrent histories against a model. */
#include "testgen/conform/trace/replay.h"
#include "base/files.h"
#include "base/output.h"
#include "testgen/conform/results.h"
#include "tools/cli/model_input.h"
#include "tools/commands/commands.h"
#include "tools/draw/timeline_svg.h"

enum { DIFFERENCES_SHOWN = 20, TARGETS_SHOWN = 8 };

static const Option options[] = {
    {"timeline", OPTION_TEXT, "FILE", .help = "draw a history that has no order, as SVG"},
    {"slack", OPTION_INTEGER, "MS", "what recorded times may be off by at each deadline",
     .fallback = "50", .most = INT32_MAX},
    {0},
};

static const struct {
    const char *name;
    ExitCode code;
} verdicts[] = {
    [TRACE_CONFORMS] = {"conforms", EXIT_DONE},
    [TRACE_UNKNOWN] = {"unknown", EXIT_GAVE_UP},
    [TRACE_VIOLATES] = {"violates", EXIT_FINDING},
};

static void print_json(Invocation *cli, const ReplayResult *result)
{
    Doc *doc = cli_json_new(cli);
    doc_put_string(doc, "verdict", verdicts[result->verdict].name);
    if (result->verdict != TRACE_CONFORMS) {
        doc_put_count(doc, "line", result->line);
        doc_put_string(doc, "message", result->reason);
        doc_put(doc, "details", doc_strings(cli->arena, &result->differences));
    }
    if (result->breach) {
        Doc *order = doc_put_list(doc, "order");
        for (size_t i = 0; i < result->breach->order.count; i++)
            doc_push(order,
                     doc_integer(cli->arena, (int64_t)result->breach->order.items[i].number));
    }
    doc_put_count(doc, "traces", result->traces);
    doc_put_count(doc, "steps", result->steps);
    doc_put(doc, "covered", doc_strings(cli->arena, &result->covered));
    doc_put(doc, "not_covered", doc_strings(cli->arena, &result->not_covered));
    omissions_to_doc(doc, &result->omissions);
    cli_print_json(cli, doc);
}

static const char *breach_title(Arena *arena, const char *path, const ReplayResult *result)
{
    return string_format(arena,
                         "%s:%zu: violates the model: no order of the calls explains this one",
                         path, result->line);
}

static void draw(Invocation *cli, const Model *model, const char *path, const ReplayResult *result)
{
    Arena *arena = cli->arena;
    const Timeline timeline = timeline_of(arena, model, result->breach, "line");
    const char *title = breach_title(arena, path_file_name(path), result);
    const OutputFile file = {cli_text(cli, "timeline"),
                             timeline_svg(arena, &timeline, title, &result->differences)};
    output_protect(arena_runtime(arena), path);
    output_write(arena, &file, 1, cli->diag);
}

static void describe_violation(Text *out, const Model *model, const char *path,
                               const ReplayResult *result)
{
    if (result->breach) {
        const Timeline timeline = timeline_of(out->arena, model, result->breach, "line");
        text_format(out, "%s\n\n", breach_title(out->arena, path, result));
        timeline_describe(out, &timeline);
    } else {
        text_format(out, "%s:%zu: violates the model: %s\n", path, result->line, result->reason);
    }
    const StringVec *differences = &result->differences;
    for (size_t i = 0; i < differences->count && i < DIFFERENCES_SHOWN; i++)
        text_format(out, "%s%s\n", result->breach ? "     " : "  ", differences->items[i]);
    if (differences->count > DIFFERENCES_SHOWN)
        text_format(out, "  and %zu more\n", differences->count - DIFFERENCES_SHOWN);
}

static void describe_coverage(Text *out, const ReplayResult *result)
{
    StringVec missed = result->not_covered;
    text_format(out, "Covered %zu of %s", result->covered.count,
                string_counted(out->arena, result->covered.count + missed.count, "target"));
    missed.count = MIN(missed.count, TARGETS_SHOWN);
    if (missed.count > 0)
        text_format(out, "; not %s%s", string_join(out->arena, &missed, ", "),
                    missed.count < result->not_covered.count ? ", and more" : "");
    text_add(out, ".\n");
}

static void print_text(Invocation *cli, const Model *model, const char *path,
                       const ReplayResult *result)
{
    Text out = text_new(cli->arena);
    if (result->verdict == TRACE_VIOLATES) {
        describe_violation(&out, model, path, result);
    } else {
        if (result->verdict == TRACE_UNKNOWN)
            text_format(&out, "%s:%zu: unknown: %s\n", path, result->line, result->reason);
        else
            text_format(&out, "%s conforms: %s in %s.\n", path,
                        string_counted(cli->arena, result->steps, "step"),
                        string_counted(cli->arena, result->traces, "trace"));
        describe_coverage(&out, result);
        omissions_describe(&out, &result->omissions);
    }
    cli_print_text(cli, &out);
}

static ExitCode run(Invocation *cli)
{
    const Model *model = cli_model(cli, cli->operands.items[0]);
    const char *path = cli->operands.items[1];
    Outcome reset;
    ReplayResult result;
    if (!model || !interp_start(interp_new(cli->arena, model), cli->arena, &reset, cli->diag) ||
        !replay_file(cli->arena, model, path, cli_integer(cli, "slack"), &cli->budget, &result,
                     cli->diag))
        return cli_failed(cli);
    if (result.steps == 0 && result.verdict == TRACE_CONFORMS)
        diag_warning(cli->diag, NOWHERE, "'%s' has no calls", path);
    if (cli->json)
        print_json(cli, &result);
    else
        print_text(cli, model, path, &result);
    if (result.breach && cli_given(cli, "timeline"))
        draw(cli, model, path, &result);
    return verdicts[result.verdict].code;
}

const Command replay_command = {
    "replay",
    "MODEL FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "check a recorded trace, or a history of concurrent calls",
    .example = "replay models/register.yaml models/register/stale-read.jsonl",
    .options = {options, model_options},
    .run = run,
};
