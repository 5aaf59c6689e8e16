/* An instance from a model and goals in its language. The planner gets the compiled task; its plan
 * is replayed on the interpreter, so requirements and coverage are in the model's own words. */
#include "frontend/export/pddl/compile.h"
#include "frontend/language/language.h"
#include "frontend/load.h"
#include "frontend/semantics/describe.h"
#include "mtcore/campaign/task/instance.h"

/* In a requirement, holds('len(Customer) < 3') reads any expression of the model. */
#define ANY_EXPRESSION "holds"

typedef struct {
    Instance instance;
    const Model *model;
    Interpreter *interp;
    State start;
    Exprs goals;
    const Compiled *compiled;
    Budget *budget;
} ModelInstance;

typedef struct {
    Trace trace;
    const ModelInstance *owner;
    Steps steps;
    Evaluator *evaluator;
    Interner texts; /* of the expressions read so far */
    Exprs expressions;
} ModelTrace;

static const Compiled *compile(const ModelInstance *self, Arena *arena, const Exprs *goals,
                               Diagnostics *diag)
{
    const Goal goal =
        goal_new(GOAL_STATE, "the goals", NO_INDEX, expr_all(self->model->store, goals));
    const Goal *kept = ARENA_COPY(arena, Goal, &goal, 1);
    /* The guards keep the planner from ambiguous calls, which it could not be blamed for. */
    bool *guarded = ARENA_ARRAY(arena, bool, self->model->operations.count);
    for (size_t i = 0; i < self->model->operations.count; i++)
        guarded[i] = true;
    return compile_model(arena, self->model, &(CompileRequest){self->start, kept, 1, guarded},
                         self->budget, diag);
}

static PlannerInput with_goals(Instance *instance, Arena *arena, const IndexVec *goals)
{
    const ModelInstance *self = (const ModelInstance *)instance;
    Exprs chosen = {0};
    for (size_t i = 0; i < goals->count; i++)
        VEC_PUSH(instance->arena, &chosen, self->goals.items[goals->items[i]]);
    Diagnostics ignored = diag_new(arena);
    const Compiled *compiled = compile(self, arena, &chosen, &ignored);
    return (PlannerInput){compiled ? compiled->task : NULL};
}

static const Expr *read_expression(const Model *model, const Source *text, const Type *expected,
                                   Diagnostics *diag)
{
    for (size_t i = 0; i < model->goals.count; i++)
        if (string_equal(model->goals.items[i].name, string_trim(diag->arena, text->text)))
            return model->goals.items[i].condition;
    return model_read_expression(model, text, expected, diag);
}

static PhraseDatum observe(Trace *trace, size_t state, const TraceSymbol *symbol,
                           const StringVec *arguments, Position at, Diagnostics *diag)
{
    ModelTrace *self = (ModelTrace *)trace;
    Arena *arena = trace->arena;
    const Model *model = self->owner->model;
    const char *text = symbol->name;
    if (symbol->number == NO_INDEX)
        text = arguments->items[0];
    else if (arguments->count > 0)
        text = string_format(arena, "%s(%s)", text, string_join(arena, arguments, ", "));
    const Interned known = intern_string(arena, &self->texts, text);
    if (known.is_new)
        VEC_PUSH(
            arena, &self->expressions,
            read_expression(model, source_from_string(arena, "requirement", text), NULL, diag));
    const Expr *expression = self->expressions.items[known.index];
    const State there = state > 0 ? self->steps.items[state - 1].outcome.state : self->owner->start;
    Value value;
    if (expression && eval_expr(self->evaluator, expression, there, &value))
        return datum_read(describe_value(arena, model, value));
    if (expression)
        diag_error(diag, at, "'%s' has no value: %s", text,
                   eval_fault(self->evaluator, arena).message);
    return datum_truth(false);
}

static void declare_type(Trace *trace, const Model *model, const Type *type)
{
    TraceSymbol symbol = {type->name};
    for (size_t i = 0; type->kind == TYPE_LISTED && i < type->values.count; i++) {
        const char *value = describe_value(trace->arena, model, type->values.items[i]);
        VEC_PUSH(trace->arena, &symbol.members, value);
        trace_declare(trace, SYMBOL_OBJECT, (TraceSymbol){value});
    }
    if (type->kind == TYPE_LISTED && type->name)
        trace_declare(trace, SYMBOL_TYPE, symbol);
}

static void declare_symbols(Trace *trace, const Model *model)
{
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        trace_declare(trace, SYMBOL_STATE, (TraceSymbol){variable->name, variable->params.count});
        declare_type(trace, model, variable->type);
    }
    for (size_t i = 0; i < model->states.count; i++)
        if (!model->states.items[i].is_anonymous)
            trace_declare(trace, SYMBOL_STATE, (TraceSymbol){model->states.items[i].name});
    for (size_t i = 0; i < model->goals.count; i++)
        trace_declare(trace, SYMBOL_STATE, (TraceSymbol){model->goals.items[i].name});
    trace_declare(trace, SYMBOL_STATE, (TraceSymbol){ANY_EXPRESSION, 1, NO_INDEX});
    trace_declare(trace, SYMBOL_OBJECT, (TraceSymbol){"null"});
    for (size_t i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        trace_declare(trace, SYMBOL_ACTION,
                      (TraceSymbol){operation->name, operation->params.count});
    }
    for (size_t i = 0; i < model->types.count; i++)
        declare_type(trace, model, model->types.items[i]);
}

