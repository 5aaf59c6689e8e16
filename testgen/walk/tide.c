#include "testgen/walk/tide.h"

#include <stdlib.h>

enum {
    SHORT_SLACK = 4,
    SHORT_CREEP = 8, /* in items, where a leap would save the many steps */
    PERCENT_REPEATING = 40,
    STEPS_PER_SLACK_STEP = 5,
    SMALL_STEP = 2, /* in items; more is a leap */
    MOST_PERCENT_GENTLE = 50,
    PERCENT_EMPTYING = 50,
    PERCENT_TO_THE_BOUND = 30,
    PERCENT_WITH_HABIT = 30,
    PERCENT_KEEPING_TO_OBJECTS = 70,
    PERCENT_SEEKING_COPY = 90,
    PERCENT_COPYING_AGAIN = 80,
    PERCENT_STORMY = 75,
};

static bool surges(const Tide *tide)
{
    return tide->is_stormy && tide->has_leapt[TIDE_RISING];
}

/* Up as far as leaps will go, down in one, and at once up again. */
static int64_t draw_extent_of_surge(Tide *tide)
{
    switch (tide->phase) {
    case TIDE_RISING: return 2 * (int64_t)tide->size;
    case TIDE_HIGH: return random_below(&tide->random, SHORT_SLACK);
    case TIDE_FALLING: return 1;
    case TIDE_LOW: break;
    }
    return 0;
}

/* The water stands longer after a long rise or fall, to put to more use what was dear to build. */
static int64_t draw_extent(Tide *tide)
{
    if (surges(tide))
        return draw_extent_of_surge(tide);
    if (tide_is_slack(tide))
        return random_below(&tide->random, SHORT_SLACK + tide->steps / STEPS_PER_SLACK_STEP);
    if (tide->is_gentle && tide->has_leapt[tide->phase])
        return 1 + (int64_t)random_below(&tide->random, SHORT_CREEP);
    const size_t span = tide->size + SMALL_STEP;
    if (random_chance(&tide->random, PERCENT_TO_THE_BOUND))
        return 2 * (int64_t)span;
    return 1 + (int64_t)random_below(&tide->random, span);
}

static void begin_phase(Tide *tide, TidePhase phase)
{
    Random *random = &tide->random;
    tide->phase = phase;
    tide->is_gentle = random_chance(random, tide->percent_gentle) && !surges(tide);
    tide->repeats = surges(tide) ? phase == TIDE_RISING
                                 : !tide_is_slack(tide) && random_chance(random, PERCENT_REPEATING);
    tide->left = draw_extent(tide);
    tide->steps = 0;
    tide->has_copy &= phase == TIDE_FALLING;
    tide->habit =
        random_chance(random, PERCENT_WITH_HABIT) ? random_below(random, HABIT_COUNT) : HABIT_ANY;
    tide->keeps_to_objects = random_chance(random, PERCENT_KEEPING_TO_OBJECTS) || tide->has_copy;
    tide->seeks_copy =
        phase == TIDE_HIGH && random_chance(random, PERCENT_SEEKING_COPY) && !surges(tide);
}

Tide tide_new(Random random, size_t size, int64_t steps_at_low_water)
{
    const bool starts_low = steps_at_low_water > 0;
    Tide tide = {random, size};
    tide.percent_gentle = random_below(&tide.random, MOST_PERCENT_GENTLE);
    tide.may_empty = starts_low || random_chance(&tide.random, PERCENT_EMPTYING);
    tide.is_stormy = random_chance(&tide.random, PERCENT_STORMY);
    begin_phase(&tide, starts_low ? TIDE_LOW : TIDE_RISING);
    tide.habit = starts_low ? HABIT_ANY : tide.habit;
    tide.left = starts_low ? steps_at_low_water : tide.left;
    return tide;
}

/* While the other of two copies is still full, there is no need to fill anew. */
void tide_turn(Tide *tide)
{
    const bool copies_again = tide->phase == TIDE_FALLING && tide->has_copy &&
                              random_chance(&tide->random, PERCENT_COPYING_AGAIN);
    begin_phase(tide, copies_again              ? TIDE_HIGH
                      : tide->phase == TIDE_LOW ? TIDE_RISING
                                                : tide->phase + 1);
}

void tide_follow(Tide *tide, const StateChange *change, Rank rank)
{
    tide->steps++;
    tide->has_leapt[tide->phase] |= llabs(change->growth) > SHORT_CREEP;
    tide->left -= tide_is_slack(tide) || change->growth == 0 ? 1 : llabs(change->growth);
    tide->seeks_copy &= rank == RANK_MAKES_ROOM;
    tide->has_copy |= rank == RANK_SOUGHT;
    tide->has_ever_copied |= change->is_copy;
    while (tide->left <= 0 && !tide->seeks_copy)
        tide_turn(tide);
}

static Rank rank_in_slack_water(const Tide *tide, const StateChange *change, bool collapses)
{
    return tide->phase != TIDE_LOW && (collapses || change->is_copy) ? RANK_UNWELCOME
                                                                     : RANK_WELCOME;
}

/* A rise ends where no long leap is left. */
static Rank rank_in_surge(const Tide *tide, const StateChange *change, bool empties)
{
    if (llabs(change->growth) > SHORT_CREEP && !empties)
        return RANK_WELCOME;
    return tide->phase == TIDE_RISING ? RANK_UNWELCOME : RANK_TOLERATED;
}

Rank tide_rank(const Tide *tide, const StateChange *change, size_t largest, bool may_stray)
{
    if (tide->seeks_copy && largest > SMALL_STEP) {
        if (change->is_copy && change->size_after == largest)
            return RANK_SOUGHT;
        if (tide->has_ever_copied && change->deletes && change->size < largest)
            return RANK_MAKES_ROOM;
    }
    const bool leaps = llabs(change->growth) > SMALL_STEP;
    const bool empties = change->size > 0 && change->size_after == 0;
    const bool loses_original = tide->has_ever_copied && leaps && change->size == largest;
    if (empties && ((!tide->may_empty && !change->deletes) || loses_original))
        return RANK_UNWELCOME;
    if (may_stray || tide_is_slack(tide))
        return rank_in_slack_water(tide, change, leaps && empties);
    if (change->is_copy || (tide->phase == TIDE_RISING ? change->growth <= 0 : change->growth >= 0))
        return RANK_UNWELCOME;
    if (surges(tide))
        return rank_in_surge(tide, change, empties);
    return leaps == tide->is_gentle || (leaps && empties) ? RANK_TOLERATED : RANK_WELCOME;
}

uint64_t tide_weight(const Tide *tide, const StateChange *change)
{
    return surges(tide) && !tide_is_slack(tide) ? 1 + (uint64_t)llabs(change->growth) : 1;
}
