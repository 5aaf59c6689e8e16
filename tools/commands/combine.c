/* prestate combine: a covering array for a PICT model, or the coverage of an existing suite. */
#include "base/tunables.h"
#include "testgen/combine/pict/read.h"
#include "testgen/combine/pict/table.h"
#include "tools/commands/combine_flags.h"
#include "tools/commands/commands.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_EFFORT = 10, COMBINATIONS_SHOWN = 10 };

static const Option options[] = {
    {"strength", OPTION_TEXT, "T", "cover every combination of T values, or 'max' (PICT's /o:T)",
     .fallback = "2"},
    {"effort", OPTION_INTEGER, "N", "how hard to try for fewer rows; 0 is fastest",
     .fallback = "10", .most = 100000},
    {"all-values", OPTION_FLAG, .help = "change one value at a time from a baseline"},
    {"baseline", OPTION_REPEATED, "NAME=VALUE", "a value of that baseline (default: the first)"},
    {"rows", OPTION_TEXT, "FILE", "rows that the array must contain (/e:FILE)"},
    {"measure", OPTION_TEXT, "FILE", "give the coverage of these rows instead"},
    {"list-all", OPTION_FLAG, .help = "list every infeasible or missing combination"},
    {"case-sensitive", OPTION_FLAG, .help = "let letter case matter in the model (/c)"},
    {"value-separator", OPTION_TEXT, "C", "a character, 'space' or 'tab' (/d:C)", .fallback = ","},
    {"alias-separator", OPTION_TEXT, "C", "between the names of a value (/a:C)", .fallback = "|"},
    {"negative-prefix", OPTION_TEXT, "C", "marks an invalid value (/n:C)", .fallback = "~"},
    {"randomize", OPTION_FLAG, .help = "take a fresh seed and report it (/r; /r:N is --seed N)"},
    {"statistics", OPTION_FLAG, .help = "print counts instead of the rows (/s)"},
    {"layout", OPTION_TEXT, "NAME", "PICT's two layouts of the rows (/f:NAME)", .fallback = "text",
     .choices = "text|json"},
    {0},
};

static size_t read_strength(Invocation *cli, const PictModel *model)
{
    const char *text = cli_text(cli, "strength");
    const size_t most = model->parameters.count;
    const size_t results = combine_results(cli->arena, &model->core).count;
    int64_t strength = 0;
    if (cli_given(cli, "all-values"))
        return 1;
    if (string_equal(string_lower(cli->arena, text), "max") ||
        (!cli_given(cli, "strength") && most == 1))
        return most > results ? most - results : 1;
    if (!string_to_integer(text, &strength) || strength < 1 || (uint64_t)strength > most) {
        diag_error(cli->diag, NOWHERE, "the strength cannot be '%s'", text);
        diag_hint(cli->diag, "with %s it is a number from 1 to %zu, or 'max'",
                  string_counted(cli->arena, most, "parameter"), most);
    }
    return (size_t)strength;
}

static PictTable read_table(Invocation *cli, const PictModel *model, const char *option)
{
    PictTable table = {0};
    const char *path = cli_text(cli, option);
    const Source *source = path ? source_read(cli->arena, path, NOWHERE, cli->diag) : NULL;
    if (source)
        pict_read_table(model, source, &table, cli->diag);
    return table;
}

static const Index *read_baseline(Invocation *cli, const PictModel *model)
{
    Index *row = combine_open_row(cli->arena, &model->core);
    const StringVec settings = cli_repeated(cli, "baseline");
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = settings.items[i];
        const size_t length = strcspn(setting, "=");
        const char *name = string_trim(cli->arena, string_slice(cli->arena, setting, length));
        const char *value = string_trim(cli->arena, setting + length + (setting[length] == '='));
        const Index parameter = pict_find_parameter(model, name);
        if (parameter == NO_INDEX) {
            diag_error(cli->diag, NOWHERE, "--baseline: there is no parameter '%s'", name);
            pict_suggest_parameter(model, name, cli->diag);
            continue;
        }
        row[parameter] = pict_find_value(model, parameter, value);
        if (row[parameter] == NO_INDEX) {
            diag_error(cli->diag, NOWHERE, "--baseline: '%s' has no value '%s'", name, value);
            pict_suggest_value(model, parameter, value, cli->diag);
        }
    }
    return row;
}

