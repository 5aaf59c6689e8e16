/* The shortest way to a call tends to leave all data alike, and then a system may take the wrong
 * item, copy in the wrong direction or mix up two values unseen. So each case and transition is
 * also tried, with each of its telling arguments, where the data before and after it are most
 * varied among the states that a bounded exploration sees. Where many arguments keep that shallow,
 * short random walks supply the kinds of call that lie deeper. */
#include "base/tunables.h"
#include "frontend/export/pddl/task_size.h"
#include "testgen/cover/condition.h"
#include "testgen/cover/criteria.h"

#include "base/random.h"
#include "base/sort.h"

#include <math.h>

enum { WORK_PER_CELL = 10, MOST_COUNTED = 4 /* further items make tests longer, not keener */ };
enum { WALK_LENGTH = 12 };

/* A kind of call, and its best example so far. */
typedef struct {
    Index operation, taken, fired;
    Index param;    /* NO_INDEX if there is none */
    Index argument; /* among the telling ones; of an object, whether another comes before it */
} CallKind;

typedef struct {
    CallKind kind;
    size_t first_variety, variety;
    Index state; /* NO_INDEX for the end of `walk` */
    Call call;
    Calls walk;
} Example;

typedef struct {
    Targets *all;
    Arena *arena, *scratch;
    State initial;
    Values *telling; /* by the number of a parameter's local */
    Interner kinds;
    VEC(Example) examples;
    Calls walk;
} Collector;

static size_t at_most_counted(size_t count)
{
    return MIN(count, MOST_COUNTED);
}

static size_t variety_of_items(const Value *items, size_t count)
{
    Value distinct[MOST_COUNTED];
    size_t distinct_count = 0;
    size_t present = 0;
    size_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == VALUE_NULL)
            continue;
        present++;
        changes += i > 0 && items[i - 1].kind != VALUE_NULL && !value_equal(items[i - 1], items[i]);
        if (distinct_count < MOST_COUNTED &&
            value_find(distinct, distinct_count, items[i]) == NO_INDEX)
            distinct[distinct_count++] = items[i];
    }
    return at_most_counted(present) + at_most_counted(changes) + distinct_count;
}

static size_t variety_of(const Collector *collector, State state)
{
    const Model *model = collector->all->model;
    size_t variety = 0;
    Values scalars = {0};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const Value *cells = &state.cells[variable->first_cell];
        if (variable->params.count > 0) {
            variety += variety_of_items(cells, variable->cell_count);
        } else if (cells->kind == VALUE_SEQUENCE || cells->kind == VALUE_MAP) {
            variety += variety_of_items(cells->sequence->items, cells->sequence->count);
        } else {
            variety += !value_equal(*cells, collector->initial.cells[variable->first_cell]);
            variety += cells->kind != VALUE_BOOL &&
                       value_find(scalars.items, scalars.count, *cells) == NO_INDEX;
            VEC_PUSH(collector->scratch, &scalars, *cells);
        }
    }
    Values *columns = ARENA_ARRAY(collector->scratch, Values, model->fields.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        for (size_t i = 0; i < fields->count && slot_is_live(model, state, slot); i++) {
            const Value value = state.cells[cell_of_slot(model, slot) + 1 + i];
            VEC_PUSH(collector->scratch, &columns[fields->items[i]], value);
            if (value.kind == VALUE_SEQUENCE || value.kind == VALUE_MAP)
                variety += variety_of_items(value.sequence->items, value.sequence->count);
        }
    }
    for (size_t i = 0; i < model->fields.count; i++)
        variety += variety_of_items(columns[i].items, columns[i].count);
    return variety;
}

static Index argument_kind(const Collector *collector, State state, const Local *param,
                           Value argument)
{
    const Model *model = collector->all->model;
    if (argument.kind != VALUE_OBJECT) {
        const Values *telling = &collector->telling[param->number];
        return value_find(telling->items, telling->count, argument);
    }
    Index slot = slot_class(model, (Index)argument.integer)->first_slot;
    while (!slot_is_live(model, state, slot))
        slot++;
    return slot != argument.integer;
}

static void offer(Collector *collector, CallKind kind, const Visit *visit, const Call *call,
                  size_t variety)
{
    const Interned known = intern_bytes(collector->arena, &collector->kinds, &kind, sizeof kind);
    const bool is_walking = visit->id == NO_INDEX;
    const size_t to_beat = is_walking ? 0 : variety;
    if (known.is_new)
        VEC_PUSH(collector->arena, &collector->examples, (Example){kind, to_beat, to_beat});
    Example *example = &collector->examples.items[known.index];
    if (variety > example->variety && (known.is_new || !is_walking))
        *example = (Example){kind,
                             example->first_variety,
                             variety,
                             visit->id,
                             call_copy(collector->arena, collector->all->model, call),
                             collector->walk};
}

static void look_at(Collector *collector, const Visit *visit)
{
    const size_t before = variety_of(collector, visit->state);
    for (const Step *step = visit->steps.items; step != visit->steps.items + visit->steps.count;
         step++) {
        const Outcome *outcome = &step->outcome;
        if (outcome->kind != OUTCOME_TAKEN || outcome->refused)
            continue;
        const Locals *params = call_params(collector->all->model, &step->call);
        const size_t variety = before + variety_of(collector, outcome->state);
        CallKind kind = {step->call.operation, outcome->taken,
                         outcome->fired.count > 0 ? outcome->fired.items[0] : NO_INDEX, NO_INDEX};
        if (params->count == 0)
            offer(collector, kind, visit, &step->call, variety);
        for (kind.param = 0; kind.param < params->count; kind.param++) {
            kind.argument = argument_kind(collector, visit->state, params->items[kind.param],
                                          step->call.arguments[kind.param]);
            if (kind.argument != NO_INDEX)
                offer(collector, kind, visit, &step->call, variety);
        }
    }
}

