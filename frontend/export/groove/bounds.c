/* GROOVE knows no bounds, so a rule must not match where its call would leave them: it tests the
 * values that it is about to write, and counts the objects that would be left. The same counts tell
 * what becomes of the supply of stale names. */
#include "frontend/export/groove/rule.h"

#include "frontend/model/layout.h"

/* A rule or sub-rule, with the way to it. */
typedef struct Site Site;

struct Site {
    const Rule *rule;
    const Site *outer; /* NULL for the case's own rule, which is matched already */
};

typedef VEC(const Site *) Sites;

static void gather_sites(Arena *arena, const Rule *rule, const Site *outer, Sites *sites)
{
    Site *site = ARENA_NEW(arena, Site);
    *site = (Site){rule, outer};
    VEC_PUSH(arena, sites, site);
    for (size_t i = 0; i < rule->each.count; i++)
        gather_sites(arena, &rule->each.items[i], site, sites);
}

/* Makes the level match once for each time that the site's rule is applied. */
static void match_site(RuleQuery *query, GxlLevel *level, const Site *site)
{
    if (!site->outer)
        return;
    match_site(query, level, site->outer);
    query_match(query, level, &site->rule->match);
}

static bool surely_fits(RuleQuery *query, const Expr *value, const Type *type)
{
    value = expr_without_let(value);
    if (value->kind == EXPR_CONSTANT)
        return type_contains(type, value->value);
    if (value->kind == EXPR_IF)
        return surely_fits(query, value->operands.items[IF_THEN], type) &&
               surely_fits(query, value->operands.items[IF_ELSE], type);
    return sort_of_type(type) == SORT_OBJECT ||
           ((query_is_stored(value) || type->kind == TYPE_BOOL) &&
            type_within(query->store, value->type, type));
}

static void bound_value(RuleQuery *query, const Site *site, const Locals *every, const Expr *value,
                        const Type *type)
{
    if (surely_fits(query, value, type))
        return;
    GxlLevel *top = gxl_top(query->graph);
    if (!site->outer && every->count == 0) {
        query_require(query, top, query_within(query, value, type), true);
        return;
    }
    GxlLevel *counterexample = query_level(query, top, LEVEL_NONE);
    match_site(query, counterexample, site);
    query_match(query, counterexample, &(Pattern){.objects = *every});
    query_require(query, counterexample, query_within(query, value, type), false);
}

static void bound_values(RuleQuery *query, const Case *taken, const Sites *sites)
{
    const Model *model = query->model;
    for (size_t i = 0; i < taken->ensures.count; i++) {
        const Assignment *assignment = &taken->ensures.items[i];
        bound_value(query, sites->items[0], &assignment->every, assignment->value,
                    model->variables.items[assignment->variable].type);
    }
    for (size_t s = 0; s < sites->count; s++) {
        const FieldChanges *sets = &sites->items[s]->rule->sets;
        for (size_t i = 0; i < sets->count; i++)
            bound_value(query, sites->items[s], &(Locals){0}, sets->items[i].value,
                        model->fields.items[sets->items[i].field].type);
    }
}

typedef bool ClassRelation(const Model *model, Index class, Index other);

static GxlNode *sum(RuleQuery *query, GxlNode *a, GxlNode *b)
{
    return a ? query_apply(query, gxl_top(query->graph), "add", a, b, SORT_INT) : b;
}

/* How many objects are created whose class is so related to this one; NULL if none ever is. */
static GxlNode *count_created(RuleQuery *query, const Sites *sites, ClassRelation *related,
                              Index class)
{
    GxlNode *total = NULL;
    for (size_t s = 0; s < sites->count; s++) {
        const Site *site = sites->items[s];
        int64_t each = 0;
        for (size_t i = 0; i < site->rule->created.count; i++)
            each += related(query->model, site->rule->created.items[i]->type->class, class);
        if (each == 0)
            continue;
        GxlNode *count = query_constant(query, value_integer(each)), *times;
        if (site->outer) {
            GxlLevel *top = gxl_top(query->graph);
            match_site(query, query_count(query, top, 0, &times), site);
            count = query_apply(query, top, "mul", count, times, SORT_INT);
        }
        total = sum(query, total, count);
    }
    return total;
}

static bool may_delete(const RuleQuery *query, const Sites *sites, Index class)
{
    for (size_t s = 0; s < sites->count; s++) {
        const Locals *deleted = &sites->items[s]->rule->deleted;
        for (size_t i = 0; i < deleted->count; i++)
            if (classes_overlap(query->model, deleted->items[i]->type->class, class))
                return true;
    }
    return false;
}

/* How many of the class's objects none of the sites deletes. */
static GxlNode *count_survivors(RuleQuery *query, const Sites *sites, Index class)
{
    GxlNode *count;
    GxlLevel *level = query_count(query, gxl_top(query->graph), 0, &count);
    GxlNode *survivor = query_object(query, level, class);
    for (size_t s = 0; s < sites->count; s++) {
        const Locals *deleted = &sites->items[s]->rule->deleted;
        for (size_t i = 0; i < deleted->count; i++) {
            if (!classes_overlap(query->model, deleted->items[i]->type->class, class))
                continue;
            GxlLevel *deletion = query_level(query, level, LEVEL_NONE);
            match_site(query, deletion, sites->items[s]);
            GxlNode *victim =
                query_value(query, deletion, expr_local(query->store, deleted->items[i]));
            query_edge(query, deletion, victim, LABEL_SAME, survivor);
        }
    }
    return count;
}

static void bound_population(RuleQuery *query, const Sites *sites, Index class)
{
    GxlNode *created = count_created(query, sites, class_is_a, class);
    if (!created)
        return;
    const Value max = value_integer((int64_t)query->model->classes.items[class].max);
    query_test(query, gxl_top(query->graph), "le",
               sum(query, created, count_survivors(query, sites, class)),
               query_constant(query, max));
}

static void update_stale_names(RuleQuery *query, const Sites *sites, Index class)
{
    GxlLevel *top = gxl_top(query->graph);
    GxlNode *created = count_created(query, sites, creation_spoils_stale, class);
    const bool deletes = may_delete(query, sites, class);
    if (!created && !deletes)
        return;
    const Place supply = {query_variables(query), query->vocabulary->stale_labels[class],
                          &type_bool};
    GxlNode *is_left = query_read(query, top, supply);
    if (created) {
        GxlNode *zero = query_constant(query, value_integer(0));
        is_left = query_apply(query, top, "and", is_left,
                              query_apply(query, top, "eq", created, zero, SORT_BOOL), SORT_BOOL);
    }
    if (deletes) {
        GxlNode *before = count_survivors(query, &(Sites){0}, class);
        GxlNode *after = count_survivors(query, sites, class);
        is_left = query_apply(query, top, "or", is_left,
                              query_apply(query, top, "lt", after, before, SORT_BOOL), SORT_BOOL);
    }
    gxl_find_edge(query->graph, top, supply.holder, supply.label)->role = ROLE_ERASE;
    gxl_add_edge(query->graph, (GxlEdge){top, supply.holder, is_left, supply.label, ROLE_CREATE});
}

void rule_draw_bounds(RuleQuery *query, const Case *taken)
{
    Sites sites = {0};
    gather_sites(query->arena, &taken->rule, NULL, &sites);
    bound_values(query, taken, &sites);
    for (Index class = 0; class < query->model->classes.count; ++class) {
        bound_population(query, &sites, class);
        if (query->model->classes.items[class].has_stale)
            update_stale_names(query, &sites, class);
    }
}
