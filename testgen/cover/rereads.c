/* A cache goes stale only if it was filled before the change, and no shortest test reads before it
 * writes. So each request that reads is made on both sides of each kind of call that changes its
 * answer. Short random walks look for the places, and the shortest way to each is kept. */
#include "base/random.h"
#include "base/tunables.h"
#include "testgen/cover/criteria.h"

enum { WALK_LENGTH = 6, WALKS_PER_OPERATION = 10 };

typedef struct {
    Index read, change, taken;
} RereadKind;

typedef struct {
    RereadKind kind;
    Calls calls;
} Reread;

typedef struct {
    Targets *all;
    Arena *arena, *scratch;
    Interpreter *interp;
    Budget budget;
    Random random;
    Calls walk;
    Interner kinds;
    VEC(Reread) rereads;
} Finder;

static bool is_read(const Model *model, const Step *step)
{
    const Operation *operation = &model->operations.items[step->call.operation];
    return operation->request && step->outcome.returns && step->outcome.returns->count > 0 &&
           !case_has_effects(&operation->cases.items[step->outcome.taken]);
}

static bool have_one_address(const Operation *a, const Operation *b)
{
    const Request *first = a->request;
    const Request *second = b->request;
    bool is_same = second && string_equal(first->method, second->method) &&
                   first->path.parts.count == second->path.parts.count &&
                   a->params.count == b->params.count;
    for (size_t i = 0; is_same && i < first->path.parts.count; i++)
        is_same =
            doc_equal(first->path.parts.items[i].constant, second->path.parts.items[i].constant);
    return is_same;
}

/* The call that sends the same request after the change. If that has deleted an argument, it is of
 * an operation that takes stale names. False if there is none. */
static bool repeat(const Finder *finder, const Call *read, const Outcome *change, Call *again)
{
    const Model *model = finder->all->model;
    const Operation *reader = &model->operations.items[read->operation];
    Value *arguments = ARENA_COPY(finder->scratch, Value, read->arguments, reader->params.count);
    for (Index i = 0; i < model->operations.count; i++) {
        const Index candidate = (read->operation + i) % (Index)model->operations.count;
        const Operation *operation = &model->operations.items[candidate];
        bool fits = have_one_address(reader, operation);
        for (size_t k = 0; fits && k < reader->params.count; k++) {
            const Type *had = reader->params.items[k]->type;
            const Type *wanted = operation->params.items[k]->type;
            const bool is_gone =
                read->arguments[k].kind == VALUE_OBJECT &&
                index_vec_find(&change->deleted, (Index)read->arguments[k].integer) != NO_INDEX;
            arguments[k] = is_gone ? value_stale(had->class) : read->arguments[k];
            fits = wanted->kind == (is_gone ? TYPE_STALE : had->kind) &&
                   wanted->class == had->class &&
                   (type_holds_objects(had) || is_gone || type_contains(wanted, arguments[k]));
        }
        *again = (Call){candidate, arguments, read->inputs};
        if (fits)
            return true;
    }
    return false;
}

static bool answer_alike(const Outcome *a, const Outcome *b)
{
    bool is_alike = a->returns == b->returns && a->refused == b->refused;
    for (size_t i = 0; is_alike && i < a->returns->count; i++)
        is_alike = value_equal(a->results[i], b->results[i]);
    return is_alike;
}

static void try_pair(Finder *finder, const Step *read, const Step *change)
{
    const Model *model = finder->all->model;
    const RereadKind kind = {read->call.operation, change->call.operation, change->outcome.taken};
    const Index known = intern_find_bytes(&finder->kinds, &kind, sizeof kind);
    Call calls[] = {read->call, change->call, {0}};
    if ((known != NO_INDEX &&
         finder->rereads.items[known].calls.count <= finder->walk.count + COUNT_OF(calls)) ||
        !budget_spend(&finder->budget, work_of_call(model)) ||
        !repeat(finder, &read->call, &change->outcome, &calls[2]))
        return;
    const Outcome after =
        interp_call(finder->interp, finder->scratch, change->outcome.state, &calls[2]);
    if (after.kind != OUTCOME_TAKEN || answer_alike(&read->outcome, &after))
        return;
    Reread reread = {kind};
    VEC_APPEND(finder->arena, &reread.calls, &finder->walk);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        VEC_PUSH(finder->arena, &reread.calls, call_copy(finder->arena, model, &calls[i]));
    const Interned place = intern_bytes(finder->arena, &finder->kinds, &kind, sizeof kind);
    if (place.is_new)
        VEC_PUSH(finder->arena, &finder->rereads, reread);
    finder->rereads.items[place.index] = reread;
}

