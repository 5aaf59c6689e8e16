/* Plan on few values, test with awkward ones. First the atoms of each test are replaced, by its own
 * seed, wherever the interpreter shows that each call still ends alike and the test still covers
 * its targets. Chance leaves gaps, so then each argument and result that has missed one of a few
 * essential values gets a short test with it. */
#include "testgen/suite/phases.h"

#include "base/tunables.h"
#include "frontend/model/sample.h"
#include "testgen/suite/atoms.h"
#include "testgen/suite/awkward_values.h"
#include "testgen/suite/kill_search.h"

#include <string.h>

static const char criterion[] = "awkward";

enum { TRIES = 4, PERCENT_TWINS = 40, PERCENT_ESSENTIAL = 50, LONGEST_PREAMBLE = 12 };

typedef struct {
    TestTree *tree;
    Suite *suite;
    Arena *arena, *scratch;
    Budget budget;
    Interner test_names;
    Interner gaps;       /* by the name that their target would have */
    IndexVec unknown;    /* plain targets */
    IndexVec tries_left; /* by gap; none once it is closed */
} Filler;

static bool end_alike(const Outcome *a, const Outcome *b)
{
    return a->kind == b->kind && a->taken == b->taken && a->cost == b->cost &&
           a->is_undefined == b->is_undefined && index_vec_equal(&a->fired, &b->fired) &&
           index_vec_equal(&a->created, &b->created) && index_vec_equal(&a->deleted, &b->deleted);
}

/* The way through the tree of calls in place of the test's; none unless they end alike. */
static IndexVec play_instead(Filler *filler, const Test *test, const Calls *calls)
{
    TestTree *tree = filler->tree;
    IndexVec path = {0};
    VEC_PUSH(filler->scratch, &path, test->is_artificial ? tree_root(tree, test->start) : 0);
    for (size_t i = 0; i < test->steps.count; i++) {
        if (i >= calls->count || !budget_spend(&filler->budget, work_of_call(tree->model)))
            return (IndexVec){0};
        const Index node = tree_step(tree, VEC_LAST(&path), &calls->items[i]);
        if (!end_alike(&tree->nodes.items[node].step.outcome, &test->steps.items[i].outcome))
            return (IndexVec){0};
        VEC_PUSH(filler->scratch, &path, node);
    }
    return path;
}

static IndexVec path_of(Filler *filler, const Test *test)
{
    Calls calls = {0};
    for (size_t i = 0; i < test->steps.count; i++)
        VEC_PUSH(filler->scratch, &calls, test->steps.items[i].call);
    return play_instead(filler, test, &calls);
}

/* Into the test's own steps. */
static void adopt(const Filler *filler, Test *test, const IndexVec *path)
{
    for (size_t i = 0; i < test->steps.count; i++)
        test->steps.items[i] = filler->tree->nodes.items[path->items[i + 1]].step;
}

static bool still_covers(Filler *filler, const Target *target, const IndexVec *old,
                         const IndexVec *new)
{
    const TestTree *tree = filler->tree;
    if (target->calls.count > 0)
        return target->is_scenario;
    budget_spend(&filler->budget, (target->mutant ? new->count : 1) * work_of_call(tree->model));
    if (target->mutant)
        return kill_search_confirms(kill_search_new(tree, filler->scratch, target->mutant),
                                    VEC_LAST(new));
    for (size_t i = old->count; i-- > 0;)
        if (node_covers(tree, old->items[i], target))
            return node_covers(tree, new->items[i], target);
    return false;
}

static bool try_to_fill(Filler *filler, Test *test, IndexVec *path, const Atom *atom, Value value)
{
    const Calls calls =
        atom_replace(filler->scratch, filler->tree->model, &test->steps, atom, value);
    const IndexVec new = play_instead(filler, test, &calls);
    if (new.count == 0)
        return false;
    for (size_t i = 0; i < test->targets.count; i++)
        if (!still_covers(filler, &filler->suite->targets.items[test->targets.items[i]], path,
                          &new))
            return false;
    adopt(filler, test, &new);
    *path = new;
    return true;
}

