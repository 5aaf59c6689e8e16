/* prestate check: reads a model and analyses it. */
#include "testgen/check/check.h"

#include "base/tunables.h"
#include "frontend/semantics/bounds.h"
#include "frontend/semantics/documents.h"
#include "tools/cli/model_input.h"
#include "tools/commands/commands.h"

static const Option options[] = {
    {"effort", OPTION_INTEGER, "N",
     "multiplies the work for exploring and for planning; 0 only reads the model", .fallback = "1",
     .least = 0, .most = 1000000},
    {0},
};

typedef VEC(Check) Checks;

static bool is_unexplored(const Check *check)
{
    return !check->is_complete && check->reset.kind == OUTCOME_TAKEN;
}

/* One phrase for each question that stays open. */
static StringVec undecided(Arena *arena, const Check *check)
{
    StringVec open = {0};
    for (size_t i = 0; i < check->open_invariants.count; i++)
        VEC_PUSH(arena, &open,
                 string_format(arena, "whether the invariant '%s' holds",
                               check->open_invariants.items[i]));
    for (size_t i = 0; i < check->open_operations.count; i++)
        VEC_PUSH(arena, &open,
                 string_format(arena, "whether the operation '%s' can be called",
                               check->open_operations.items[i]));
    if (is_unexplored(check))
        VEC_PUSH(arena, &open,
                 "whether the states that were not explored have faults, dead ends, ambiguous "
                 "calls or overlapping guards");
    return open;
}

static void print_list(Invocation *cli, const char *heading, const StringVec *lines)
{
    if (lines->count > 0)
        cli_print(cli, "\n%s\n", heading);
    for (size_t i = 0; i < lines->count; i++)
        cli_print(cli, "  %s\n", lines->items[i]);
}

static StringVec argument_lines(Arena *arena, const Model *model)
{
    StringVec lines = {0};
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        for (size_t k = 0; k < operation->params.count; k++)
            VEC_PUSH(arena, &lines,
                     string_format(arena, "%s(%s): %s", operation->name,
                                   operation->params.items[k]->name,
                                   describe_arguments(arena, model, operation->params.items[k])));
    }
    return lines;
}

static void print_way(Invocation *cli, const Check *check, const Finding *finding)
{
    Text out = text_new(cli->arena);
    if (finding->way.count == 0)
        text_add(&out, "  in the initial state\n");
    else
        text_format(&out, "  %s way there has %s:\n", finding->is_shortest ? "a shortest" : "one",
                    string_counted(cli->arena, finding->way.count,
                                   model_has_time(check->model) ? "step" : "call"));
    describe_steps(&out, check->model, check->reset.state, &finding->way, HIDDEN_INCLUDED);
    if (finding->call)
        text_format(&out, "  on the call %s\n",
                    describe_call(cli->arena, check->model, finding->call));
    cli_print_text(cli, &out);
}

static void print_finding(Invocation *cli, const Check *check, const Finding *finding)
{
    const Position at = finding->position;
    cli_print(cli, "%s", (at.source ? at.source : check->model->source)->path);
    if (at.line > 0)
        cli_print(cli, ":%u", at.line);
    if (at.column > 0)
        cli_print(cli, ":%u", at.column);
    cli_print(cli, ": %s: %s\n", finding_is_error(finding) ? "error" : "warning", finding->message);
    if (finding->has_way)
        print_way(cli, check, finding);
}

static void print_check(Invocation *cli, const Check *check)
{
    Arena *arena = cli->arena;
    const StringVec bounds = describe_bounds(arena, check->model);
    const StringVec arguments = argument_lines(arena, check->model);
    const StringVec open = undecided(arena, check);
    print_list(cli, "Bounds", &bounds);
    print_list(cli, "Arguments", &arguments);
    const char *states = string_counted(arena, check->explored, "state");
    if (check->is_complete && check->is_sampled)
        cli_print(cli, "\n%s can be reached with these; other arguments may reach more.\n", states);
    else if (check->is_complete)
        cli_print(cli, "\n%s can be reached%s.\n", states,
                  bounds.count + arguments.count > 0 ? " with these" : "");
    else if (is_unexplored(check))
        cli_print(cli, "\nExplored %s up to %s; there are more.\n", states,
                  limit_name(check->limit));
    print_list(cli, "Invariants that hold", &check->holding);
    for (size_t i = 0; i < check->findings.count; i++) {
        if (i == 0 || check->findings.items[i - 1].has_way || check->findings.items[i].has_way)
            cli_print(cli, "\n");
        print_finding(cli, check, &check->findings.items[i]);
    }
    print_list(cli, "Not decided (a higher --effort or tighter bounds may help)", &open);
}

static void print_checks(Invocation *cli, const ModelFile *file, const Checks *checks)
{
    Arena *arena = cli->arena;
    const DeclaredCounts *counts = &file->counts;
    cli_print(cli, "%s: %s, %zu class%s, %s\n", cli->operands.items[0],
              string_counted(arena, counts->operations, "operation"), counts->classes,
              counts->classes == 1 ? "" : "es",
              string_counted(arena, counts->states, "machine state"));
    size_t errors = 0, warnings = 0;
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        if (checks->count > 1)
            cli_print(cli, "\n== %s ==\n", check->model->name);
        print_check(cli, check);
        for (size_t k = 0; k < check->findings.count; k++)
            ++*(finding_is_error(&check->findings.items[k]) ? &errors : &warnings);
    }
    cli_print(cli, "\n%s, %s\n", string_counted(arena, errors, "error"),
              string_counted(arena, warnings, "warning"));
}

