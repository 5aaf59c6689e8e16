/* Follow-ups that change the task itself. In each, the source plan still works. None uses a feature
 * of PDDL that the source does not, so a planner that reads the one can read the other. */
#include "base/intern.h"
#include "mtcore/metamorphic/follow_up.h"
#include "mtcore/metamorphic/task_edit.h"
#include "pddl/print.h"
#include "pddl/read.h"

#include <inttypes.h>

enum { SPARE_OBJECTS = 2, COST_FACTOR = 7, MOST_WEAKENED_GOALS = 2, STEPS_CUT_SHORT = 2 };

typedef struct {
    Arena *arena;
    const PddlTask *task;
    const Plan *plan;
    Random *random;
    MetamorphicRelation relation;
    FollowUps *follow_ups;
} Variants;

static FollowUp *add_variant(const Variants *variants, const PddlTask *task, const Plan *known,
                             const char *description)
{
    FollowUp follow_up = {variants->relation, description, task};
    follow_up_know(variants->arena, &follow_up, known);
    VEC_PUSH(variants->arena, variants->follow_ups, follow_up);
    return &VEC_LAST(variants->follow_ups);
}

static IndexVec shuffled(const Variants *variants, size_t count)
{
    IndexVec order = {0};
    for (Index i = 0; i < count; i++)
        VEC_PUSH(variants->arena, &order, i);
    random_shuffle(variants->random, order.items, count);
    return order;
}

static const Index *inverse(Arena *arena, const IndexVec *order)
{
    Index *places = ARENA_ARRAY(arena, Index, order->count);
    for (Index i = 0; i < order->count; i++)
        places[order->items[i]] = i;
    return places;
}

static void rename_all(const Variants *variants, PddlTask *task)
{
    Arena *arena = variants->arena;
    const IndexVec numbers = shuffled(variants, task->predicates.count);
    for (size_t i = 0; i < task->predicates.count; i++)
        task->predicates.items[i].name = string_format(arena, "p%u", numbers.items[i]);
    for (size_t i = PDDL_TYPE_OBJECT + 1; i < task->types.count; i++)
        if (task->types.items[i].name)
            task->types.items[i].name = string_format(arena, "t%zu", i);
    for (size_t i = 0; i < task->functions.count; i++)
        task->functions.items[i].name = string_format(arena, "f%zu", i);
    for (size_t i = 0; i < task->objects.count; i++)
        task->objects.items[i].name = string_format(arena, "o%zu", i);
    for (size_t i = 0; i < task->actions.count; i++)
        task->actions.items[i].name = string_format(arena, "a%zu", i);
}

static void shuffle_init_and_goal(const Variants *variants, PddlTask *task)
{
    const IndexVec fact_order = shuffled(variants, task->init.count);
    PddlFacts init = {0};
    for (size_t i = 0; i < fact_order.count; i++)
        VEC_PUSH(variants->arena, &init, task->init.items[fact_order.items[i]]);
    task->init = init;
    const PddlFormulas parts = pddl_conjuncts(variants->arena, task->goal.formula);
    const IndexVec part_order = shuffled(variants, parts.count);
    PddlFormulas goal = {0};
    for (size_t i = 0; i < part_order.count; i++)
        VEC_PUSH(variants->arena, &goal, parts.items[part_order.items[i]]);
    task->goal.formula = pddl_conjunction(variants->arena, goal);
}