static Value draw(Store *store, const Type *type, Random *random)
{
    const Value essential =
        essential_value(store, type, random_below(random, essential_count(type)));
    return essential.kind != VALUE_NULL && random_chance(random, PERCENT_ESSENTIAL)
               ? essential
               : value_awkward(store, type, random);
}

/* The seed comes from the test's name, so that no test changes when another is added. */
static void fill(Filler *filler, Test *test)
{
    const Model *model = filler->tree->model;
    Atoms atoms = atoms_of_steps(filler->scratch, model, &test->steps);
    IndexVec path = atoms.count > 0 ? path_of(filler, test) : (IndexVec){0};
    Random random =
        random_new(filler->tree->options->seed, hash_bytes(test->name, strlen(test->name)));
    const bool has_twins = atoms.count > 1 && random_chance(&random, PERCENT_TWINS);
    const uint64_t family = random_next(&random);
    for (size_t i = 0; i < atoms.count && path.count > 0; i++) {
        Atom *atom = &atoms.items[i];
        for (size_t tries = 0; tries < TRIES; tries++) {
            const Value value = has_twins && tries < TRIES - 1
                                    ? twin_value(model->store, atom->type, family, i + tries)
                                    : draw(model->store, atom->type, &random);
            if (value.kind != VALUE_NULL && !atoms_find(&atoms, value) &&
                try_to_fill(filler, test, &path, atom, value)) {
                atom->value = value;
                break;
            }
        }
    }
}

/* Of the result, what some call has passed. It gets the type that it had there. */
static void add_returned(Arena *arena, Atoms *atoms, const Outcome *outcome, const Atoms *passed)
{
    Atoms returned = {0};
    for (size_t i = 0; outcome->returns && i < outcome->returns->count; i++) {
        const Result *result = &outcome->returns->items[i];
        atoms_add(arena, &returned, result->name ? result->name : "result", result->value->type,
                  outcome->results[i]);
    }
    for (size_t i = 0; i < returned.count; i++) {
        const Atom *source = atoms_find(passed, returned.items[i].value);
        if (source)
            VEC_PUSH(arena, atoms, (Atom){source->value, source->type, returned.items[i].place});
    }
}

/* Those of an accepted call, each with a place that says which case, and whether earlier calls had
 * the value: to look up a known key is another matter than to look up a new one. */
static Atoms places_at(const Filler *filler, const Steps *steps, size_t at)
{
    Arena *scratch = filler->scratch;
    const Model *model = filler->tree->model;
    const Step *step = &steps->items[at];
    Atoms atoms = {0};
    if (step->outcome.kind != OUTCOME_TAKEN || step->outcome.refused)
        return atoms;
    atoms_add_call(scratch, &atoms, model, &step->call);
    const size_t argument_count = atoms.count;
    const Atoms passed = atoms_of_steps(scratch, model, &(Steps){steps->items, at + 1, 0});
    add_returned(scratch, &atoms, &step->outcome, &passed);
    const Atoms earlier = atoms_of_steps(scratch, model, &(Steps){steps->items, at, at});
    const char *title =
        case_title(&filler->tree->targets, step->call.operation, step->outcome.taken);
    for (size_t i = 0; i < atoms.count; i++)
        atoms.items[i].place =
            string_format(scratch, "%s %s %s", title,
                          i >= argument_count                          ? "returning"
                          : atoms_find(&earlier, atoms.items[i].value) ? "with known"
                                                                       : "with",
                          atoms.items[i].place);
    return atoms;
}

static Index gap_of(Filler *filler, const Atom *place, size_t essential)
{
    const Interned gap = intern_string(filler->arena, &filler->gaps,
                                       string_format(filler->scratch, "%s %s", place->place,
                                                     essential_name(place->type, essential)));
    if (gap.is_new)
        VEC_PUSH(filler->arena, &filler->tries_left, TRIES);
    return gap.index;
}

