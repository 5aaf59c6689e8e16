/* Reads the space of cases. Each constraint set becomes two models for the covering-array engine,
 * which number the values alike: one with the values that suites use, and one with whole ranges. */
#include "base/doc_read.h"
#include "mtcore/campaign/reading.h"
#include "testgen/combine/baseline.h"
#include "testgen/combine/pict/constraints.h"

#include <inttypes.h>
#include <string.h>

static bool read_range(CampaignReading *reading, const Doc *doc, int64_t *first, int64_t *last)
{
    Arena *arena = reading->arena;
    const char *text = doc_read_text(reading->diag, doc, "'range'");
    const char *dots = text ? strstr(text, "..") : NULL;
    if (dots &&
        string_to_integer(string_trim(arena, string_slice(arena, text, (size_t)(dots - text))),
                          first) &&
        string_to_integer(string_trim(arena, dots + 2), last) && *first <= *last &&
        (uint64_t)*last - (uint64_t)*first < CAMPAIGN_MAX_RANGE)
        return true;
    if (text) {
        diag_error(reading->diag, doc->position, "'%s' is not a range of at most %d whole numbers",
                   text, CAMPAIGN_MAX_RANGE);
        diag_hint(reading->diag, "write a range as 1..20, and values as a list: [1, 5, 20]");
    }
    return false;
}

static void add_value(Arena *arena, PictParameter *parameter, Interner *seen, const char *name)
{
    if (intern_string(arena, seen, name).is_new)
        VEC_PUSH(arena, &parameter->values, pict_plain_value(arena, name));
}

static IndexVec add_range(CampaignReading *reading, const Doc *range, PictParameter *parameter,
                          Interner *seen)
{
    IndexVec order = {0};
    int64_t first;
    int64_t last;
    if (!read_range(reading, range, &first, &last))
        return order;
    for (int64_t i = 0; i <= last - first; i++) {
        const char *name = string_format(reading->arena, "%" PRId64, first + i);
        add_value(reading->arena, parameter, seen, name);
        VEC_PUSH(reading->arena, &order, intern_find_string(seen, name));
    }
    if (order.count < parameter->values.count)
        diag_error(reading->diag, range->position, "some values of '%s' are outside this range",
                   parameter->name);
    return order;
}

/* values = [value, ...] | first..last */
static void add_values(CampaignReading *reading, const Doc *values, PictParameter *parameter,
                       Interner *seen)
{
    if (doc_text(values) && strstr(doc_text(values), "..")) {
        add_range(reading, values, parameter, seen);
        return;
    }
    const StringVec names = doc_read_texts(reading->diag, values, "the values");
    for (size_t i = 0; i < names.count; i++) {
        if (intern_find_string(seen, names.items[i]) != NO_INDEX)
            diag_error(reading->diag, doc_listed(values, i)->position, "'%s' is listed twice",
                       names.items[i]);
        add_value(reading->arena, parameter, seen, names.items[i]);
    }
}

/* parameter = values | {values, ordered: bool, range: first..last} */
static void read_parameter(CampaignReading *reading, const DocEntry *entry)
{
    Campaign *campaign = reading->campaign;
    const Doc *details = entry->value->kind == DOC_MAP ? entry->value : NULL;
    PictParameter parameter = {entry->key, entry->key_position};
    Interner seen = {0};
    campaign_declare_name(reading, entry);
    doc_check_keys(reading->diag, details, "a parameter", WORDS("values", "ordered", "range"));
    add_values(reading, details ? doc_get(details, "values") : entry->value, &parameter, &seen);
    CampaignParameter own = {parameter.values.count};
    if (own.listed_count == 0) {
        diag_error(reading->diag, entry->key_position, "'%s' has no values", entry->key);
        diag_hint(reading->diag, "list them: [1, 5, 20]");
        return;
    }
    for (size_t i = 0; i < own.listed_count; i++)
        VEC_PUSH(reading->arena, &campaign->vocabulary.words,
                 parameter.values.items[i].names.items[0]);
    if (doc_get(details, "range"))
        own.order = add_range(reading, doc_get(details, "range"), &parameter, &seen);
    else if (doc_read_bool(reading->diag, doc_get(details, "ordered"), false))
        for (Index value = 0; value < own.listed_count; value++)
            VEC_PUSH(reading->arena, &own.order, value);
    pict_add_parameter(campaign->names, parameter, reading->diag);
    VEC_PUSH(reading->arena, &campaign->parameters, own);
}

