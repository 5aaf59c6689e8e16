/* A failing case joins the first group whose values it has; the all-values cases come first, and
 * name their one value at once. Any other case is moved back towards its set's baseline for as
 * long as the finding stays, and the differences that remain are the cause.
 *
 * If some trial has those values and yet lacks the finding, a value of the baseline matters too. It
 * is found the other way round: by the fewest of that trial's values that make the finding go.
 * Where the baseline itself fails, those values are the whole cause.
 *
 * At last, groups are joined whose causes differ only in an ordered parameter, if nothing passes
 * between their values: bisecting a boundary would otherwise leave a group for each step. */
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
    return trial_finding(trial, ((const TrialFinding *)finding)->title) != NULL;
}

/* Whether a trial got far enough to have the finding, and has not. */
static bool is_cleared(const Trial *trial, const void *finding)
{
    return trial->reached >= ((const TrialFinding *)finding)->check && !has_finding(trial, finding);
}

static int by_parameter(const void *a, const void *b, const void *context)
{
    (void)context;
    return COMPARE(((const Choice *)a)->parameter, ((const Choice *)b)->parameter);
}

/* Moves a trial without the finding towards the example, to see which of its values keep the
 * finding away. The example's value in such a place is a proviso, if the failing row has it too. */
static void add_proviso(Trials *trials, TriageGroup *group, const Trial *cleared,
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
            add_proviso(trials, group, trial, failing);
    }
    VEC_SORT(trials->arena, &group->provided, by_parameter, NULL);
}

static TriageGroup group_around(Trials *trials, const CampaignCase *failing,
                                const TrialFinding *finding)
{
    const ConstraintSet *set = failing->set;
    Reduced reduced = {failing->trial};
    if (!has_finding(trials_try(trials, set->baseline), finding))
        reduced = trials_reduce(trials, set, failing->trial, set->baseline, has_finding, finding);
    TriageGroup group = {finding, reduced.values, .example = reduced.trial, .set = set,
                         .span.parameter = NO_INDEX};
    if (group.example->has_plan)
        group.finding = trial_finding(group.example, finding->title);
    /* Impossible goals are explained by their conflict already. */
    if (finding->check != CHECK_LEGALITY || group.cause.count == 0)
        find_provisos(trials, &group, failing->row);
    if (group.cause.count == 0) {
        group.cause = group.provided;
        group.provided = (Combination){0};
    }
    return group;
}

static TriageGroup *group_for(const TriageGroups *groups, const Index *row,
                              const TrialFinding *finding)
{
    for (size_t i = 0; i < groups->count; i++)
        if (string_equal(groups->items[i].finding->title, finding->title) &&
            row_has(row, &groups->items[i].cause))
            return &groups->items[i];
    return NULL;
}

/* The value of the one parameter in which a cause differs from another; or NULL. */
static const Choice *sole_difference(const Combination *cause, const Combination *other)
{
    const Choice *difference = NULL;
    if (cause->count != other->count)
        return NULL;
    for (size_t i = 0; i < cause->count; i++) {
        const bool differs = cause->items[i].value != other->items[i].value;
        if (cause->items[i].parameter != other->items[i].parameter || (differs && difference))
            return NULL;
        if (differs)
            difference = &cause->items[i];
    }
    return difference;
}

static const IndexVec *order_of(const Trials *trials, Index parameter)
{
    return &trials->setup.campaign->parameters.items[parameter].order;
}

static ValueSpan span_widened(const Trials *trials, ValueSpan span, Index value)
{
    const IndexVec *order = order_of(trials, span.parameter);
    const Index place = index_vec_find(order, value);
    if (place < index_vec_find(order, span.first))
        span.first = value;
    if (place > index_vec_find(order, span.last))
        span.last = value;
    return span;
}

/* Whether some trial lacks the finding although it has the cause, with a value within the span. */
static bool is_refuted(const Trials *trials, const TriageGroup *group, ValueSpan span)
{
    for (size_t i = 0; i < trials->all.count; i++) {
        const Trial *trial = trials->all.items[i];
        bool has_rest = is_cleared(trial, group->finding) && row_has(trial->row, &group->provided);
        for (size_t k = 0; k < group->cause.count; k++) {
            const Choice choice = group->cause.items[k];
            has_rest &=
                choice.parameter == span.parameter || trial->row[choice.parameter] == choice.value;
        }
        if (!has_rest)
            continue;
        const ValueSpan widened = span_widened(trials, span, trial->row[span.parameter]);
        if (widened.first == span.first && widened.last == span.last)
            return true;
    }
    return false;
}

static bool absorb(const Trials *trials, TriageGroup *group, const TriageGroup *later)
{
    const Choice *own = sole_difference(&group->cause, &later->cause);
    if (!own || order_of(trials, own->parameter)->count == 0 ||
        !string_equal(group->finding->title, later->finding->title))
        return false;
    ValueSpan span = group->span;
    if (span.parameter == NO_INDEX)
        span = (ValueSpan){own->parameter, own->value, own->value};
    if (span.parameter != own->parameter)
        return false;
    span = span_widened(trials, span, sole_difference(&later->cause, &group->cause)->value);
    if (is_refuted(trials, group, span))
        return false;
    group->span = span;
    VEC_APPEND(trials->arena, &group->cases, &later->cases);
    return true;
}

static TriageGroups join_spans(const Trials *trials, const TriageGroups *groups)
{
    TriageGroups joined = {0};
    for (size_t i = 0; i < groups->count; i++) {
        size_t k = 0;
        while (k < joined.count && !absorb(trials, &joined.items[k], &groups->items[i]))
            k++;
        if (k == joined.count)
            VEC_PUSH(trials->arena, &joined, groups->items[i]);
    }
    return joined;
}

TriageGroups triage(Trials *trials, const CampaignCases *cases)
{
    TriageGroups groups = {0};
    for (Index number = 0; number < cases->count; number++) {
        const CampaignCase *failing = &cases->items[number];
        for (size_t i = 0; i < failing->trial->findings.count; i++) {
            const TrialFinding *finding = &failing->trial->findings.items[i];
            TriageGroup *group = group_for(&groups, failing->row, finding);
            if (!group) {
                VEC_PUSH(trials->arena, &groups, group_around(trials, failing, finding));
                group = &VEC_LAST(&groups);
            }
            VEC_PUSH(trials->arena, &group->cases, number);
        }
    }
    return join_spans(trials, &groups);
}