/* One of the operation's reads and one of its changes, if it has any. */
static void draw_steps(Finder *finder, State state, Index operation, Steps *reads, Steps *changes)
{
    const Model *model = finder->all->model;
    Steps steps = {0};
    interp_try_enabled(finder->interp, finder->scratch, state, operation, &finder->budget, &steps);
    if (steps.count == 0)
        return;
    const Step *step = &steps.items[random_below(&finder->random, steps.count)];
    if (step->outcome.kind != OUTCOME_TAKEN)
        return;
    if (!states_are_identical(model, state, step->outcome.state))
        VEC_PUSH(finder->scratch, changes, *step);
    else if (is_read(model, step))
        VEC_PUSH(finder->scratch, reads, *step);
}

static void look_along_walk(Finder *finder, State state)
{
    const Model *model = finder->all->model;
    for (finder->walk.count = 0; finder->walk.count < WALK_LENGTH;) {
        Steps reads = {0};
        Steps changes = {0};
        for (Index i = 0; i < model->operations.count; i++)
            if (model->operations.items[i].request && !model->operations.items[i].is_internal)
                draw_steps(finder, state, i, &reads, &changes);
        for (size_t i = 0; i < reads.count * changes.count; i++)
            try_pair(finder, &reads.items[i % reads.count], &changes.items[i / reads.count]);
        if (changes.count == 0)
            return;
        const Step *next = &changes.items[random_below(&finder->random, changes.count)];
        VEC_PUSH(finder->arena, &finder->walk, call_copy(finder->arena, model, &next->call));
        state = next->outcome.state;
    }
}

static void add_reread(Targets *all, const Reread *reread)
{
    const Operation *reader = &all->model->operations.items[reread->kind.read];
    const Goal last = goal_new(GOAL_ENABLED, NULL, VEC_LAST(&reread->calls).operation, NULL);
    Target *added =
        target_add(all, reader->position, goals_of(all->arena, last), "%s before and after %s",
                   reader->name, case_title(all, reread->kind.change, reread->kind.taken));
    for (size_t i = 0; i < reread->calls.count; i++)
        VEC_PUSH(all->arena, &added->calls,
                 call_copy(all->arena, all->model, &reread->calls.items[i]));
}

void cover_rereads(Targets *all)
{
    const Model *model = all->model;
    bool has_requests = false;
    for (size_t i = 0; i < model->operations.count; i++)
        has_requests |= model->operations.items[i].request != NULL;
    if (!has_requests || model_has_time(model))
        return;
    Arena *arena = arena_new(all->arena);
    Finder finder = {all,
                     arena,
                     arena_new(arena),
                     interp_new(arena, model),
                     budget_part(all->budget, WORK_FOR_REREADS),
                     random_new(all->seed, 0)};
    const Outcome reset = interp_reset(finder.interp, arena);
    const size_t walks =
        reset.kind == OUTCOME_TAKEN ? WALKS_PER_OPERATION * model->operations.count : 0;
    for (size_t i = 0; i < walks && budget_check(&finder.budget); i++) {
        look_along_walk(&finder, reset.state);
        arena_clear(finder.scratch);
    }
    budget_settle(all->budget, &finder.budget);
    for (size_t i = 0; i < finder.rereads.count; i++)
        add_reread(all, &finder.rereads.items[i]);
    arena_destroy(arena);
}