static void add_renamed(const Variants *variants)
{
    Arena *arena = variants->arena;
    const IndexVec objects = shuffled(variants, variants->task->objects.count);
    const IndexVec actions = shuffled(variants, variants->task->actions.count);
    const PddlTask *reordered = task_with_objects(arena, variants->task, &objects);
    PddlTask *task = task_editable(arena, reordered);
    for (size_t i = 0; i < actions.count; i++)
        task->actions.items[i] = reordered->actions.items[actions.items[i]];
    shuffle_init_and_goal(variants, task);
    rename_all(variants, task);

    const Index *new_object = inverse(arena, &objects);
    const Index *new_action = inverse(arena, &actions);
    Plan known = {0};
    for (size_t i = 0; i < variants->plan->steps.count; i++) {
        const PlanStep *step = &variants->plan->steps.items[i];
        const size_t count = variants->task->actions.items[step->action].parameter_count;
        Index *arguments = ARENA_ARRAY(arena, Index, count);
        for (size_t k = 0; k < count; k++)
            arguments[k] = new_object[step->arguments[k]];
        VEC_PUSH(arena, &known.steps, (PlanStep){new_action[step->action], arguments});
    }
    FollowUp *follow_up = add_variant(variants, task, &known, "with all renamed and reordered");
    follow_up->source_action = actions.items;
    follow_up->source_object = objects.items;
}

static const char *unused_name(Arena *arena, const PddlTask *task, const char *wanted)
{
    Interner taken = {0};
    for (size_t i = 0; i < task->types.count; i++)
        if (task->types.items[i].name)
            intern_string(arena, &taken, task->types.items[i].name);
    for (size_t i = 0; i < task->objects.count; i++)
        intern_string(arena, &taken, task->objects.items[i].name);
    for (size_t i = 0; i < task->predicates.count; i++)
        intern_string(arena, &taken, task->predicates.items[i].name);
    for (size_t i = 0; i < task->actions.count; i++)
        intern_string(arena, &taken, task->actions.items[i].name);
    return intern_fresh_name(arena, &taken, wanted, "-");
}

static void add_spare_objects(const Variants *variants)
{
    Arena *arena = variants->arena;
    PddlTask *task = task_editable(arena, variants->task);
    IndexVec types = {0};
    if (task->types.count > 1) {
        const PddlType type = {unused_name(arena, task, "spare-part")};
        VEC_PUSH(arena, &types, (Index)task->types.count);
        VEC_PUSH(arena, &task->types, type);
    }
    for (size_t i = 0; i < SPARE_OBJECTS; i++) {
        const PddlObject object = {unused_name(arena, task, "spare"), types};
        VEC_PUSH(arena, &task->objects, object);
    }
    add_variant(variants, task, variants->plan, "with objects that nothing is said of");
}

static bool scale(Cost *cost)
{
    const bool fits = *cost <= PDDL_MAX_COST / COST_FACTOR;
    *cost *= fits ? COST_FACTOR : 1;
    return fits;
}

static void add_scaled(const Variants *variants)
{
    PddlTask *task = task_editable(variants->arena, variants->task);
    bool suits = task->minimizes_cost;
    for (size_t i = 0; i < task->actions.count; i++)
        suits &= scale(&task->actions.items[i].cost);
    for (size_t i = 0; i < task->values.count; i++)
        suits &= scale(&task->values.items[i].value);
    if (suits)
        add_variant(variants, task, variants->plan,
                    string_format(variants->arena, "with all costs times %d", COST_FACTOR));
}

static void add_weakened(const Variants *variants)
{
    Arena *arena = variants->arena;
    const size_t count = pddl_conjuncts(arena, variants->task->goal.formula).count;
    const IndexVec order = shuffled(variants, count);
    for (size_t i = 0; count > 1 && i < MOST_WEAKENED_GOALS; i++) {
        PddlTask *task = ARENA_COPY(arena, PddlTask, variants->task, 1);
        PddlFormulas parts = pddl_conjuncts(arena, task->goal.formula);
        const PddlFormula *dropped = parts.items[order.items[i]];
        parts.items[order.items[i]] = VEC_LAST(&parts);
        parts.count--;
        task->goal.formula = pddl_conjunction(arena, parts);
        add_variant(
            variants, task, variants->plan,
            string_format(arena, "without the goal %s",
                          pddl_formula_string(arena, task, dropped, &task->goal.variables, NULL)));
    }
}

static const char *fact_key(Arena *arena, const PddlTask *task, PddlFact fact)
{
    const PddlPredicate *predicate = &task->predicates.items[fact.symbol];
    return pddl_call_string(arena, task, predicate->name, fact.objects,
                            predicate->parameters.count);
}

