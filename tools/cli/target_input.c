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

static Goals operation_goals(Arena *arena, const Model *model)
{
    Goals goals = {0};
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        VEC_PUSH(arena, &goals, goal_new(GOAL_ENABLED, operation->name, i, NULL));
        for (Index k = 0; k < operation->cases.count && operation->cases.items[k].name; k++) {
            VEC_PUSH(arena, &goals,
                     goal_new(GOAL_ENABLED,
                              string_format(arena, "%s.%s", operation->name,
                                            operation->cases.items[k].name),
                              i, NULL));
            VEC_LAST(&goals).taken = k;
        }
    }
    return goals;
}

static Goals transition_goals(Arena *arena, const Model *model)
{
    Goals goals = {0};
    for (Index i = 0; i < model->transitions.count; i++) {
        VEC_PUSH(arena, &goals,
                 goal_new(GOAL_ENABLED, model->transitions.items[i].name, NO_INDEX, NULL));
        VEC_LAST(&goals).fired = i;
    }
    return goals;
}

static Goals named_goals(Arena *arena, const Model *model)
{
    Goals goals = {0};
    for (size_t i = 0; i < model->goals.count; i++)
        VEC_PUSH(arena, &goals,
                 goal_new(GOAL_STATE, model->goals.items[i].name, NO_INDEX,
                          model->goals.items[i].condition));
    return goals;
}

static const struct {
    const char *option;
    Goals (*goals)(Arena *arena, const Model *model);
} named_kinds[] = {
    {"operation", operation_goals}, {"transition", transition_goals}, {"goal", named_goals}};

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

static bool choose(Invocation *cli, const char *kind, const Goals *goals, Goal *chosen)
{
    const char *wanted = cli_text(cli, kind);
    StringVec names = {0};
    for (size_t i = 0; i < goals->count; i++)
        VEC_PUSH(cli->arena, &names, goals->items[i].name);
    const Index at = string_vec_find(&names, wanted);
    if (at == NO_INDEX) {
        diag_error(cli->diag, NOWHERE, "the model has no %s '%s'", kind, wanted);
        diag_suggest(cli->diag, wanted, names.items, names.count);
        return false;
    }
    *chosen = goals->items[at];
    return true;
}

static bool narrow(Invocation *cli, const Model *model, Goal *goal)
{
    const char *text = cli_text(cli, "where");
    const Expr *where = model_read_expression(
        model, source_from_string(cli->arena, "--where", text), &type_bool, cli->diag);
    if (!where)
        return false;
    goal->condition = goal->condition ? expr_and(model->store, goal->condition, where) : where;
    goal->name = goal->name ? string_format(cli->arena, "%s where %s", goal->name, text) : text;
    return true;
}

bool cli_target(Invocation *cli, const Model *model, Goal *goal)
{
    if (!cli_has_target(cli) || count_named(cli) > 1) {
        diag_error(cli->diag, NOWHERE, "'%s' takes one target", cli->command->name);
        diag_hint(cli->diag,
                  "give --operation NAME, --transition NAME, --goal NAME or --where EXPR");
        return false;
    }
    *goal = goal_new(GOAL_STATE, NULL, NO_INDEX, NULL);
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++) {
        if (!cli_given(cli, named_kinds[i].option))
            continue;
        const Goals goals = named_kinds[i].goals(cli->arena, model);
        if (!choose(cli, named_kinds[i].option, &goals, goal))
            return false;
    }
    return !cli_given(cli, "where") || narrow(cli, model, goal);
}

Goals cli_targets(Invocation *cli, const Model *model)
{
    const Goals all = (model->goals.count > 0 ? named_goals : operation_goals)(cli->arena, model);
    if (!cli_has_target(cli) && all.count > 0)
        return all;
    Goal *named = ARENA_NEW(cli->arena, Goal);
    return (Goals){named, cli_target(cli, model, named) ? 1 : 0};
}