static Index find_parameter(CampaignReading *reading, const DocEntry *entry)
{
    const Index parameter = pict_find_parameter(reading->campaign->names, entry->key);
    if (parameter == NO_INDEX) {
        diag_error(reading->diag, entry->key_position, "there is no parameter '%s'", entry->key);
        pict_suggest_parameter(reading->campaign->names, entry->key, reading->diag);
    }
    return parameter;
}

static Index find_value(CampaignReading *reading, Index parameter, const Doc *doc, bool only_listed)
{
    const Campaign *campaign = reading->campaign;
    const char *name = doc_read_text(reading->diag, doc, "a value");
    const Index value = name ? pict_find_value(campaign->names, parameter, name) : NO_INDEX;
    const char *owner = campaign->names->parameters.items[parameter].name;
    if (name && value == NO_INDEX) {
        diag_error(reading->diag, doc->position, "'%s' has no value '%s'", owner, name);
        pict_suggest_value(campaign->names, parameter, name, reading->diag);
    } else if (name && only_listed && value >= campaign->parameters.items[parameter].listed_count) {
        diag_error(reading->diag, doc->position, "%s is not among the 'values' of '%s'", name,
                   owner);
        return NO_INDEX;
    }
    return value;
}

/* row = {parameter: value, ...} */
static Index *read_row(CampaignReading *reading, const Doc *map, const char *what, bool only_listed)
{
    Index *row = combine_open_row(reading->arena, &reading->campaign->names->core);
    if (!doc_expect_map(reading->diag, map, what))
        return row;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = &map->entries.items[i];
        const Index parameter = find_parameter(reading, entry);
        if (parameter != NO_INDEX)
            row[parameter] = find_value(reading, parameter, entry->value, only_listed);
    }
    return row;
}

/* only = {parameter: value | [value, ...], ...} */
static void read_only(CampaignReading *reading, const Doc *map, PictModel *model)
{
    if (!doc_expect_map(reading->diag, map, "'only'"))
        return;
    for (size_t i = 0; i < doc_count(map); i++) {
        const DocEntry *entry = &map->entries.items[i];
        const Index parameter = find_parameter(reading, entry);
        if (parameter == NO_INDEX)
            continue;
        BitWord *allowed =
            bits_new(reading->arena, model->parameters.items[parameter].values.count);
        for (size_t v = 0; v < doc_listed_count(entry->value); v++) {
            const Index value = find_value(reading, parameter, doc_listed(entry->value, v), false);
            if (value != NO_INDEX)
                bits_add(allowed, value);
        }
        combine_require(&model->core, formula_among(reading->arena, parameter, allowed));
        VEC_PUSH(reading->arena, &model->constraint_positions, entry->key_position);
    }
}

static void read_constraints(CampaignReading *reading, const Doc *list, PictModel *model)
{
    for (size_t i = 0; i < doc_listed_count(list); i++) {
        const Doc *constraint = doc_listed(list, i);
        if (constraint->kind == DOC_STRING) {
            pict_read_constraints_in(model, constraint, reading->diag);
            continue;
        }
        diag_error(reading->diag, constraint->position, "a constraint is text, not %s",
                   doc_kind_name(constraint));
        diag_hint(reading->diag, "one that starts with '[' needs quotes: '[size] > 1'");
    }
}

/* Its formulas stay as they are: they only have bits for values that no row will hold. */
static PictModel *with_listed_values(CampaignReading *reading, const PictModel *whole)
{
    PictModel *listed = ARENA_COPY(reading->arena, PictModel, whole, 1);
    const size_t count = whole->core.parameters.count;
    listed->core.parameters.items =
        ARENA_COPY(reading->arena, CombineParameter, whole->core.parameters.items, count);
    for (size_t i = 0; i < count; i++)
        listed->core.parameters.items[i].value_count =
            (Index)reading->campaign->parameters.items[i].listed_count;
    return listed;
}

