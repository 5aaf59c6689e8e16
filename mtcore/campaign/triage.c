/* A failing case joins the first group whose values it has; the all-values cases come first, and
 * name their one value at once. Any other case is moved back towards its set's baseline for as
 * long as the finding stays, and the differences that remain are the cause.
 *
 * If some trial has those values and yet lacks the finding, a value of the baseline matters too. It
 * is found the other way round: by the fewest of that trial's values that make the finding go.
 * Where the baseline itself fails, those values are the whole cause. */
#include "mtcore/campaign/triage.h"

#include "base/sort.h"
#include "mtcore/campaign/reduce.h"

static bool row_has(const Index *row, const Combination *values)
{
    for (size_t i = 0; i < values->count; i++)
        if (row[values->items[i].parameter] != values->items[i].value)
            return false;
    return true;
}

static bool has_finding(const Trial *trial, const void *finding)
{
    return trial_finding(trial, ((const Finding *)finding)->title) != NULL;
}

/* Whether a trial got far enough to have the finding, and has not. */
static bool is_cleared(const Trial *trial, const void *finding)
{
    return trial->reached >= ((const Finding *)finding)->check && !has_finding(trial, finding);
}

static int by_parameter(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Choice *)a)->parameter, ((const Choice *)b)->parameter);
}

/* A value of the example without which this cleared trial would not be so, if the failing row has
 * it too. */
static void add_missing_value(Trials *trials, TriageGroup *group, const Trial *cleared,
                              const Index *failing)
{
    const Index *example = group->example->row;
    const Combination remedy =
        trials_reduce(trials, group->set, cleared, example, is_cleared, group->finding).values;
    for (size_t i = 0; i < remedy.count; i++) {
        const Index parameter = remedy.items[i].parameter;
        if (example[parameter] == failing[parameter]) {
            VEC_PUSH(trials->arena, &group->provided, (Choice){parameter, example[parameter]});
            return;
        }
    }
}

static void find_provisos(Trials *trials, TriageGroup *group, const Index *failing)
{
    for (size_t i = 0, count = trials->all.count; i < count; i++) {
        const Trial *trial = trials->all.items[i];
        if (is_cleared(trial, group->finding) && row_has(trial->row, &group->cause) &&
            row_has(trial->row, &group->provided))
            add_missing_value(trials, group, trial, failing);
    }
    VEC_SORT(trials->arena, &group->provided, by_parameter, NULL);
}

static TriageGroup group_around(Trials *trials, const CampaignCase *failing, const Finding *finding)
{
    const ConstraintSet *set = failing->set;
    Reduced reduced = {failing->trial};
    if (!has_finding(trials_try(trials, set->baseline), finding))
        reduced = trials_reduce(trials, set, failing->trial, set->baseline, has_finding, finding);
    TriageGroup group = {finding, reduced.values, .example = reduced.trial, .set = set};
    if (group.example->has_plan)
        group.finding = trial_finding(group.example, finding->title);
    if (finding->check > CHECK_LEGALITY || group.cause.count == 0)
        find_provisos(trials, &group, failing->row);
    if (group.cause.count == 0) {
        group.cause = group.provided;
        group.provided = (Combination){0};
    }
    return group;
}

static TriageGroup *group_for(const TriageGroups *groups, const Index *row, const Finding *finding)
{
    for (size_t i = 0; i < groups->count; i++)
        if (string_equal(groups->items[i].finding->title, finding->title) &&
            row_has(row, &groups->items[i].cause))
            return &groups->items[i];
    return NULL;
}

TriageGroups triage(Trials *trials, const CampaignCases *cases)
{
    TriageGroups groups = {0};
    for (Index number = 0; number < cases->count; number++) {
        const CampaignCase *failing = &cases->items[number];
        for (size_t i = 0; i < failing->trial->findings.count; i++) {
            const Finding *finding = &failing->trial->findings.items[i];
            TriageGroup *group = group_for(&groups, failing->row, finding);
            if (!group) {
                VEC_PUSH(trials->arena, &groups, group_around(trials, failing, finding));
                group = &VEC_LAST(&groups);
            }
            VEC_PUSH(trials->arena, &group->cases, number);
        }
    }
    return groups;
}