/* A line for each of the first few, each after a line break. */
static const char *listing(Invocation *cli, const PictModel *model, const Combinations *list)
{
    const size_t most = cli_given(cli, "list-all") ? SIZE_MAX : COMBINATIONS_SHOWN;
    Text text = text_new(cli->arena);
    size_t shown = 0;
    for (; shown < list->listed.count && shown < most; shown++)
        text_format(&text, "\n  %s", pict_describe(model, &list->listed.items[shown]));
    if (shown < list->count)
        text_format(&text, "\n  and %" PRIu64 " more%s", list->count - shown,
                    most == SIZE_MAX ? "" : " (see --list-all)");
    return text_string(&text);
}

static void put_combinations(Doc *result, const char *key, const PictModel *model,
                             const Combinations *combinations)
{
    doc_put_count(doc_get(result, "combinations"), key, combinations->count);
    Doc *list = doc_put_list(result, key);
    for (size_t i = 0; i < combinations->listed.count; i++)
        doc_push(list, pict_combination_doc(model, &combinations->listed.items[i]));
}

static Doc *coverage_json(Invocation *cli, const PictModel *model, size_t strength,
                          const CombineResult *result)
{
    const CombineCoverage *coverage = &result->coverage;
    Doc *json = cli_json_new(cli);
    doc_put_count(json, "strength", strength);
    doc_put_bool(json, "complete", result->status == COMBINE_DONE && coverage->missing.count == 0);
    doc_put_count(json, "row_count", result->rows.count);
    if (result->status == COMBINE_DONE) {
        doc_put_count(doc_put_map(json, "combinations"), "covered", coverage->covered);
        put_combinations(json, "missing", model, &coverage->missing);
        put_combinations(json, "infeasible", model, &coverage->infeasible);
    }
    return json;
}

static ExitCode exit_code(Invocation *cli, const CombineResult *result)
{
    return result->status == COMBINE_GAVE_UP ? EXIT_GAVE_UP : cli_failed(cli);
}

static void print_coverage(Invocation *cli, const PictModel *model, size_t strength,
                           const CombineResult *result)
{
    const CombineCoverage *coverage = &result->coverage;
    const uint64_t feasible = coverage->covered + coverage->missing.count;
    const uint64_t per_mille = feasible > 0 ? coverage->covered * 1000 / feasible : 1000;
    cli_print(cli, "Rows: %zu\nStrength: %zu\n", result->rows.count, strength);
    cli_print(cli, "Covered: %" PRIu64 " of %" PRIu64 " feasible combinations (%.1f%%)\n",
              coverage->covered, feasible, (double)per_mille / 10);
    cli_print(cli, "Missing: %" PRIu64 "%s\n", coverage->missing.count,
              listing(cli, model, &coverage->missing));
    cli_print(cli, "Infeasible: %" PRIu64 "%s\n", coverage->infeasible.count,
              listing(cli, model, &coverage->infeasible));
}

static ExitCode measure(Invocation *cli, const PictModel *model, size_t strength)
{
    const PictTable table = read_table(cli, model, "measure");
    if (cli->diag->error_count > 0)
        return cli_failed(cli);
    const CombineResult result =
        combine_measure(cli->arena, &model->core, strength, &table.rows, &cli->budget);
    pict_explain_status(model, &result, cli->budget.reached, cli->diag);
    if (result.status != COMBINE_DONE)
        return exit_code(cli, &result);
    Doc *invalid_lines = doc_list(cli->arena);
    for (size_t i = 0; i < result.coverage.invalid_rows.count; i++) {
        const Position row = table.positions.items[result.coverage.invalid_rows.items[i]];
        diag_finding(cli->diag, row,
                     "this row breaks a constraint or has two negative values, and covers nothing");
        doc_push(invalid_lines, doc_integer(cli->arena, row.line));
    }
    if (cli->json) {
        Doc *json = coverage_json(cli, model, strength, &result);
        doc_put(json, "invalid_lines", invalid_lines);
        cli_print_json(cli, json);
    } else {
        print_coverage(cli, model, strength, &result);
    }
    return cli_failed(cli);
}

