/* The listed values and the two ends are tried first. Wherever two neighbours among them differ in
 * shape, the range between is bisected. A change that is undone between them is missed. */
#include "mtcore/campaign/boundaries.h"

#include "base/doc_read.h"

#include <strings.h>

typedef struct {
    Trials *trials;
    CampaignCases *cases;
    Boundaries *found;
    const ConstraintSet *set;
    Index parameter;
    CombineRows rows;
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

static void add_case(Arena *arena, CampaignCases *cases, const ConstraintSet *set, Index parameter,
                     const Index *row)
{
    const char *label =
        string_format(arena, "%s=%s", set->whole->parameters.items[parameter].name,
                      pict_value_name(set->whole, (Choice){parameter, row[parameter]}, 0));
    cases_add(arena, cases, "boundaries", set, label, row);
}

/* The set's baseline with each value that the set allows, in their order. */
static CombineRows rows_along(Arena *arena, const Campaign *campaign, const ConstraintSet *set,
                              Index parameter)
{
    const IndexVec *order = &campaign->parameters.items[parameter].order;
    CombineRows rows = {0};
    for (size_t i = 0; i < order->count; i++) {
        Index *row = combine_copy_row(arena, &set->whole->core, set->baseline);
        row[parameter] = order->items[i];
        if (combine_allows(&set->whole->core, row))
            VEC_PUSH(arena, &rows, row);
    }
    return rows;
}

void boundaries_add_possible_cases(Arena *arena, const Campaign *campaign, CampaignCases *cases)
{
    for (size_t s = 0; s < campaign->sets.count; s++) {
        const ConstraintSet *set = &campaign->sets.items[s];
        for (Index parameter = 0; parameter < campaign->parameters.count; parameter++) {
            const CombineRows rows = rows_along(arena, campaign, set, parameter);
            for (size_t i = 0; i < rows.count; i++)
                add_case(arena, cases, set, parameter, rows.items[i]);
        }
    }
}

static const Trial *request(Sweep *sweep, size_t place)
{
    Trials *trials = sweep->trials;
    const Index *row = sweep->rows.items[place];
    const size_t known = trials->all.count;
    const Trial *trial = trials_request(trials, row);
    if (trials->all.count > known) {
        add_case(trials->arena, sweep->cases, sweep->set, sweep->parameter, row);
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
    const Campaign *campaign = sweep->trials->setup.campaign;
    const CampaignParameter *parameter = &campaign->parameters.items[sweep->parameter];
    sweep->rows = rows_along(arena, campaign, sweep->set, sweep->parameter);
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