static TraceStep trace_step(Arena *arena, const Model *model, const Call *call)
{
    const Operation *operation = &model->operations.items[call->operation];
    TraceStep step = {operation->name, .text = describe_call(arena, model, call)};
    for (size_t i = 0; i < operation->params.count; i++)
        VEC_PUSH(arena, &step.arguments, describe_value(arena, model, call->arguments[i]));
    return step;
}

static Trace *trace(Instance *instance, const Plan *plan, Diagnostics *diag)
{
    const ModelInstance *owner = (const ModelInstance *)instance;
    Arena *arena = instance->arena;
    const Calls calls = compiled_calls(arena, owner->compiled, plan);
    ModelTrace *self = ARENA_NEW(arena, ModelTrace);
    *self = (ModelTrace){{arena, .cost = plan->cost, .observe = observe},
                         owner,
                         interp_replay(owner->interp, arena, owner->start, &calls),
                         evaluator_new(arena, owner->model)};
    declare_symbols(&self->trace, owner->model);
    for (size_t i = 0; i < self->steps.count; i++) {
        const Step *step = &self->steps.items[i];
        VEC_PUSH(arena, &self->trace.steps, trace_step(arena, owner->model, &step->call));
        if (step->outcome.kind != OUTCOME_TAKEN) {
            diag_error(diag, step->outcome.why.position, "the model cannot take step %zu, %s: %s",
                       i + 1, VEC_LAST(&self->trace.steps).text,
                       describe_outcome(arena, owner->model, &step->outcome));
            return NULL;
        }
    }
    return &self->trace;
}

static bool has_call(const Steps *steps, Index operation, Index taken)
{
    for (size_t i = 0; i < steps->count; i++)
        if (steps->items[i].call.operation == operation &&
            (taken == NO_INDEX || steps->items[i].outcome.taken == taken))
            return true;
    return false;
}

static bool has_fired(const Steps *steps, Index transition)
{
    for (size_t i = 0; i < steps->count; i++)
        if (index_vec_find(&steps->items[i].outcome.fired, transition) != NO_INDEX)
            return true;
    return false;
}

static Parts parts(Instance *instance, Trace *traced)
{
    const ModelTrace *self = (const ModelTrace *)traced;
    const Model *model = self->owner->model;
    Arena *arena = instance->arena;
    Parts found = {0};
    for (Index i = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        VEC_PUSH(arena, &found,
                 (Part){PART_ACTION, operation->name, has_call(&self->steps, i, NO_INDEX)});
        for (Index c = 0; c < operation->cases.count && operation->cases.items[c].name; c++) {
            const char *name = string_format(arena, "%s: case %s", operation->name,
                                             operation->cases.items[c].name);
            VEC_PUSH(arena, &found, (Part){PART_EFFECT, name, has_call(&self->steps, i, c)});
        }
    }
    for (Index i = 0; i < model->transitions.count; i++) {
        const char *name = string_format(arena, "transition %s", model->transitions.items[i].name);
        VEC_PUSH(arena, &found, (Part){PART_EFFECT, name, has_fired(&self->steps, i)});
    }
    return found;
}

static const Model *read_model(const Campaign *campaign, Evaluation *evaluation)
{
    const Source *source = instance_fill(&campaign->model, evaluation);
    const ModelFile *file =
        source ? model_file_read(evaluation->arena, source, &(LoadOptions){0}, evaluation->diag)
               : NULL;
    if (file && file->models.count > 1)
        diag_error(evaluation->diag, (Position){source},
                   "a campaign needs a file with one machine");
    return file && file->models.count == 1 ? file->models.items[0] : NULL;
}

/* A goal that comes out blank is not one of this case. */
static void read_goals(ModelInstance *self, const Campaign *campaign, Evaluation *evaluation)
{
    for (size_t i = 0; i < campaign->goals.count; i++) {
        const Source *text = instance_fill(&campaign->goals.items[i], evaluation);
        const char *trimmed = text ? string_trim(evaluation->arena, text->text) : "";
        if (!*trimmed)
            continue;
        VEC_PUSH(evaluation->arena, &self->instance.goals, trimmed);
        VEC_PUSH(evaluation->arena, &self->goals,
                 read_expression(self->model, text, &type_bool, evaluation->diag));
    }
}

Instance *instance_from_model(const Campaign *campaign, Evaluation *evaluation)
{
    static const InstanceMethods methods = {with_goals, trace, parts};
    Arena *arena = evaluation->arena;
    const Model *model = read_model(campaign, evaluation);
    if (!model)
        return NULL;
    ModelInstance *self = ARENA_NEW(arena, ModelInstance);
    *self = (ModelInstance){
        {&methods, arena}, model, interp_new(arena, model), .budget = evaluation->budget};
    const Outcome reset = interp_reset(self->interp, arena);
    if (reset.kind != OUTCOME_TAKEN)
        diag_error(evaluation->diag, reset.why.position, "the model has no initial state: %s",
                   reset.why.message);
    self->start = reset.state;
    read_goals(self, campaign, evaluation);
    if (evaluation_goes_on(evaluation))
        self->compiled = compile(self, arena, &self->goals, evaluation->diag);
    if (!self->compiled)
        return NULL;
    self->instance.input.task = self->compiled->task;
    return &self->instance;
}