/* The set's own baseline is binding, and the campaign's is followed as far as the set allows. */
static const Index *settle_baseline(CampaignReading *reading, const ConstraintSet *set,
                                    const Doc *own, const Index *general)
{
    const Index *given = set->name ? read_row(reading, own, "'baseline'", true) : general;
    if (reading->diag->error_count > 0)
        return NULL;
    const CombineResult nearest =
        combine_nearest_row(reading->arena, &set->listed->core, given, general, reading->budget);
    pict_explain_status(set->listed, &nearest, reading->budget->reached, reading->diag);
    if (nearest.status == COMBINE_DONE)
        return nearest.rows.items[0];
    diag_error(reading->diag, own ? own->position : NOWHERE, "%s has no baseline that is allowed",
               set->name ? string_format(reading->arena, "the set '%s'", set->name)
                         : "the campaign");
    return NULL;
}

/* set = {only, constraints, baseline} */
static void read_set(CampaignReading *reading, const char *name, const Doc *doc,
                     const Index *general)
{
    ConstraintSet set = {name, ARENA_COPY(reading->arena, PictModel, reading->campaign->names, 1)};
    doc_check_keys(reading->diag, doc, "a set", WORDS("only", "constraints", "baseline"));
    read_constraints(reading, doc_get(reading->root, "constraints"), set.whole);
    read_constraints(reading, doc_get(doc, "constraints"), set.whole);
    read_only(reading, doc_get(doc, "only"), set.whole);
    set.listed = with_listed_values(reading, set.whole);
    set.baseline =
        settle_baseline(reading, &set, doc_get(name ? doc : reading->root, "baseline"), general);
    VEC_PUSH(reading->arena, &reading->campaign->sets, set);
}

/* What a case leaves out comes from the first baseline that makes it a row of its set, and failing
 * that, from as near a baseline as can be. */
static WrittenCase complete_case(CampaignReading *reading, const Index *given)
{
    const Campaign *campaign = reading->campaign;
    for (Index i = 0; i < campaign->sets.count; i++) {
        const ConstraintSet *set = &campaign->sets.items[i];
        Index *row = combine_copy_row(reading->arena, &set->whole->core, given);
        for (size_t parameter = 0; parameter < campaign->parameters.count; parameter++)
            row[parameter] =
                given[parameter] == NO_INDEX ? set->baseline[parameter] : given[parameter];
        if (combine_allows(&set->whole->core, row))
            return (WrittenCase){.set = i, .row = row};
    }
    WrittenCase nearest = {0};
    for (Index i = 0; i < campaign->sets.count && !nearest.row; i++) {
        const ConstraintSet *set = &campaign->sets.items[i];
        nearest.set = i;
        nearest.row = baseline_nearest(reading->arena, &set->whole->core, given, set->baseline,
                                       reading->budget);
    }
    return nearest;
}

static void read_case(CampaignReading *reading, const DocEntry *entry)
{
    WrittenCase written = complete_case(reading, read_row(reading, entry->value, "a case", false));
    written.name = entry->key;
    if (!written.row)
        diag_error(reading->diag, entry->key_position, "the constraints do not allow this case");
    VEC_PUSH(reading->arena, &reading->campaign->written, written);
}

void campaign_read_space(CampaignReading *reading)
{
    Diagnostics *diag = reading->diag;
    const size_t errors_before = diag->error_count;
    const Doc *parameters = doc_require(diag, reading->root, "parameters", "a campaign");
    if (!parameters || !doc_expect_map(diag, parameters, "'parameters'"))
        return;
    if (doc_count(parameters) == 0)
        diag_error(diag, parameters->position, "a campaign needs at least one parameter");
    for (size_t i = 0; i < doc_count(parameters); i++)
        read_parameter(reading, &parameters->entries.items[i]);
    if (diag->error_count > errors_before)
        return;

    const Index *baseline =
        read_row(reading, doc_get(reading->root, "baseline"), "'baseline'", true);
    const Doc *sets = doc_get(reading->root, "sets");
    if (!doc_expect_map(diag, sets, "'sets'") || doc_count(sets) == 0)
        read_set(reading, NULL, NULL, baseline);
    else
        for (size_t i = 0; i < doc_count(sets); i++)
            read_set(reading, sets->entries.items[i].key, sets->entries.items[i].value, baseline);
    const Doc *cases = doc_get(reading->root, "cases");
    if (doc_expect_map(diag, cases, "'cases'") && diag->error_count == 0)
        for (size_t i = 0; i < doc_count(cases); i++)
            read_case(reading, &cases->entries.items[i]);
}