/* Adds a literal for each of `facts` that is not among `others`. */
static void add_difference(Arena *arena, PddlTask *task, PddlEffect *effect, const PddlFacts *facts,
                           const PddlFacts *others, bool deletes)
{
    Interner known = {0};
    for (size_t i = 0; i < others->count; i++)
        intern_string(arena, &known, fact_key(arena, task, others->items[i]));
    for (size_t i = 0; i < facts->count; i++) {
        const PddlFact fact = facts->items[i];
        if (!intern_string(arena, &known, fact_key(arena, task, fact)).is_new)
            continue;
        PddlLiteral literal = {{fact.symbol}, deletes};
        for (size_t k = 0; k < task->predicates.items[fact.symbol].parameters.count; k++) {
            VEC_PUSH(arena, &literal.atom.terms, (PddlTerm){false, fact.objects[k]});
            task->objects.items[fact.objects[k]].is_constant = true;
        }
        VEC_PUSH(arena, &effect->literals, literal);
    }
}

/* One action that does to the initial state what the prefix does. It needs what it deletes. */
static PddlAction shortcut_for(Arena *arena, PddlTask *task, const Plan *prefix)
{
    const PddlFacts after = task_after(arena, task, prefix)->init;
    PddlEffect effect = {0};
    add_difference(arena, task, &effect, &task->init, &after, true);
    PddlFormula *precondition = ARENA_NEW(arena, PddlFormula);
    precondition->kind = PDDL_AND;
    for (size_t i = 0; i < effect.literals.count; i++) {
        PddlFormula *needed = ARENA_NEW(arena, PddlFormula);
        *needed = (PddlFormula){PDDL_ATOM, .atom = effect.literals.items[i].atom};
        VEC_PUSH(arena, &precondition->parts, needed);
    }
    add_difference(arena, task, &effect, &after, &task->init, false);
    PddlAction action = {unused_name(arena, task, "shortcut"), .precondition = precondition};
    VEC_PUSH(arena, &action.effects, effect);
    return action;
}

/* With costs, a bait for planners that count steps: the whole plan at once, but dearer. Without, a
 * real saving that must not be missed. */
static void add_shortcut(const Variants *variants)
{
    Arena *arena = variants->arena;
    const Plan *plan = variants->plan;
    if (plan->steps.count < STEPS_CUT_SHORT || plan->cost >= PDDL_MAX_COST)
        return;
    PddlTask *task = task_editable(arena, variants->task);
    Plan prefix = *plan;
    Plan known = *plan;
    if (!task->minimizes_cost) {
        prefix.steps.count = STEPS_CUT_SHORT;
        known = (Plan){0};
        VEC_PUSH(arena, &known.steps, (PlanStep){(Index)task->actions.count});
        for (size_t i = STEPS_CUT_SHORT; i < plan->steps.count; i++)
            VEC_PUSH(arena, &known.steps, plan->steps.items[i]);
    }
    PddlAction shortcut = shortcut_for(arena, task, &prefix);
    shortcut.cost = task->minimizes_cost ? plan->cost + 1 : 1;
    VEC_PUSH(arena, &task->actions, shortcut);
    add_variant(variants, task, &known,
                string_format(arena,
                              "with an action of cost %" PRId64 " that does its first %zu steps",
                              shortcut.cost, prefix.steps.count));
}

void follow_ups_add_variants(Arena *arena, FollowUps *follow_ups, MetamorphicRelation relation,
                             const PddlTask *task, const Plan *plan, Random *random)
{
    static void (*const makers[])(const Variants *variants) = {
        [RELATION_RENAMING] = add_renamed,      [RELATION_IRRELEVANT_OBJECTS] = add_spare_objects,
        [RELATION_SCALED_COSTS] = add_scaled,   [RELATION_WEAKENED_GOAL] = add_weakened,
        [RELATION_ADDED_ACTION] = add_shortcut,
    };
    makers[relation](&(Variants){arena, task, plan, random, relation, follow_ups});
}
