/* The listed values and the two ends are tried first. Wherever two neighbours among them differ in
 * shape, the range between is bisected; a change that is undone again between two of them is
 * missed.
 */
#include "mtcore/campaign/boundaries.h"

#include "base/doc_read.h"

#include <strings.h>

typedef struct {
    Trials *trials;
    CampaignCases *cases;
    Boundaries *found;
    const ConstraintSet *set;
    Index parameter;
    CombineRows rows; /* the baseline with each value that the set allows, in their order */
} Sweep;

static bool is_filler(const Campaign *campaign, const char *action)
{
    for (size_t i = 0; i < doc_listed_count(campaign->filler); i++)
        if (strcasecmp(doc_text(doc_listed(campaign->filler, i)), action) == 0)
            return true;
    return false;
}

static StringVec shape_of(const Trials *trials, const Trial *trial)
{
    StringVec shape = {0};
    for (size_t i = 0; i < trial->actions.count; i++) {
        const char *action = trial->actions.items[i];
        if (!is_filler(trials->setup.campaign, action) &&
            (shape.count == 0 || !string_equal(VEC_LAST(&shape), action)))
            VEC_PUSH(trials->arena, &shape, action);
    }
    return shape;
}

static size_t occurrences(const StringVec *shape, const char *action)
{
    size_t count = 0;
    for (size_t i = 0; i < shape->count; i++)
        count += string_equal(shape->items[i], action);
    return count;
}

static void add_surplus(Arena *arena, StringVec *changes, const char *word, const StringVec *shape,
                        const StringVec *other)
{
    for (size_t i = 0; i < shape->count; i++) {
        const char *action = shape->items[i];
        const size_t here = occurrences(shape, action);
        if (string_vec_find(shape, action) == i && here > occurrences(other, action))
            VEC_PUSH(
                arena, changes,
                string_format(arena, "%zu %s %s", here - occurrences(other, action), word, action));
    }
}

static const char *fate_of(const Trial *trial)
{
    return trial->has_plan ? "there is a plan" : trial->findings.items[0].title;
}

/* NULL if the shape is the same. */
static const char *describe_change(const Trials *trials, const Trial *below, const Trial *above)
{
    Arena *arena = trials->arena;
    if (!string_equal(fate_of(below), fate_of(above)))
        return string_format(arena, "first %s, then %s", fate_of(below), fate_of(above));
    const StringVec before = shape_of(trials, below);
    const StringVec after = shape_of(trials, above);
    if (string_equal(string_join(arena, &before, "\n"), string_join(arena, &after, "\n")))
        return NULL;
    StringVec changes = {0};
    add_surplus(arena, &changes, "more", &after, &before);
    add_surplus(arena, &changes, "fewer", &before, &after);
    return changes.count > 0 ? string_join(arena, &changes, ", ")
                             : "the order of the actions changes";
}

static const Trial *request(Sweep *sweep, size_t place)
{
    Trials *trials = sweep->trials;
    const Index *row = sweep->rows.items[place];
    const size_t known = trials->all.count;
    const Trial *trial = trials_request(trials, row);
    if (trials->all.count > known) {
        const PictModel *names = trials->setup.campaign->names;
        const char *label = string_format(
            trials->arena, "%s=%s", names->parameters.items[sweep->parameter].name,
            pict_value_name(names, (Choice){sweep->parameter, row[sweep->parameter]}, 0));
        cases_add(trials->arena, sweep->cases, "boundaries", sweep->set, label, row);
        VEC_LAST(sweep->cases).trial = trial;
    }
    return trial;
}

static void bisect(Sweep *sweep, size_t low, size_t high)
{
    Trials *trials = sweep->trials;
    const Trial *below = request(sweep, low);
    const Trial *above = request(sweep, high);
    trials_run(trials);
    const char *change = trials_go_on(trials) ? describe_change(trials, below, above) : NULL;
    if (change && high == low + 1) {
        VEC_PUSH(trials->arena, sweep->found,
                 (Boundary){sweep->set, sweep->parameter, below->row[sweep->parameter],
                            above->row[sweep->parameter], change});
    } else if (change) {
        bisect(sweep, low, (low + high) / 2);
        bisect(sweep, (low + high) / 2, high);
    }
}

static void sweep_parameter(Sweep *sweep)
{
    Arena *arena = sweep->trials->arena;
    const CampaignParameter *parameter =
        &sweep->trials->setup.campaign->parameters.items[sweep->parameter];
    const CombineModel *model = &sweep->set->whole->core;
    for (size_t i = 0; i < parameter->order.count; i++) {
        Index *row = combine_copy_row(arena, model, sweep->set->baseline);
        row[sweep->parameter] = parameter->order.items[i];
        if (combine_allows(model, row))
            VEC_PUSH(arena, &sweep->rows, row);
    }
    IndexVec anchors = {0};
    for (Index place = 0; place < sweep->rows.count; place++)
        if (place == 0 || place + 1 == sweep->rows.count ||
            sweep->rows.items[place][sweep->parameter] < parameter->listed_count)
            VEC_PUSH(arena, &anchors, place);
    for (size_t i = 0; anchors.count > 1 && i < anchors.count; i++)
        request(sweep, anchors.items[i]);
    for (size_t i = 1; i < anchors.count; i++)
        bisect(sweep, anchors.items[i - 1], anchors.items[i]);
}

Boundaries boundaries_find(Trials *trials, CampaignCases *cases)
{
    const Campaign *campaign = trials->setup.campaign;
    Boundaries found = {0};
    for (size_t set = 0; set < campaign->sets.count; set++)
        for (Index parameter = 0; parameter < campaign->parameters.count && trials_go_on(trials);
             parameter++)
            sweep_parameter(&(Sweep){trials, cases, &found, &campaign->sets.items[set], parameter});
    return found;
}