static Doc *finding_doc(Arena *arena, const Model *model, const Finding *finding)
{
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "kind", finding_kind_name(finding->kind));
    doc_put_string(doc, "severity", finding_is_error(finding) ? "error" : "warning");
    doc_put_string(doc, "model", model->name);
    doc_put_string(doc, "name", finding->name);
    doc_put_string(doc, "message", finding->message);
    if (finding->position.source && finding->position.line > 0) {
        doc_put_string(doc, "file", finding->position.source->path);
        doc_put_integer(doc, "line", finding->position.line);
        doc_put_integer(doc, "column", finding->position.column);
    }
    if (finding->has_way) {
        doc_put_bool(doc, "shortest", finding->is_shortest);
        Doc *steps = doc_put_list(doc, "steps");
        for (size_t i = 0; i < finding->way.count; i++)
            doc_push(steps, step_doc(arena, model, &finding->way.items[i], HIDDEN_LEFT_OUT));
    }
    if (finding->call)
        doc_put(doc, "call", call_doc(arena, model, &(Step){*finding->call}));
    return doc;
}

static Doc *arguments_doc(Arena *arena, const Model *model)
{
    Doc *doc = doc_map(arena);
    for (size_t i = 0; i < model->operations.count; i++) {
        const Locals *params = &model->operations.items[i].params;
        Doc *of_operation = doc_put_map(doc, model->operations.items[i].name);
        for (size_t k = 0; k < params->count; k++) {
            const Local *param = params->items[k];
            if (param->type->kind == TYPE_OBJECT || param->type->kind == TYPE_STALE) {
                doc_put_string(of_operation, param->name, describe_arguments(arena, model, param));
                continue;
            }
            Doc *values = doc_put_list(of_operation, param->name);
            for (size_t v = 0; v < param->arguments.count; v++)
                doc_push(values, value_doc(arena, model, param->arguments.items[v]));
        }
    }
    return doc;
}

static Doc *model_doc(Arena *arena, const Check *check)
{
    const StringVec bounds = describe_bounds(arena, check->model);
    const StringVec open = undecided(arena, check);
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "name", check->model->name);
    doc_put_count(doc, "explored", check->explored);
    doc_put_bool(doc, "complete", check->is_complete);
    doc_put_bool(doc, "boundary_values_only", check->is_sampled);
    doc_put(doc, "bounds", doc_strings(arena, &bounds));
    doc_put(doc, "arguments", arguments_doc(arena, check->model));
    doc_put(doc, "holding", doc_strings(arena, &check->holding));
    doc_put(doc, "undecided", doc_strings(arena, &open));
    return doc;
}

static void print_json(Invocation *cli, const ModelFile *file, const Checks *checks)
{
    Doc *result = cli_json_new(cli);
    Doc *counts = doc_put_map(result, "counts");
    doc_put_count(counts, "states", file->counts.states);
    doc_put_count(counts, "operations", file->counts.operations);
    doc_put_count(counts, "classes", file->counts.classes);
    Doc *models = doc_put_list(result, "models"), *findings = doc_put_list(result, "findings");
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        doc_push(models, model_doc(cli->arena, check));
        for (size_t k = 0; k < check->findings.count; k++)
            doc_push(findings, finding_doc(cli->arena, check->model, &check->findings.items[k]));
    }
    cli_print_json(cli, result);
}

/* To leave states unexplored by default is not to give up, unless an invariant depends on them.
 * To be stopped by one of the user's limits is. */
static ExitCode report_errors(Invocation *cli, const Checks *checks, uint64_t work)
{
    const bool was_limited = cli->budget.reached != LIMIT_NONE || cli->budget.work_limit < work;
    bool gave_up = false;
    for (size_t i = 0; i < checks->count; i++) {
        const Check *check = &checks->items[i];
        gave_up |= check->open_invariants.count > 0 || check->limit > LIMIT_WORK ||
                   (was_limited && undecided(cli->arena, check).count > 0);
        for (size_t k = 0; k < check->findings.count; k++) {
            const Finding *finding = &check->findings.items[k];
            if (finding_is_error(finding))
                diag_finding(cli->diag, finding->position, "%s", finding->message);
        }
    }
    return gave_up && cli_failed(cli) == EXIT_DONE ? EXIT_GAVE_UP : cli_failed(cli);
}

static ExitCode run(Invocation *cli)
{
    const ModelFile *file = cli_model_file(cli, cli->operands.items[0]);
    if (!file)
        return cli_failed(cli);
    cli_print_messages(cli);
    const uint64_t work = (uint64_t)cli_integer(cli, "effort") * WORK_CHECK;
    Checks checks = {0};
    for (size_t i = 0; work > 0 && i < file->models.count; i++) {
        cli_progress(cli, "checking %s", file->models.items[i]->name);
        VEC_PUSH(cli->arena, &checks,
                 check_model(cli->arena, file->models.items[i], work, &cli->budget, cli->diag));
    }
    if (cli->json)
        print_json(cli, file, &checks);
    else
        print_checks(cli, file, &checks);
    return report_errors(cli, &checks, work);
}

const Command check_command = {
    "check",
    "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "read a model, and look for broken invariants, faults and dead ends",
    .example = "check models/hotel.yaml",
    .options = {options, model_options},
    .run = run,
};
