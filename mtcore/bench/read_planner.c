/* Reads a planner: how it is called, and what to look for in its output. */
#include "base/doc_read.h"
#include "base/files.h"
#include "base/regex.h"
#include "mtcore/bench/reader.h"
#include "mtcore/bench/sheet.h"
#include "mtcore/planners/spec.h"

#include <string.h>

static const char *read_pattern(BenchReader *reader, const Doc *doc)
{
    const char *pattern = doc_read_text(reader->diag, doc, "a regular expression");
    RegexError error;
    if (pattern && !regex_compile(reader->arena, pattern, &error)) {
        diag_error(reader->diag, doc->position, "this is no regular expression: %s", error.message);
        diag_hint(reader->diag, "write one such as 'Expanded ([0-9]+) state'");
    }
    return pattern;
}

/* figures = {name: regular expression} */
static void read_figures(BenchReader *reader, const Doc *doc, BenchPlanner *planner)
{
    StringVec *figures = &reader->bench->figures;
    if (!doc_expect_map(reader->diag, doc, "'figures'"))
        return;
    for (size_t i = 0; i < doc_count(doc); i++) {
        const DocEntry *entry = &doc->entries.items[i];
        Index figure = string_vec_find(figures, entry->key);
        if (sheet_has_column(entry->key)) {
            diag_error(reader->diag, entry->key_position, "the results have a column '%s' already",
                       entry->key);
            diag_hint(reader->diag, "call the figure 'reported_%s'", entry->key);
        } else if (figure == NO_INDEX && figures->count == BENCH_MAX_FIGURES) {
            diag_error(reader->diag, entry->key_position, "a benchmark has at most %d figures",
                       BENCH_MAX_FIGURES);
        } else {
            if (figure == NO_INDEX) {
                figure = (Index)figures->count;
                VEC_PUSH(reader->arena, figures, entry->key);
            }
            planner->patterns[figure] = read_pattern(reader, entry->value);
            planner->fingerprint = fingerprint_add(
                fingerprint_add(planner->fingerprint, entry->key), planner->patterns[figure]);
        }
    }
}

static const char *own_command(Arena *arena, const char *self, const PlannerOptions *options)
{
    Text command = text_new(arena);
    text_format(&command, "%s plan {domain} {problem} -o {plan}",
                command_line_join(arena, &(StringVec){&self, 1}));
    if (options->fast)
        text_add(&command, " --fast");
    if (options->search)
        text_format(&command, " --search %s", options->search);
    if (options->heuristic)
        text_format(&command, " --heuristic %s", options->heuristic);
    return text_string(&command);
}

static void read_pddl_command(BenchReader *reader, const char *command, Position at,
                              BenchPlanner *planner)
{
    Arena *arena = reader->arena;
    planner->spec = planner_spec_parse(arena, command, reader->folder, at, reader->diag);
    if (planner->spec && planner->spec->kind == PLANNER_OURS && reader->self)
        planner->spec =
            planner_spec_parse(arena, own_command(arena, reader->self, &planner->spec->options),
                               reader->folder, at, reader->diag);
}

static void read_other_command(BenchReader *reader, const char *command, Position at,
                               BenchPlanner *planner)
{
    planner->words = command_line_split(reader->arena, command, at, reader->diag);
    planner_words_make_absolute(reader->arena, &planner->words, reader->folder);
}

static void refuse_for_pddl(BenchReader *reader, const Doc *doc, const char *key)
{
    if (!doc_get(doc, key))
        return;
    diag_error(reader->diag, doc_get(doc, key)->position,
               "a PDDL planner is judged by its plan, and takes no '%s'", key);
    diag_hint(reader->diag, "remove it, or give the planner and its instances another 'type'");
}

static void check_name_is_new(BenchReader *reader, const Doc *doc, const char *name)
{
    for (size_t i = 0; i < reader->bench->planners.count; i++)
        if (string_equal(reader->bench->planners.items[i].name, name)) {
            diag_error(reader->diag, doc_get(doc, "name")->position,
                       "there is a planner '%s' already", name);
            diag_hint(reader->diag, "give each planner a name of its own");
        }
}

/* planner = {name, command, type, optimal, figures, solved, unsolvable} */
void bench_read_planner(BenchReader *reader, const Doc *doc)
{
    Diagnostics *diag = reader->diag;
    if (!doc_expect_map(diag, doc, "a planner"))
        return;
    doc_check_keys(diag, doc, "a planner",
                   WORDS("name", "command", "type", "optimal", "figures", "solved", "unsolvable"));
    const Doc *command_doc = doc_require(diag, doc, "command", "a planner");
    const char *command = doc_read_text(diag, command_doc, "'command'");
    const char *type = doc_read_text(diag, doc_get(doc, "type"), "'type'");
    BenchPlanner planner = {
        .name = bench_read_name(reader, doc, "a planner"),
        .type = type ? string_lower(reader->arena, type) : BENCH_TYPE_PDDL,
        .is_optimal = doc_read_bool(diag, doc_get(doc, "optimal"), false),
        .solved = read_pattern(reader, doc_get(doc, "solved")),
        .unsolvable = read_pattern(reader, doc_get(doc, "unsolvable")),
    };
    const char *const settings[] = {command, planner.type, planner.solved, planner.unsolvable};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        planner.fingerprint = fingerprint_add(planner.fingerprint, settings[i]);
    read_figures(reader, doc_get(doc, "figures"), &planner);
    const bool is_pddl = string_equal(planner.type, BENCH_TYPE_PDDL);
    if (is_pddl) {
        refuse_for_pddl(reader, doc, "solved");
        refuse_for_pddl(reader, doc, "unsolvable");
    }
    if (command)
        (is_pddl ? read_pddl_command : read_other_command)(reader, command, command_doc->position,
                                                           &planner);
    if (!planner.name)
        return;
    check_name_is_new(reader, doc, planner.name);
    VEC_PUSH(reader->arena, &reader->bench->planners, planner);
}
