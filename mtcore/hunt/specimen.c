/* Files are written tightly, a section a line, because a finding should be taken in at a glance. */
#include "mtcore/hunt/specimen.h"

#include "mtcore/hunt/oracle.h"
#include "pddl/print.h"
#include "pddl/read.h"

#include <string.h>

enum { LINE_WIDTH = 120 };

/* A keyword stays with its value, and a name with its type. */
static bool may_break_before(const Sexpr *section, size_t place)
{
    if (sexpr_head_is(section, ":action"))
        return place > 1 && place % 2 == 0;
    return place > 1 && sexpr_is_typed_name(section, place);
}

static void print_section(Text *out, const Sexpr *section)
{
    text_add(out, "\n");
    size_t line_start = out->length;
    text_format(out, "  (%s", sexpr_head(section));
    for (size_t first = 1, end = 1; first < section->count; first = end) {
        Text phrase = text_new(out->arena);
        do
            text_format(&phrase, " %s", sexpr_string(out->arena, &section->items[end++]));
        while (end < section->count && !may_break_before(section, end));
        if (first > 1 && out->length - line_start + phrase.length >= LINE_WIDTH) {
            line_start = out->length + 1;
            text_add(out, "\n   ");
        }
        text_add(out, text_string(&phrase));
    }
    text_add(out, ")");
}

static const Source *printed(Arena *arena, const Sexpr *file, const char *name,
                             const char *requirements)
{
    Text text = text_new(arena);
    text_format(&text, "(define %s", sexpr_string(arena, &file->items[1]));
    if (requirements)
        text_format(&text, "\n  (:requirements %s)", requirements);
    for (const Sexpr *section = file->items + 2; section < file->items + file->count; section++) {
        if (sexpr_head_is(section, ":domain"))
            text_format(&text, " %s", sexpr_string(arena, section));
        else if (!sexpr_head_is(section, ":requirements") &&
                 (section->count > 1 || sexpr_head_is(section, ":init")))
            print_section(&text, section);
    }
    text_add(&text, ")\n");
    return source_from_string(arena, name, text_string(&text));
}

static Sexpr files_of_texts(Arena *arena, const char *domain, const char *problem)
{
    const Sexpr files[] = {sexpr_parse(arena, domain), sexpr_parse(arena, problem)};
    return (Sexpr){.items = ARENA_COPY(arena, Sexpr, files, 2), .count = 2};
}

static const Specimen *decided(Arena *arena, Sexpr files, const PlannerInput *input, uint64_t work)
{
    const Budget whole = budget_unlimited(arena_runtime(arena));
    Budget budget = budget_part(&whole, work);
    Specimen specimen = {files, *input, .truth = oracle_decide(arena, input->task, &budget)};
    if (specimen.truth.status != PLAN_FOUND && specimen.truth.status != PLAN_UNSOLVABLE)
        return NULL;
    specimen.features = features_of(arena, &files, input->task);
    if (specimen.truth.status == PLAN_UNSOLVABLE)
        specimen.features |= FEATURE_BIT(FEATURE_NO_PLAN);
    else if (specimen.truth.plan.steps.count == 0)
        specimen.features |= FEATURE_BIT(FEATURE_EMPTY_PLAN);
    return ARENA_COPY(arena, Specimen, &specimen, 1);
}

/* Our reader is lenient. PDDL wants an action and a predicate, and costs in full or not at all. */
static bool is_standard(const PlannerInput *input)
{
    const PddlTask *task = input->task;
    const char *domain = input->domain->text, *problem = input->problem->text;
    const bool has_costs = strstr(domain, "(:functions") && strstr(domain, "(total-cost)") &&
                           strstr(problem, "(= (total-cost) 0)");
    return task->actions.count > 0 && task->predicates.count > 0 &&
           (task->minimizes_cost ? has_costs && strstr(domain, "(increase")
                                 : !strstr(domain, "(:functions"));
}

const Specimen *specimen_new(Arena *arena, Sexpr files, uint64_t work)
{
    const char *requirements = features_requirements(arena, features_of(arena, &files, NULL));
    PlannerInput input = {NULL, printed(arena, &files.items[0], "domain.pddl", requirements),
                          printed(arena, &files.items[1], "problem.pddl", NULL)};
    Diagnostics diag = diag_new(arena);
    input.task = pddl_read(arena, input.domain, input.problem, &diag);
    return input.task && diag.warning_count == 0 && is_standard(&input)
               ? decided(arena, files, &input, work)
               : NULL;
}

const Specimen *specimen_of_texts(Arena *arena, const char *domain, const char *problem,
                                  uint64_t work)
{
    return specimen_new(arena, files_of_texts(arena, domain, problem), work);
}

const Specimen *specimen_verbatim(Arena *arena, const PlannerInput *input, uint64_t work)
{
    return decided(arena, files_of_texts(arena, input->domain->text, input->problem->text), input,
                   work);
}

const Specimen *specimen_copy(Arena *arena, const Specimen *specimen)
{
    const PlannerInput *old = &specimen->input;
    PlannerInput input = {
        NULL, source_from_string(arena, "domain.pddl", string_copy(arena, old->domain->text)),
        source_from_string(arena, "problem.pddl", string_copy(arena, old->problem->text))};
    Diagnostics diag = diag_new(arena);
    input.task = pddl_read(arena, input.domain, input.problem, &diag);
    return input.task ? specimen_verbatim(arena, &input, WORK_UNLIMITED) : NULL;
}

Sexpr specimen_files_of(Arena *arena, const PddlTask *task)
{
    Text domain = text_new(arena), problem = text_new(arena);
    pddl_print_domain(&domain, task);
    pddl_print_problem(&problem, task);
    return files_of_texts(arena, text_string(&domain), text_string(&problem));
}

size_t specimen_line_count(const Specimen *specimen)
{
    const Source *sources[] = {specimen->input.domain, specimen->input.problem};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        for (const char *at = sources[i]->text; *at; at++)
            count += *at == '\n';
    return count;
}
