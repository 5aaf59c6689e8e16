#include "frontend/export/groove/groove.h"

#include "base/files.h"
#include "base/generated.h"
#include "frontend/export/groove/host.h"
#include "frontend/export/groove/rule.h"
#include "frontend/export/groove/scope.h"
#include "frontend/semantics/interp.h"

#include <string.h>

#define RULE_ENDING ".gpr"

enum { GROOVE_MAX_OPTIONAL = 8 };

typedef struct {
    Arena *arena;
    GrooveVocabulary *vocabulary;
    const char *folder;
    OutputFiles *files;
    Interner rule_names;
} Export;

static Text *add_file(Export *export, const char *name, const char *ending)
{
    Arena *arena = export->arena;
    const char *path = path_join(arena, export->folder, string_format(arena, "%s%s", name, ending));
    VEC_PUSH(arena, export->files, (OutputFile){path, text_new(arena)});
    return &VEC_LAST(export->files).contents;
}

static void add_graph(Export *export, const GxlGraph *graph, const char *ending)
{
    gxl_print(add_file(export, graph->name, ending), graph);
}

static RuleQuery begin_rule(Export *export, const char *name, const char *action_role)
{
    name = fresh_identifier(export->arena, &export->rule_names, name);
    return query_new(arena_new(export->arena), export->vocabulary, name, action_role);
}

static void end_rule(Export *export, const RuleQuery *query)
{
    add_graph(export, query->graph, RULE_ENDING);
    arena_destroy(query->arena);
}

static const char *add_condition(Export *export, const char *name, const char *action_role,
                                 const Expr *condition)
{
    RuleQuery query = begin_rule(export, name, action_role);
    name = query.graph->name;
    GxlLevel *top = gxl_top(query.graph);
    if (condition->kind == EXPR_MATCH)
        query_match(&query, top, condition->pattern);
    else
        query_require(&query, top, condition, true);
    end_rule(export, &query);
    return name;
}

/* Returns the name of the target's rule, which is that of a goal if it is one; or NULL. */
static const char *add_conditions(Export *export, const Model *model, const Expr *target)
{
    const char *target_rule = NULL;
    for (size_t i = 0; i < model->goals.count; i++) {
        const NamedCondition *goal = &model->goals.items[i];
        const char *rule = add_condition(export, goal->name, "condition", goal->condition);
        if (goal->condition == target)
            target_rule = rule;
    }
    for (size_t i = 0; i < model->invariants.count; i++) {
        const NamedCondition *invariant = &model->invariants.items[i];
        add_condition(export, invariant->name, "invariant", invariant->condition);
    }
    return target && !target_rule ? add_condition(export, "target", "condition", target)
                                  : target_rule;
}

static Locals nullable_parameters(Arena *arena, const Operation *operation)
{
    Locals nullable = {0};
    for (size_t i = 0; i < operation->params.count; i++) {
        const Local *param = operation->params.items[i];
        const Values *arguments = &param->arguments;
        if (value_find(arguments->items, arguments->count, NULL_VALUE) != NO_INDEX)
            VEC_PUSH(arena, &nullable, param);
    }
    return nullable;
}

/* A rule for each set of parameters that are null. */
static void add_case(Export *export, const Operation *operation, Index taken,
                     const Locals *nullable)
{
    Arena *arena = export->arena;
    const char *case_name = operation->cases.items[taken].name;
    for (unsigned set = 0; set < 1U << nullable->count; set++) {
        Text name = text_new(arena);
        text_format(&name, "%s%s%s", operation->name, case_name ? "-" : "",
                    case_name ? case_name : "");
        Locals nulls = {0};
        for (size_t i = 0; i < nullable->count; i++) {
            if (set >> i & 1U) {
                VEC_PUSH(arena, &nulls, nullable->items[i]);
                text_format(&name, "-no-%s", nullable->items[i]->name);
            }
        }
        RuleQuery query = begin_rule(export, text_string(&name), "transformer");
        rule_draw(&query, operation, taken, &nulls);
        end_rule(export, &query);
    }
}

static void add_operation(Export *export, const Operation *operation)
{
    GrooveVocabulary *vocabulary = export->vocabulary;
    const Locals nullable = nullable_parameters(export->arena, operation);
    if (nullable.count > GROOVE_MAX_OPTIONAL) {
        vocabulary_refuse(vocabulary, operation->position,
                          string_format(export->arena,
                                        "'%s', which has more than %d optional parameters",
                                        operation->name, GROOVE_MAX_OPTIONAL));
        diag_hint(vocabulary->diag, "leave it out with --skip");
        return;
    }
    for (Index i = 0; i < operation->cases.count; i++) {
        if (operation->cases.items[i].cost != 1)
            diag_warning(vocabulary->diag, operation->position,
                         "GROOVE counts steps, so the cost of '%s' is left out", operation->name);
        add_case(export, operation, i, &nullable);
    }
}

static void add_properties(Export *export, const char *target)
{
    Text *out = add_file(export, "system", ".properties");
    text_add(out, "#" GROOVE_SIGNATURE "\n"
                  "grammarVersion=3.7\n"
                  "grooveVersion=5.8.1\n"
                  "startGraph=start\n"
                  "typeGraph=types\n"
                  "transitionParameters=true\n");
    if (export->vocabulary->needs_big_integers)
        text_add(out, "algebraFamily=big\n");
    if (target)
        text_format(out, "explorationStrategy=bfs inv:%s 1\n", target);
}

bool groove_export(Arena *arena, const Model *model, const Expr *target, const char *folder,
                   OutputFiles *files, Diagnostics *diag)
{
    if (!usage_is_absent(model->openness, "the GROOVE export", diag))
        return false;
    Export export = {arena, vocabulary_new(arena, model, diag), folder, files};
    if (model->states.count > 0) {
        vocabulary_refuse(export.vocabulary, model->states.items[0].position,
                          "a state machine, whose events run to completion");
        diag_hint(diag, "contracts and variables can be exported; PDDL takes machines too");
    }
    refuse_rich_data(export.vocabulary, model, target);
    Outcome reset;
    if (diag->error_count > 0 || !interp_start(interp_new(arena, model), arena, &reset, diag))
        return false;
    for (size_t i = 0; i < model->operations.count; i++)
        add_operation(&export, &model->operations.items[i]);
    const char *target_rule = add_conditions(&export, model, target);
    if (diag->error_count > 0)
        return false;
    add_graph(&export, host_graph(arena, export.vocabulary, "start", reset.state), ".gst");
    add_graph(&export, type_graph(arena, export.vocabulary, "types"), ".gty");
    add_properties(&export, target_rule);
    return true;
}

static bool is_ours(Arena *arena, const char *path)
{
    const Origin origin = generated_origin(arena, path);
    return origin == ORIGIN_OURS || origin == ORIGIN_OURS_WITHOUT_CHECKSUM;
}

void groove_remove_old_rules(Arena *arena, const char *folder, const OutputFiles *files)
{
    Arena *scratch = arena_new(arena);
    Interner current = {0};
    for (size_t i = 0; i < files->count; i++)
        intern_string(scratch, &current, path_file_name(files->items[i].path));
    StringVec names = {0};
    folder_list(scratch, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(scratch, folder, names.items[i]);
        if (string_ends_with(path, RULE_ENDING) &&
            intern_find_string(&current, names.items[i]) == NO_INDEX && is_ours(scratch, path))
            path_remove_tree(path);
    }
    arena_destroy(scratch);
}
