#include "frontend/semantics/choices.h"

#include "frontend/model/json.h"
#include "frontend/model/sample.h"

enum { FURTHEST_FROM_SAMPLE = 32 };

static bool type_has_default_max(const Type *type)
{
    const bool is_collection =
        type->kind == TYPE_SEQUENCE || type->kind == TYPE_SET || type->kind == TYPE_MAP;
    return type->kind == TYPE_STRING ? type->max_length == STRING_DEFAULT_MAX
                                     : is_collection && type->max_length == COLLECTION_DEFAULT_MAX;
}

static bool is_listable(const Type *type)
{
    return type->kind == TYPE_OBJECT || type_size(type) <= ARGUMENTS_MAX_WHOLE_TYPE;
}

bool choice_is_exhaustive(const Local *name)
{
    return name->sources.count > 0 || is_listable(name->type) || name->type->samples_all;
}

static void add_candidate(Arena *arena, const Type *type, Value value, Values *values)
{
    if (type_contains(type, value) && value_find(values->items, values->count, value) == NO_INDEX)
        VEC_PUSH(arena, values, value);
}

/* Where a source faults, the conditions fault too or fail before it. Any value will show which. */
static void add_from_source(Evaluator *evaluator, Arena *arena, const Local *name,
                            const Expr *source, Values *values)
{
    Value all;
    if (!evaluate(evaluator, source, &all))
        add_candidate(arena, name->type, name->arguments.items[0], values);
    else
        for (size_t i = 0; value_has_items(all) && i < all.sequence->count; i++)
            add_candidate(arena, name->type, all.sequence->items[i], values);
}

static void add_from_clue(Evaluator *evaluator, Arena *arena, const Type *type, const Doc *clue,
                          Values *values)
{
    Value value;
    if (value_from_json(evaluator->model, type, clue, &value, NULL))
        add_candidate(arena, type, value, values);
    for (size_t i = 0; clue->kind == DOC_MAP && i < doc_count(clue); i++)
        add_candidate(arena, type,
                      value_symbol(evaluator->model->store, clue->entries.items[i].key), values);
}

/* A default `max` is our bound, and no promise that what the system picks is small. */
static void add_oversized_clues(Evaluator *evaluator, Arena *arena, const Type *type,
                                Values *values)
{
    if (evaluator->clues.count == 0 || !type_has_default_max(type))
        return;
    Type wide = *type;
    wide.max_length = SIZE_MAX;
    Values seen = {0};
    for (size_t i = 0; i < evaluator->clues.count; i++)
        add_from_clue(evaluator, arena, &wide, evaluator->clues.items[i], &seen);
    for (size_t i = 0; i < seen.count; i++)
        if (!type_contains(type, seen.items[i]))
            VEC_PUSH(arena, values, seen.items[i]);
}

static Values live_objects(const Evaluator *evaluator, Arena *arena, const Type *type)
{
    const IndexVec *slots = &evaluator->slots[type->class];
    Values values = {0};
    for (size_t i = 0; i < slots->count; i++)
        if (slot_is_live(evaluator->model, evaluator->state, slots->items[i]))
            VEC_PUSH(arena, &values, value_object(slots->items[i]));
    if (type->optional)
        VEC_PUSH(arena, &values, NULL_VALUE);
    return values;
}

Values choice_candidates(Evaluator *evaluator, Arena *arena, const Local *name)
{
    const Type *type = name->type;
    Values values = {0};
    if (type->kind == TYPE_OBJECT)
        return live_objects(evaluator, arena, type);
    if (type->kind == TYPE_STALE) {
        if (value_is_true(evaluator->state.cells[cell_of_stale(evaluator->model, type->class)]))
            VEC_PUSH(arena, &values, value_stale(type->class));
    } else if (name->sources.count > 0) {
        for (size_t i = 0; i < name->sources.count; i++)
            add_from_source(evaluator, arena, name, name->sources.items[i], &values);
    } else if (is_listable(type)) {
        values = type_values(arena, evaluator->model->store, type);
    } else {
        VEC_APPEND(arena, &values, &name->arguments);
        for (size_t i = 0; i < evaluator->clues.count; i++)
            add_from_clue(evaluator, arena, type, evaluator->clues.items[i], &values);
    }
    add_oversized_clues(evaluator, arena, type, &values);
    return values;
}

/* Whether the local's value stands, as it is, somewhere in that of the expression. */
static bool shows(const Expr *expr, const Local *local)
{
    expr = expr_without_let(expr);
    if (expr->kind != EXPR_OPERATOR)
        return expr->kind == EXPR_LOCAL && expr->local == local;
    const bool builds = expr->op == OP_RECORD || expr->op == OP_LIST || expr->op == OP_SET ||
                        expr->op == OP_UNION || expr->op == OP_PUT || expr->op == OP_MAP ||
                        (expr->op == OP_ADD && expr->type->kind == TYPE_SEQUENCE);
    for (size_t i = 0; builds && i < expr->operands.count; i++)
        if (shows(expr->operands.items[i], local))
            return true;
    return false;
}

