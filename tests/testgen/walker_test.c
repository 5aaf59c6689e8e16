#include "testgen/suite/regressions.h"
#include "testgen/walk/growth.h"
#include "testgen/walk/walker.h"
#include "tests/support/played.h"

static const char mail[] = "types:\n"
                           "  Note: {record: {topic: string, map: optional int}}\n"
                           "variables:\n"
                           "  boxes: {type: {map: [string, {seq: Note, max: 2}]}}\n"
                           "  tags: {type: {set: string}}\n"
                           "  paid: {type: {range: 0..999, scale: 2}, initial: 0}\n"
                           "  isOpen: {input: true}\n"
                           "operations:\n"
                           "  post:\n"
                           "    params: {to: string, note: Note}\n"
                           "    requires: isOpen\n"
                           "    ensures:\n"
                           "      boxes[to]: boxes.get(to, list()) + list(note)\n"
                           "  burn:\n"
                           "    params: {to: string}\n"
                           "    ensures:\n"
                           "      boxes: drop(boxes, to)\n"
                           "  tag:\n"
                           "    params: {with: {set: string}, fee: {range: 0..999, scale: 2}}\n"
                           "    ensures: {tags: with, paid: fee}\n";

static Steps walk_of(Fixture *t, const Model *model, State start, uint64_t key)
{
    FeatureCounts counts = feature_counts_new(t->arena, 14);
    Budget budget = budget_unlimited(arena_runtime(t->arena));
    Steps steps = {0};
    walker_extend(walker_new(t->arena, model, start), t->arena,
                  &(WalkOptions){key, 100, model_capacity(model), .is_hasty = true}, &counts,
                  &budget, &steps);
    return steps;
}

TEST(calls_with_awkward_data_can_be_stored_in_words)
{
    const Model *model = played_model(t, mail, &(LoadOptions){0});
    Interpreter *interp = interp_new(t->arena, model);
    const State start = interp_reset(interp, t->arena).state;
    for (uint64_t key = 0; key < 10; key++) {
        const Steps steps = walk_of(t, model, start, key);
        StringVec words = {0};
        for (size_t i = 0; i < steps.count; i++)
            VEC_PUSH(t->arena, &words,
                     describe_call_with_names(t->arena, model, &steps.items[i].call));
        const Steps read = steps_from_words(t->arena, model, interp, start, &words);
        assert_int_equal(steps.count, 100);
        for (size_t i = 0; i < steps.count; i++)
            if (i >= read.count || !states_are_identical(model, steps.items[i].outcome.state,
                                                         read.items[i].outcome.state))
                fail_msg("%s is read otherwise", words.items[i]);
    }
}

TEST(growth_doubles_collections_at_any_depth)
{
    const Model *model = played_model(t, mail, &(LoadOptions){0});
    const Model *grown = model_grown(t->arena, model, 2, &(StringVec){0});
    assert_non_null(grown);
    const Type *boxes = grown->variables.items[0].type;
    assert_int_equal(boxes->max_length, 12);
    assert_int_equal(boxes->mapped->max_length, 8);
    assert_int_equal(boxes->mapped->element->members.count, 2);
    assert_int_equal(grown->variables.items[2].type->hi, 4 * 999);
    assert_int_equal(model_capacity(model), 3);
}

RUN_TESTS(CASE(calls_with_awkward_data_can_be_stored_in_words),
          CASE(growth_doubles_collections_at_any_depth))