/* Those that the step closes. */
static IndexVec gaps_at(Filler *filler, const Steps *steps, size_t at)
{
    const Atoms places = places_at(filler, steps, at);
    IndexVec gaps = {0};
    for (const Atom *it = places.items; places.count > 0 && it != places.items + places.count; it++)
        for (size_t k = 0; k < essential_count(it->type); k++)
            if (value_equal(it->value, essential_value(filler->tree->model->store, it->type, k)))
                VEC_PUSH(filler->scratch, &gaps, gap_of(filler, it, k));
    return gaps;
}

static void close_gaps(Filler *filler, const Steps *steps)
{
    for (size_t at = 0; at < steps->count && at <= LONGEST_PREAMBLE; at++) {
        const IndexVec gaps = gaps_at(filler, steps, at);
        for (size_t i = 0; i < gaps.count; i++)
            filler->tries_left.items[gaps.items[i]] = 0;
    }
}

/* Its last call is the one under test. */
static void add_test(Filler *filler, Test test, Index purpose)
{
    Arena *arena = filler->tree->arena;
    Target *target = &filler->suite->targets.items[purpose];
    const char *name = string_slug(arena, target->name, '_');
    bool *checked = ARENA_ARRAY(arena, bool, test.steps.count);
    checked[test.steps.count - 1] = true;
    test = (Test){intern_fresh_name(arena, &filler->test_names, name, "_"),
                  purpose,
                  .is_artificial = test.is_artificial,
                  .start = test.start,
                  .steps = test.steps,
                  .preamble_length = test.steps.count - 1,
                  .checked = checked};
    VEC_DETACH(arena, &test.steps);
    VEC_PUSH(arena, &test.targets, purpose);
    target->status = TARGET_COVERED;
    target->why = (StringVec){0};
    target->test = (Index)filler->suite->tests.count;
    VEC_PUSH(arena, &filler->suite->tests, test);
    close_gaps(filler, &test.steps);
}

static Index add_target(Filler *filler, Index gap, Index operation)
{
    Arena *arena = filler->tree->arena;
    Suite *suite = filler->suite;
    VEC_PUSH(arena, &suite->targets,
             (Target){string_copy(arena, intern_string_at(&filler->gaps, gap)), criterion,
                      suite->model->operations.items[operation].position, .operation = operation,
                      .transition = NO_INDEX, .state = NO_INDEX, .is_opportunistic = true});
    return (Index)suite->targets.count - 1;
}

/* An extreme value may well lead where the engines, with their plain ones, found no way. */
static void try_for_unknown_targets(Filler *filler, Test test, const Calls *calls)
{
    TestTree *tree = filler->tree;
    Test preamble = test;
    preamble.steps.count--;
    IndexVec path = calls->count > 0 ? play_instead(filler, &preamble, calls) : (IndexVec){0};
    if (path.count == 0)
        return;
    const Index end = tree_step(tree, VEC_LAST(&path), &VEC_LAST(calls));
    VEC_PUSH(filler->scratch, &path, end);
    for (size_t i = 0; i < filler->unknown.count; i++) {
        const Target *target = &filler->suite->targets.items[filler->unknown.items[i]];
        if (target->status != TARGET_UNKNOWN ||
            !step_is_playable(tree->model, &tree->nodes.items[end].step) ||
            !node_covers(tree, end, target))
            continue;
        VEC_DETACH(filler->scratch, &test.steps);
        adopt(filler, &test, &path);
        add_test(filler, test, filler->unknown.items[i]);
    }
}

static bool has_unknown_target(const Filler *filler, Index operation)
{
    for (size_t i = 0; i < filler->unknown.count; i++) {
        const Target *target = &filler->suite->targets.items[filler->unknown.items[i]];
        if (target->status == TARGET_UNKNOWN && target->operation == operation)
            return true;
    }
    return false;
}

/* With other calls for the start of a test. */
static void try_to_close(Filler *filler, Test test, const Calls *calls, Index gap)
{
    filler->tries_left.items[gap]--;
    const IndexVec path = play_instead(filler, &test, calls);
    if (path.count == 0)
        return;
    VEC_DETACH(filler->scratch, &test.steps);
    adopt(filler, &test, &path);
    const IndexVec closed = gaps_at(filler, &test.steps, test.steps.count - 1);
    if (index_vec_find(&closed, gap) != NO_INDEX)
        add_test(filler, test, add_target(filler, gap, VEC_LAST(calls).operation));
}