static Guess guess_about(const Model *model, const Chooser *chooser, const Local *name)
{
    if (choice_is_exhaustive(name))
        return GUESS_NONE;
    for (size_t i = 0; i < chooser->returns->count; i++)
        if (shows(chooser->returns->items[i].value, name))
            return GUESS_IN_RESULT;
    for (size_t i = 0; chooser->ensures && i < chooser->ensures->count; i++) {
        const Assignment *assignment = &chooser->ensures->items[i];
        if (!model->variables.items[assignment->variable].hidden && shows(assignment->value, name))
            return GUESS_IN_STATE;
    }
    for (size_t i = 0; chooser->sets && i < chooser->sets->count; i++) {
        const FieldChange *set = &chooser->sets->items[i];
        if (!model->fields.items[set->field].hidden &&
            !model->classes.items[set->object->type->class].hidden && shows(set->value, name))
            return GUESS_IN_STATE;
    }
    return GUESS_UNTOLD;
}

typedef struct {
    Run *run;
    const Chooser *chooser;
    Value *values;
    size_t tried;
    Selections *selections;
} Listing;

static bool add_if_allowed(Listing *listing)
{
    Run *run = listing->run;
    const Choices *choices = listing->chooser->choices;
    const Matches *matches = listing->chooser->matches;
    if (++listing->tried > INTERP_MAX_OUTCOMES)
        return run_stop(run, OUTCOME_OUT_OF_BOUNDS, choices->names.items[0]->position,
                        "the system has more than %d values to choose from", INTERP_MAX_OUTCOMES);
    const size_t width = matches ? matches->pattern->objects.count : 0;
    Values objects = {0};
    size_t allowed = 0;
    for (size_t i = 0; i < (matches ? matches->count : 1); i++) {
        Value holds = value_bool(true);
        if (matches)
            match_bind(run->evaluator, matches, i);
        if (choices->where && !run_evaluate(run, choices->where, &holds))
            return false;
        allowed += value_is_true(holds);
        for (size_t k = 0; value_is_true(holds) && k < width; k++)
            VEC_PUSH(run->scratch, &objects, matches->objects[i * width + k]);
    }
    if (allowed > 0)
        VEC_PUSH(run->scratch, listing->selections,
                 (Selection){ARENA_COPY(run->scratch, Value, listing->values, choices->names.count),
                             {matches ? matches->pattern : NULL, allowed, objects.items}});
    return true;
}

static bool list_from(Listing *listing, size_t at)
{
    const Locals *names = &listing->chooser->choices->names;
    if (at == names->count)
        return add_if_allowed(listing);
    Run *run = listing->run;
    const Values candidates = choice_candidates(run->evaluator, run->scratch, names->items[at]);
    for (size_t i = 0; i < candidates.count; i++) {
        listing->values[at] = candidates.items[i];
        eval_bind(run->evaluator, names->items[at], candidates.items[i]);
        if (!list_from(listing, at + 1))
            return false;
    }
    return true;
}

/* The samples of an id may all be taken, but the system has more to choose from. */
static bool add_one_past_samples(Listing *listing, const Local *name)
{
    for (int64_t distance = 1; distance <= FURTHEST_FROM_SAMPLE; distance++) {
        for (size_t i = 0; i < name->arguments.count && listing->selections->count == 0; i++) {
            Value *value = &listing->values[0];
            *value = name->arguments.items[i];
            if (value->kind != VALUE_INTEGER ||
                __builtin_add_overflow(value->integer, distance, &value->integer) ||
                !type_contains(name->type, *value))
                continue;
            eval_bind(listing->run->evaluator, name, *value);
            if (!add_if_allowed(listing))
                return false;
        }
    }
    return true;
}

bool choices_list(Run *run, const Chooser *chooser, Selections *selections)
{
    const Locals *names = &chooser->choices->names;
    for (size_t i = 0; i < names->count; i++)
        guess_add(&run->outcome.guess, guess_about(run->model, chooser, names->items[i]));
    Listing listing = {run, chooser, ARENA_ARRAY(run->scratch, Value, names->count), 0, selections};
    return list_from(&listing, 0) &&
           (selections->count > 0 || names->count > 1 || choice_is_exhaustive(names->items[0]) ||
            add_one_past_samples(&listing, names->items[0]));
}

void choices_bind(Evaluator *evaluator, const Choices *choices, const Value *values, Arena *arena,
                  ChosenValues *chosen)
{
    for (size_t i = 0; values && i < choices->names.count; i++) {
        eval_bind(evaluator, choices->names.items[i], values[i]);
        VEC_PUSH(arena, chosen, (Chosen){choices->names.items[i], values[i]});
    }
}

bool picks_advance(Arena *arena, const Outcome *outcome, IndexVec *picks)
{
    size_t count = outcome->picks.count;
    while (count > 0 && outcome->picks.items[count - 1] + 1 >= outcome->forks.items[count - 1])
        count--;
    if (count == 0)
        return false;
    *picks = (IndexVec){ARENA_COPY(arena, Index, outcome->picks.items, count), count, count};
    picks->items[count - 1]++;
    return true;
}

Outcome outcome_of_too_many(const Operation *operation, State state)
{
    return (Outcome){OUTCOME_OUT_OF_BOUNDS, state, NO_INDEX,
                     .why = {operation->position, "it has too many outcomes"}};
}