static void report_what_cannot_occur(Invocation *cli, const PictModel *model,
                                     const CombineResult *result)
{
    for (Index number = 0; number < model->parameters.count; number++) {
        const PictParameter *parameter = &model->parameters.items[number];
        BitWord *occurs = bits_new(cli->arena, parameter->values.count);
        for (size_t r = 0; r < result->rows.count; r++)
            bits_add(occurs, result->rows.items[r][number]);
        for (Index value = 0; value < parameter->values.count; value++)
            if (!bits_has(occurs, value))
                diag_warning(cli->diag, parameter->position, "the constraints never allow %s = %s",
                             parameter->name, pict_value_name(model, (Choice){number, value}, 0));
    }
    const Combinations *infeasible = &result->coverage.infeasible;
    if (infeasible->count > 0 && !cli->json)
        diag_note(cli->diag, NOWHERE, "the constraints leave %s infeasible:%s",
                  string_counted(cli->arena, infeasible->count, "combination"),
                  listing(cli, model, infeasible));
}

/* PICT's own JSON: for each row, a list of keys and values. */
static Doc *rows_as_pairs(Arena *arena, const PictModel *model, const CombineRows *rows)
{
    Doc *lines = pict_table_rows(model, rows);
    Doc *result = doc_list(arena);
    for (size_t r = 0; r < rows->count; r++) {
        Doc *row = doc_push(result, doc_list(arena));
        for (size_t i = 0; i < model->parameters.count; i++) {
            Doc *pair = doc_push(row, doc_map(arena));
            doc_put_string(pair, "key", model->parameters.items[i].name);
            doc_put(pair, "value", doc_item(doc_item(lines, r), i));
        }
    }
    return result;
}

static void print_array(Invocation *cli, const PictModel *model, size_t strength,
                        const CombineResult *result)
{
    if (cli->json) {
        Doc *json = coverage_json(cli, model, strength, result);
        doc_put(json, "parameters", pict_table_header(model));
        doc_put(json, "rows", pict_table_rows(model, &result->rows));
        cli_print_json(cli, json);
    } else if (cli_given(cli, "statistics")) {
        cli_print(cli, "Combinations:   %" PRIu64 "\nGenerated tests:%zu\n",
                  result->coverage.covered, result->rows.count);
    } else if (string_equal(cli_text(cli, "layout"), "json")) {
        cli_print_json(cli, rows_as_pairs(cli->arena, model, &result->rows));
    } else {
        Text table = text_new(cli->arena);
        pict_write_table(&table, model, &result->rows);
        cli_print_text(cli, &table);
    }
}

static ExitCode generate(Invocation *cli, PictModel *model, size_t strength)
{
    const PictTable seeds = read_table(cli, model, "rows");
    const Index *baseline = read_baseline(cli, model);
    if (cli->diag->error_count > 0)
        return cli_failed(cli);
    model->core.seeds = seeds.rows;
    const uint64_t effort = WORK_COMBINE / DEFAULT_EFFORT * (uint64_t)cli_integer(cli, "effort");
    const CombineOptions wanted = {strength, effort, combine_flags_seed(cli)};
    const CombineResult result =
        cli_given(cli, "all-values")
            ? combine_all_values(cli->arena, &model->core, baseline, &cli->budget)
            : combine_cover(cli->arena, &model->core, wanted, &cli->budget);
    pict_explain_status(model, &result, cli->budget.reached, cli->diag);
    if (result.status == COMBINE_IMPOSSIBLE && cli_given(cli, "baseline"))
        diag_hint(cli->diag, "that is, no row with the values of --baseline");
    for (size_t i = 0; i < result.skipped_seeds.count; i++)
        diag_warning(cli->diag, seeds.positions.items[result.skipped_seeds.items[i]],
                     "this row breaks a constraint or has two negative values, and is left out");
    if (result.status == COMBINE_DONE)
        report_what_cannot_occur(cli, model, &result);
    combine_open_results(cli->arena, &model->core, &result.rows, &cli->budget);
    if (result.status == COMBINE_DONE || result.status == COMBINE_GAVE_UP)
        print_array(cli, model, strength, &result);
    return exit_code(cli, &result);
}

static ExitCode run(Invocation *cli)
{
    PictDialect dialect;
    if (!combine_flags_read(cli, &dialect))
        return cli_failed(cli);
    const Source *source = source_read(cli->arena, cli->operands.items[0], NOWHERE, cli->diag);
    PictModel *model = source ? pict_read(cli->arena, source, dialect, cli->diag) : NULL;
    if (!model)
        return cli_failed(cli);
    const size_t strength = read_strength(cli, model);
    return cli_given(cli, "measure") ? measure(cli, model, strength)
                                     : generate(cli, model, strength);
}

const Command combine_command = {
    .name = "combine",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "print a covering array for a PICT model",
    .example = "combine models/volume.pict --strength 3",
    .options = {options},
    .respell = combine_flags_respell,
    .run = run,
};
