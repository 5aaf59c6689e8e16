#include "tools/cli/target_input.h"

#include "frontend/language/language.h"

const Option target_options[] = {
    {"operation", OPTION_TEXT, "NAME",
     .help = "a state where this operation can be called; NAME.CASE for one of its cases"},
    {"transition", OPTION_TEXT, "NAME", .help = "a state where a call fires this transition"},
    {"goal", OPTION_TEXT, "NAME", .help = "a state that meets this goal"},
    {"where", OPTION_TEXT, "EXPR",
     .help = "a state where this holds; it may narrow one of the above"},
    {0},
};

static Aims operation_aims(Arena *arena, const Model *model)
{
    Aims aims = {0};
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        VEC_PUSH(arena, &aims, aim_new(AIM_ENABLED, operation->name, i, NULL));
        for (Index k = 0; k < operation->cases.count && operation->cases.items[k].name; k++) {
            VEC_PUSH(arena, &aims,
                     aim_new(AIM_ENABLED,
                             string_format(arena, "%s.%s", operation->name,
                                           operation->cases.items[k].name),
                             i, NULL));
            VEC_LAST(&aims).taken = k;
        }
    }
    return aims;
}

static Aims transition_aims(Arena *arena, const Model *model)
{
    Aims aims = {0};
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(arena, &aims,
                 aim_new(AIM_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&aims).fired = i;
    }
    return aims;
}

static Aims goal_aims(Arena *arena, const Model *model)
{
    Aims aims = {0};
    for (size_t i = 0; i < model->goals.count; i++)
        VEC_PUSH(arena, &aims,
                 aim_new(AIM_STATE, model->goals.items[i].name, NO_INDEX,
                         model->goals.items[i].condition));
    return aims;
}

static const struct {
    const char *option;
    Aims (*aims)(Arena *arena, const Model *model);
} named_kinds[] = {
    {"operation", operation_aims}, {"transition", transition_aims}, {"goal", goal_aims}};

static size_t count_named(const Invocation *cli)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++)
        count += cli_given(cli, named_kinds[i].option);
    return count;
}

bool cli_has_target(const Invocation *cli)
{
    return count_named(cli) > 0 || cli_given(cli, "where");
}

static bool choose(Invocation *cli, const char *kind, const Aims *aims, Aim *chosen)
{
    const char *wanted = cli_text(cli, kind);
    StringVec names = {0};
    for (size_t i = 0; i < aims->count; i++)
        VEC_PUSH(cli->arena, &names, aims->items[i].name);
    const Index at = string_vec_find(&names, wanted);
    if (at == NO_INDEX) {
        diag_error(cli->diag, NOWHERE, "the model has no %s '%s'", kind, wanted);
        diag_suggest(cli->diag, wanted, names.items, names.count);
        return false;
    }
    *chosen = aims->items[at];
    return true;
}

static bool narrow(Invocation *cli, const Model *model, Aim *aim)
{
    const char *text = cli_text(cli, "where");
    const Expr *where = model_read_expression(
        model, source_from_string(cli->arena, "--where", text), &type_bool, cli->diag);
    if (!where)
        return false;
    aim->condition = aim->condition ? expr_and(model->store, aim->condition, where) : where;
    aim->name = aim->name ? string_format(cli->arena, "%s where %s", aim->name, text) : text;
    return true;
}

bool cli_target(Invocation *cli, const Model *model, Aim *aim)
{
    if (!cli_has_target(cli) || count_named(cli) > 1) {
        diag_error(cli->diag, NOWHERE, "'%s' takes one target", cli->command->name);
        diag_hint(cli->diag,
                  "give --operation NAME, --transition NAME, --goal NAME or --where EXPR");
        return false;
    }
    *aim = aim_new(AIM_STATE, NULL, NO_INDEX, NULL);
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++) {
        if (!cli_given(cli, named_kinds[i].option))
            continue;
        const Aims aims = named_kinds[i].aims(cli->arena, model);
        if (!choose(cli, named_kinds[i].option, &aims, aim))
            return false;
    }
    return !cli_given(cli, "where") || narrow(cli, model, aim);
}

Aims cli_targets(Invocation *cli, const Model *model)
{
    const Aims all = (model->goals.count > 0 ? goal_aims : operation_aims)(cli->arena, model);
    if (!cli_has_target(cli) && all.count > 0)
        return all;
    Aim *named = ARENA_NEW(cli->arena, Aim);
    return (Aims){named, cli_target(cli, model, named) ? 1 : 0};
}
