#include "testgen/suite/race/postamble.h"

#include "testgen/suite/race/entrants.h"

enum { LONGEST_POSTAMBLE = 4, RIGHT_ENDS = 2, ENDS = 5 };

/* Where the system may be: after both racers in either order, after just one, after none. */
typedef struct {
    State states[ENDS];
    bool is_told_apart[RIGHT_ENDS][ENDS];
    size_t told_apart;
} Ends;

static Ends ends_of(const TestTree *tree, Arena *arena, const Race *race)
{
    Ends ends = {.states = {[ENDS - 1] = race_prestate(race)}};
    for (size_t i = 0; i < RIGHT_ENDS; i++) {
        const Call *first = &race->racers.items[i], *second = &race->racers.items[1 - i];
        const State half = interp_call(tree->interp, arena, race_prestate(race), first).state;
        ends.states[RIGHT_ENDS + i] = half;
        ends.states[i] = interp_call(tree->interp, arena, half, second).state;
    }
    return ends;
}

static Ends ends_after(const TestTree *tree, Arena *arena, Ends ends, const Call *call)
{
    Outcome outcomes[ENDS];
    for (size_t i = 0; i < ENDS; i++) {
        outcomes[i] = call_may_race(tree->model, ends.states[i], call)
                          ? interp_call(tree->interp, arena, ends.states[i], call)
                          : (Outcome){.state = ends.states[i], .refused = true};
        ends.states[i] = outcomes[i].state;
    }
    for (size_t right = 0; right < RIGHT_ENDS; right++) {
        for (size_t other = right + 1; other < ENDS; other++) {
            const bool tells = replies_differ(&outcomes[right], &outcomes[other]) ||
                               outcomes[right].kind != outcomes[other].kind;
            ends.told_apart += tells && !ends.is_told_apart[right][other];
            ends.is_told_apart[right][other] |= tells;
        }
    }
    return ends;
}

static bool hides_something(const Model *model)
{
    bool hides = false;
    for (size_t i = 0; i < model->variables.count; i++)
        hides |= model->variables.items[i].hidden && !model->variables.items[i].is_input;
    for (size_t i = 0; i < model->fields.count; i++)
        hides |= model->fields.items[i].hidden;
    for (size_t i = 0; i < model->classes.count; i++)
        hides |= model->classes.items[i].hidden;
    return hides;
}

static bool may_follow(const TestTree *tree, Arena *scratch, Race race, const Call *call)
{
    VEC_DETACH(scratch, &race.postamble);
    VEC_PUSH(scratch, &race.postamble, *call);
    return race_is_playable(tree->interp, scratch, tree->model, &race);
}

/* The one that tells most, or NULL. */
static const Call *best_call(const TestTree *tree, Arena *scratch, const Race *race,
                             const Ends *ends, const Steps *steps, bool may_have_effect)
{
    const Call *best = NULL;
    size_t most = ends->told_apart;
    for (const Step *step = steps->items; step != steps->items + steps->count; step++) {
        if (!may_have_effect &&
            !states_are_identical(tree->model, ends->states[0], step->outcome.state))
            continue;
        const size_t told_apart = ends_after(tree, scratch, *ends, &step->call).told_apart;
        if (told_apart > most && may_follow(tree, scratch, *race, &step->call)) {
            best = &step->call;
            most = told_apart;
        }
    }
    return best;
}

/* A call with an effect might cover up what the observation at the end would show. */
void race_add_postamble(const TestTree *tree, Race *race, Budget *budget)
{
    Arena *scratch = arena_new(tree->arena);
    Ends ends = ends_of(tree, scratch, race);
    while (race->postamble.count < LONGEST_POSTAMBLE) {
        const Steps steps = entrants_in(tree, scratch, ends.states[0], budget);
        const Call *call = best_call(tree, scratch, race, &ends, &steps, false);
        if (!call && hides_something(tree->model))
            call = best_call(tree, scratch, race, &ends, &steps, true);
        if (!call)
            break;
        VEC_PUSH(tree->arena, &race->postamble, call_copy(tree->arena, tree->model, call));
        ends = ends_after(tree, scratch, ends, call);
    }
    arena_destroy(scratch);
}