static void close_gaps_after(Filler *filler, Test test, size_t preamble_length,
                             size_t most_essentials)
{
    const Model *model = filler->tree->model;
    test.steps.count = preamble_length + 1;
    const Atoms atoms = atoms_of_steps(filler->scratch, model, &test.steps);
    const bool has_unknown = has_unknown_target(filler, VEC_LAST(&test.steps).call.operation);
    const Atoms places = places_at(filler, &test.steps, preamble_length);
    for (size_t i = 0; i < places.count; i++) {
        const Atom *atom = &places.items[i];
        for (size_t k = 0; k < essential_count(atom->type) && k < most_essentials; k++) {
            const Value value = essential_value(model->store, atom->type, k);
            const Index gap = gap_of(filler, atom, k);
            const bool would_merge = !value_equal(value, atom->value) && atoms_find(&atoms, value);
            if (value.kind == VALUE_NULL || would_merge ||
                (filler->tries_left.items[gap] == 0 && !has_unknown))
                continue;
            const Calls calls = atom_replace(filler->scratch, model, &test.steps, atom, value);
            if (filler->tries_left.items[gap] > 0)
                try_to_close(filler, test, &calls, gap);
            if (has_unknown)
                try_for_unknown_targets(filler, test, &calls);
        }
    }
}

/* With the starts of the first `count` tests, the shortest first. */
static void close_gaps_with(Filler *filler, size_t count, size_t most_essentials)
{
    for (size_t length = 0; length <= LONGEST_PREAMBLE; length++) {
        for (size_t i = 0; i < count && budget_check(&filler->budget); i++) {
            arena_clear(filler->scratch);
            if (length < filler->suite->tests.items[i].steps.count)
                close_gaps_after(filler, filler->suite->tests.items[i], length, most_essentials);
        }
    }
}

/* The first essential value gets tests of its own in any case, so that most faults of data show
 * within a few calls. */
static void add_essential_tests(Filler *filler)
{
    const Suite *suite = filler->suite;
    const size_t count = suite->tests.count;
    for (Index i = 0; i < suite->targets.count; i++)
        if (suite->targets.items[i].status == TARGET_UNKNOWN &&
            target_is_plain(&suite->targets.items[i]))
            VEC_PUSH(filler->arena, &filler->unknown, i);
    for (size_t i = 0; i < count; i++)
        intern_string(filler->tree->arena, &filler->test_names, suite->tests.items[i].name);
    close_gaps_with(filler, count, 1);
    for (size_t i = 0; i < count && budget_check(&filler->budget); i++) {
        arena_clear(filler->scratch);
        close_gaps(filler, &suite->tests.items[i].steps);
    }
    close_gaps_with(filler, count, SIZE_MAX);
}

static bool has_free_arguments(const Model *model)
{
    for (size_t i = 0; i < model->operations.count; i++)
        for (size_t k = 0; k < model->operations.items[i].params.count; k++)
            if (param_sampling(model->operations.items[i].params.items[k]) == SAMPLING_BOUNDARY)
                return true;
    return false;
}

void suite_make_awkward(TestTree *tree, Suite *suite)
{
    if (!has_free_arguments(tree->model))
        return;
    Arena *arena = arena_new(tree->arena);
    Filler filler = {tree, suite, arena, arena_new(arena),
                     budget_part(tree->budget, WORK_FOR_AWKWARD_DATA)};
    for (size_t i = 0; i < suite->tests.count && budget_check(&filler.budget); i++) {
        arena_clear(filler.scratch);
        fill(&filler, &suite->tests.items[i]);
    }
    for (size_t i = 0; i < tree->options->criteria.count; i++)
        if (string_equal(tree->options->criteria.items[i]->name, criterion))
            add_essential_tests(&filler);
    budget_settle(tree->budget, &filler.budget);
    arena_destroy(arena);
}
