#include "mtcore/hunt/repertoire.h"

enum {
    STRIKES = 4,               /* before a feature is dropped */
    STRIKES_PER_ACCEPTANCE = 8 /* and so many more for each task with it that was accepted */
};

void repertoire_accept(Repertoire *repertoire, FeatureSet features)
{
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        repertoire->records[feature].accepted += features_have(features, feature);
}

/* By Laplace's rule of succession. */
static unsigned percent_accepted(const FeatureRecord *record)
{
    return (unsigned)(100 * (record->accepted + 1) /
                      (record->accepted + record->refused + record->timed_out + 2));
}

FeatureRecord *repertoire_suspect(Repertoire *repertoire, FeatureSet features)
{
    const FeatureSet untried = features & repertoire_untried(repertoire);
    FeatureRecord *suspect = NULL;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        FeatureRecord *record = &repertoire->records[feature];
        if (features_have(untried ? untried : features, feature) &&
            (!suspect || percent_accepted(record) <= percent_accepted(suspect)))
            suspect = record;
    }
    return suspect;
}

FeatureSet repertoire_dropped(const Repertoire *repertoire)
{
    FeatureSet dropped = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const FeatureRecord *record = &repertoire->records[feature];
        if (record->refused + record->timed_out >=
            STRIKES + STRIKES_PER_ACCEPTANCE * record->accepted)
            dropped |= FEATURE_BIT(feature);
    }
    return dropped;
}

FeatureSet repertoire_untried(const Repertoire *repertoire)
{
    FeatureSet untried = 0;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        untried |= repertoire->records[feature].accepted == 0 ? FEATURE_BIT(feature) : 0;
    return untried & ~repertoire_dropped(repertoire);
}

static bool is_avoided(const Repertoire *repertoire, FeatureSet features)
{
    for (size_t i = 0; i < repertoire->avoided.count; i++)
        if (features_include(features, repertoire->avoided.items[i]))
            return true;
    return false;
}

bool repertoire_admits(const Repertoire *repertoire, FeatureSet features)
{
    return !(features & repertoire_dropped(repertoire)) && !is_avoided(repertoire, features) &&
           __builtin_popcountll(features & repertoire_untried(repertoire)) <= 1;
}

/* A task with no plan or the empty one tests little, so these are drawn less often. */
static unsigned percent_drawn(Feature feature, unsigned density)
{
    switch (feature) {
    case FEATURE_PARAMETERS: return 50;
    case FEATURE_NO_PLAN: return 12;
    case FEATURE_EMPTY_PLAN:
    case FEATURE_EMPTY_GOAL: return 1;
    default: return density;
    }
}

static bool is_worth_the_risk(const FeatureRecord *record, Random *random)
{
    const unsigned percent = percent_accepted(record) + 1;
    return random_chance(random, percent * percent / 100);
}

/* Swarm testing (Groce et al., 2012): a few features at a time bring out more than all at once. */
FeatureSet repertoire_draw(const Repertoire *repertoire, Random *random)
{
    static const unsigned densities[] = {8, 20, 40};
    const FeatureSet untried = repertoire_untried(repertoire);
    const FeatureSet unsafe = untried | repertoire_dropped(repertoire);
    const unsigned density = densities[random_below(random, COUNT_OF(densities))];
    Index order[FEATURE_COUNT];
    for (Index i = 0; i < FEATURE_COUNT; i++)
        order[i] = i;
    random_shuffle(random, order, FEATURE_COUNT);
    bool may_try_one = random_chance(random, 75);
    FeatureSet drawn = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const Feature feature = (Feature)order[i];
        const FeatureSet more = drawn | FEATURE_BIT(feature) | feature_needs(feature);
        if (feature_needs(feature) & unsafe || is_avoided(repertoire, more))
            continue;
        if (features_have(untried, feature) && may_try_one) {
            drawn = more;
            may_try_one = false;
        } else if (!features_have(unsafe, feature) &&
                   random_chance(random, percent_drawn(feature, density)) &&
                   is_worth_the_risk(&repertoire->records[feature], random)) {
            drawn = more;
        }
    }
    return drawn;
}