/* NULL if no call changes anything. */
static const Step *random_change(const Model *model, const Visit *visit, Random *random)
{
    const Step *chosen = NULL;
    size_t changes = 0;
    for (size_t i = 0; i < visit->steps.count; i++) {
        const Outcome *outcome = &visit->steps.items[i].outcome;
        if (outcome->kind == OUTCOME_TAKEN &&
            !states_are_identical(model, visit->state, outcome->state) &&
            random_below(random, ++changes) == 0)
            chosen = &visit->steps.items[i];
    }
    return chosen;
}

static void look_along_walk(Collector *collector, Interpreter *interp, Random *random,
                            Budget *budget)
{
    const Model *model = collector->all->model;
    Visit visit = {.id = NO_INDEX, .state = collector->initial};
    collector->walk = (Calls){0};
    while (interp_enabled_steps(interp, collector->scratch, visit.state, budget, &visit.steps)) {
        look_at(collector, &visit);
        budget_spend(budget, WORK_PER_CELL * model->cell_count * (visit.steps.count + 1));
        const Step *step = random_change(model, &visit, random);
        if (!step || collector->walk.count == WALK_LENGTH)
            break;
        VEC_PUSH(collector->arena, &collector->walk,
                 call_copy(collector->arena, model, &step->call));
        visit = (Visit){.id = NO_INDEX, .state = step->outcome.state};
    }
    arena_clear(collector->scratch);
}

static const char *argument_words(const Targets *all, const Example *example)
{
    const CallKind *kind = &example->kind;
    if (kind->param == NO_INDEX)
        return "";
    const Local *param = all->model->operations.items[kind->operation].params.items[kind->param];
    const Value argument = example->call.arguments[kind->param];
    if (argument.kind == VALUE_OBJECT)
        return string_format(all->arena, " with %s %s", kind->argument ? "a later" : "the first",
                             param->name);
    return string_format(all->arena, " with %s == %s", param->name,
                         value_string(all->arena, argument));
}

static void add_example(Targets *all, Explorer *explorer, const Example *example)
{
    const CallKind *kind = &example->kind;
    const Model *model = all->model;
    Goal goal = goal_of_case(kind->operation, kind->taken);
    goal.fired = kind->fired;
    const bool is_event = kind->fired != NO_INDEX;
    Target *added = target_add(all,
                               is_event ? model->transitions.items[kind->fired].position
                                        : model->operations.items[kind->operation].position,
                               goals_of(all->arena, goal), "%s%s on varied data",
                               is_event ? model->transitions.items[kind->fired].name
                                        : case_title(all, kind->operation, kind->taken),
                               argument_words(all, example));
    if (example->state != NO_INDEX)
        added->calls = explorer_path(explorer, all->arena, example->state);
    for (size_t i = 0; i < example->walk.count; i++)
        VEC_PUSH(all->arena, &added->calls, call_copy(all->arena, model, &example->walk.items[i]));
    VEC_PUSH(all->arena, &added->calls, call_copy(all->arena, model, &example->call));
}

static int compare_kinds(const void *left, const void *right, const void *context)
{
    const CallKind *a = &((const Example *)left)->kind;
    const CallKind *b = &((const Example *)right)->kind;
    (void)context;
    return a->operation != b->operation ? COMPARE(a->operation, b->operation)
                                        : COMPARE(a->param, b->param);
}

/* So that a model with more arguments to try gets as deep as one with few. */
static uint64_t work_for_variety(const Model *model)
{
    const double scaled = VARIETY_PER_GROUND_SIZE * ground_size_of_calls(model);
    return (uint64_t)fmax(WORK_FOR_VARIETY, fmin(scaled, WORK_MOST_VARIETY));
}

static void collect_examples(Collector *collector, Interpreter *interp)
{
    Targets *all = collector->all;
    const uint64_t work = work_for_variety(all->model);
    Budget budget = budget_part(all->budget, work);
    GraphCursor cursor = graph_cursor(collector->arena, all->graph);
    cursor.wants_states = true;
    for (Visit visit; cursor_next(&cursor, &budget, &visit); arena_clear(collector->scratch)) {
        look_at(collector, &visit);
        budget_spend(&budget, WORK_PER_CELL * all->model->cell_count * visit.steps.count);
    }
    budget_settle(all->budget, &budget);
    if (work == WORK_FOR_VARIETY || cursor_has_seen_all(&cursor))
        return;
    budget = budget_part(all->budget, work);
    for (Random random = random_new(0, 0); budget_check(&budget);)
        look_along_walk(collector, interp, &random, &budget);
    budget_settle(all->budget, &budget);
}

void cover_variety(Targets *all)
{
    const Model *model = all->model;
    if (!model_has_data(model))
        return;
    Arena *arena = arena_new(all->arena);
    Interpreter *interp = interp_new(arena, model);
    const Outcome reset = interp_reset(interp, arena);
    Collector collector = {all, arena, arena_new(arena), reset.state,
                           ARENA_ARRAY(arena, Values, all->store->local_count)};
    for (size_t i = 0; i < model->operations.count; i++) {
        const Locals *params = &model->operations.items[i].params;
        for (size_t k = 0; k < params->count; k++)
            collector.telling[params->items[k]->number] =
                telling_arguments(arena, params->items[k]);
    }
    collect_examples(&collector, interp);
    VEC_SORT(arena, &collector.examples, compare_kinds, NULL);
    for (size_t i = 0; i < collector.examples.count; i++)
        if (collector.examples.items[i].variety > collector.examples.items[i].first_variety)
            add_example(all, reach_graph_explorer(all->graph), &collector.examples.items[i]);
    arena_destroy(arena);
}
