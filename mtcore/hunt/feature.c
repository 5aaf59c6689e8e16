#include "mtcore/hunt/feature.h"

#include "mtcore/hunt/sexpr_edit.h"
#include "pddl/strata.h"

#define LIFTED FEATURE_BIT(FEATURE_PARAMETERS)
#define TYPED (LIFTED | FEATURE_BIT(FEATURE_TYPES))
#define COSTED FEATURE_BIT(FEATURE_COSTS)
#define DISJUNCTIVE ":disjunctive-preconditions"

static const struct {
    const char *name;
    FeatureSet needs;
    const char *requirement;
} features[FEATURE_COUNT] = {
    [FEATURE_PARAMETERS] = {"parameters"},
    [FEATURE_EMPTY_PRECONDITION] = {"empty-precondition"},
    [FEATURE_EMPTY_INIT] = {"empty-init"},
    [FEATURE_EMPTY_PLAN] = {"empty-plan"},
    [FEATURE_NO_PLAN] = {"no-plan"},
    [FEATURE_CONSTANTS] = {"constants", LIFTED},
    [FEATURE_TYPES] = {"types", LIFTED, ":typing"},
    [FEATURE_SUBTYPES] = {"subtypes", TYPED},
    [FEATURE_NEGATION] = {"negation", 0, ":negative-preconditions"},
    [FEATURE_NEGATIVE_GOAL] = {"negative-goal", 0, ":negative-preconditions"},
    [FEATURE_EQUALITY] = {"equality", LIFTED, ":equality"},
    [FEATURE_OR] = {"or", 0, DISJUNCTIVE},
    [FEATURE_IMPLY] = {"imply", 0, DISJUNCTIVE},
    [FEATURE_EXISTS] = {"exists", LIFTED, ":existential-preconditions"},
    [FEATURE_FORALL] = {"forall", LIFTED, ":universal-preconditions"},
    [FEATURE_COMPOUND_GOAL] = {"compound-goal", FEATURE_BIT(FEATURE_OR)},
    [FEATURE_WHEN] = {"when", 0, ":conditional-effects"},
    [FEATURE_FORALL_EFFECT] = {"forall-effect", LIFTED, ":conditional-effects"},
    [FEATURE_DERIVED] = {"derived-predicates", 0, ":derived-predicates"},
    [FEATURE_COSTS] = {"costs", 0, ":action-costs"},
    [FEATURE_ZERO_COST] = {"zero-cost", COSTED},
    [FEATURE_COST_FUNCTIONS] = {"cost-functions", COSTED | LIFTED},
    [FEATURE_EITHER] = {"either", TYPED},
    [FEATURE_SEVERAL_PARENTS] = {"several-parents", TYPED | FEATURE_BIT(FEATURE_SUBTYPES)},
    [FEATURE_EMPTY_TYPE] = {"empty-type", TYPED},
    [FEATURE_EXISTS_OVER_NOTHING] = {"exists-over-empty-type", TYPED},
    [FEATURE_FORALL_OVER_NOTHING] = {"forall-over-empty-type", TYPED},
    [FEATURE_TRUE] = {"empty-and"},
    [FEATURE_FALSE] = {"empty-or", 0, DISJUNCTIVE},
    [FEATURE_COMPOUND_NEGATION] = {"negated-formula", FEATURE_BIT(FEATURE_NEGATION), DISJUNCTIVE},
    [FEATURE_SHADOWING] = {"shadowed-variable", LIFTED | FEATURE_BIT(FEATURE_EXISTS)},
    [FEATURE_NESTED_WHEN] = {"nested-when", FEATURE_BIT(FEATURE_WHEN)},
    [FEATURE_RECURSION] = {"recursive-rule", FEATURE_BIT(FEATURE_DERIVED)},
    [FEATURE_SEVERAL_COSTS] = {"several-cost-effects", COSTED},
    [FEATURE_LARGE_COSTS] = {"large-costs", COSTED},
    [FEATURE_ADD_AND_DELETE] = {"add-and-delete"},
    [FEATURE_REPEATED_ARGUMENT] = {"repeated-argument", LIFTED},
    [FEATURE_DUPLICATES] = {"duplicates"},
    [FEATURE_EMPTY_EFFECT] = {"empty-effect"},
    [FEATURE_EMPTY_GOAL] = {"empty-goal", FEATURE_BIT(FEATURE_EMPTY_PLAN)},
};

StringVec feature_names(Arena *arena, FeatureSet set)
{
    StringVec names = {0};
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        if (features_have(set, feature))
            VEC_PUSH(arena, &names, features[feature].name);
    return names;
}

FeatureSet feature_needs(Feature feature)
{
    return features[feature].needs;
}

const char *features_requirements(Arena *arena, FeatureSet set)
{
    StringVec words = string_split(arena, ":strips", ' ');
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const char *requirement = features[feature].requirement;
        if (features_have(set, feature) && requirement &&
            string_vec_find(&words, requirement) == NO_INDEX)
            VEC_PUSH(arena, &words, requirement);
    }
    return string_join(arena, &words, " ");
}

typedef struct {
    Arena *arena;
    const PddlTask *task;
    const IndexVec *objects_by_type;
    StringVec scope;
    bool in_goal;
    size_t cost_effects; /* of the action */
    bool costs_something, has_free_action;
    FeatureSet found;
} Survey;

static void note_if(Survey *survey, bool holds, Feature feature)
{
    survey->found |= holds ? FEATURE_BIT(feature) : 0;
}

static void note(Survey *survey, Feature feature)
{
    note_if(survey, true, feature);
}

static bool has_repeats(const Sexpr *list)
{
    for (size_t i = 2; i < list->count; i++)
        for (size_t k = 1; k < i; k++)
            if (sexpr_equal(&list->items[i], &list->items[k]))
                return true;
    return false;
}

static bool is_empty_type(const Survey *survey, const Sexpr *type)
{
    if (!survey->task)
        return false;
    for (size_t i = 1; i < type->count; i++)
        if (!is_empty_type(survey, &type->items[i]))
            return false;
    for (size_t i = 0; i < survey->task->types.count; i++) {
        const char *name = survey->task->types.items[i].name;
        if (name && sexpr_is_word(type, name))
            return survey->objects_by_type[i].count == 0;
    }
    return !type->word;
}

/* Brings the variables into scope. Returns whether one of them has no object to stand for. */
static bool declare(Survey *survey, const Sexpr *variables)
{
    bool is_empty = variables->count > 0 && survey->task && survey->task->objects.count == 0;
    for (size_t i = 0; i < variables->count; i++) {
        const Sexpr *item = &variables->items[i];
        if (!item->word || *item->word != '?') {
            is_empty |= is_empty_type(survey, item);
            continue;
        }
        note_if(survey, string_vec_find(&survey->scope, item->word) != NO_INDEX, FEATURE_SHADOWING);
        VEC_PUSH(survey->arena, &survey->scope, item->word);
    }
    return is_empty;
}

static void survey_condition(Survey *survey, const Sexpr *condition);

static void survey_quantifier(Survey *survey, const Sexpr *quantifier)
{
    const size_t outer_scope = survey->scope.count;
    const bool is_empty = declare(survey, &quantifier->items[1]);
    if (sexpr_head_is(quantifier, "exists"))
        note(survey, is_empty ? FEATURE_EXISTS_OVER_NOTHING : FEATURE_EXISTS);
    else
        note(survey, is_empty ? FEATURE_FORALL_OVER_NOTHING : FEATURE_FORALL);
    survey_condition(survey, &quantifier->items[2]);
    survey->scope.count = outer_scope;
}

static void survey_condition(Survey *survey, const Sexpr *condition)
{
    note_if(survey, survey->in_goal && sexpr_head_is(condition, "or imply exists forall"),
            FEATURE_COMPOUND_GOAL);
    if (sexpr_head_is(condition, "exists forall") && condition->count == 3) {
        survey_quantifier(survey, condition);
        return;
    }
    if (!sexpr_head_is(condition, "and or not imply")) {
        note_if(survey, sexpr_head_is(condition, "="), FEATURE_EQUALITY);
        note_if(survey, has_repeats(condition), FEATURE_REPEATED_ARGUMENT);
        return;
    }
    const bool is_empty = condition->count == 1;
    if (sexpr_head_is(condition, "or"))
        note(survey, is_empty ? FEATURE_FALSE : FEATURE_OR);
    if (sexpr_head_is(condition, "not") && !is_empty) {
        note(survey, survey->in_goal ? FEATURE_NEGATIVE_GOAL : FEATURE_NEGATION);
        note_if(survey, sexpr_head_is(&condition->items[1], "and or not imply exists forall"),
                FEATURE_COMPOUND_NEGATION);
    }
    note_if(survey, is_empty && sexpr_head_is(condition, "and"), FEATURE_TRUE);
    note_if(survey, sexpr_head_is(condition, "imply"), FEATURE_IMPLY);
    note_if(survey, has_repeats(condition), FEATURE_DUPLICATES);
    for (size_t i = 1; i < condition->count; i++)
        survey_condition(survey, &condition->items[i]);
}

static bool says_nothing(const Sexpr *formula)
{
    return !formula || formula->count == 0 ||
           (formula->count == 1 && sexpr_head_is(formula, "and"));
}

static void survey_amount(Survey *survey, const Sexpr *amount)
{
    int64_t cost = 1;
    if (amount->word)
        string_to_integer(amount->word, &cost);
    note_if(survey, cost >= LEAST_LARGE_COST, FEATURE_LARGE_COSTS);
    note_if(survey, !amount->word, FEATURE_COST_FUNCTIONS);
    survey->costs_something |= cost > 0;
}

static bool adds_what_it_deletes(const Sexpr *effects)
{
    for (const Sexpr *a = effects->items; a < effects->items + effects->count; a++)
        for (size_t i = 1; sexpr_head_is(a, "not") && a->count == 2 && i < effects->count; i++)
            if (sexpr_equal(&a->items[1], &effects->items[i]))
                return true;
    return false;
}

static void survey_effect(Survey *survey, const Sexpr *effect, bool in_when)
{
    const size_t outer_scope = survey->scope.count;
    const bool is_pair = effect->count == 3;
    if (sexpr_head_is(effect, "and not")) {
        note_if(survey, effect->count == 1, FEATURE_EMPTY_EFFECT);
        note_if(survey, has_repeats(effect), FEATURE_DUPLICATES);
        note_if(survey, adds_what_it_deletes(effect), FEATURE_ADD_AND_DELETE);
        for (size_t i = 1; i < effect->count; i++)
            survey_effect(survey, &effect->items[i], in_when);
    } else if (sexpr_head_is(effect, "when") && is_pair) {
        note(survey, FEATURE_WHEN);
        note_if(survey, in_when, FEATURE_NESTED_WHEN);
        survey_condition(survey, &effect->items[1]);
        survey_effect(survey, &effect->items[2], true);
    } else if (sexpr_head_is(effect, "forall") && is_pair) {
        note(survey, FEATURE_FORALL_EFFECT);
        note_if(survey, in_when, FEATURE_NESTED_WHEN);
        note_if(survey, declare(survey, &effect->items[1]), FEATURE_EMPTY_TYPE);
        survey_effect(survey, &effect->items[2], in_when);
    } else if (sexpr_head_is(effect, "increase") && is_pair) {
        note_if(survey, ++survey->cost_effects > 1, FEATURE_SEVERAL_COSTS);
        survey_amount(survey, &effect->items[2]);
    } else {
        note_if(survey, has_repeats(effect), FEATURE_REPEATED_ARGUMENT);
    }
    survey->scope.count = outer_scope;
}

static void survey_action(Survey *survey, const Sexpr *action)
{
    const Sexpr *parameters = sexpr_field(action, ":parameters");
    const Sexpr *precondition = sexpr_field(action, ":precondition");
    const Sexpr *effect = sexpr_field(action, ":effect");
    note_if(survey, parameters && declare(survey, parameters), FEATURE_EMPTY_TYPE);
    if (says_nothing(precondition))
        note(survey, FEATURE_EMPTY_PRECONDITION);
    else
        survey_condition(survey, precondition);
    survey->cost_effects = 0;
    survey->costs_something = false;
    if (effect)
        survey_effect(survey, effect, false);
    survey->has_free_action |= !survey->costs_something;
}

static void survey_types(Survey *survey, const Sexpr *types)
{
    note(survey, FEATURE_TYPES);
    StringVec names = {0};
    for (size_t i = 1; i < types->count; i++) {
        const Sexpr *item = &types->items[i];
        if (sexpr_is_word(item - 1, "-")) {
            note_if(survey, !sexpr_is_word(item, "object"), FEATURE_SUBTYPES);
        } else if (item->word && !sexpr_is_word(item, "-")) {
            note_if(survey, string_vec_find(&names, item->word) != NO_INDEX,
                    FEATURE_SEVERAL_PARENTS);
            VEC_PUSH(survey->arena, &names, item->word);
        }
    }
}

static void survey_section(Survey *survey, const Sexpr *section)
{
    survey->scope.count = 0;
    survey->in_goal = sexpr_head_is(section, ":goal");
    const bool is_empty = section->count < 2;
    if (sexpr_head_is(section, ":action")) {
        survey_action(survey, section);
    } else if (sexpr_head_is(section, ":derived") && section->count == 3) {
        note(survey, FEATURE_DERIVED);
        declare(survey, &section->items[1]);
        survey_condition(survey, &section->items[2]);
    } else if (survey->in_goal && !is_empty) {
        if (says_nothing(&section->items[1]))
            note(survey, FEATURE_EMPTY_GOAL);
        else
            survey_condition(survey, &section->items[1]);
    } else if (sexpr_head_is(section, ":types") && !is_empty) {
        survey_types(survey, section);
    } else if (sexpr_head_is(section, ":init")) {
        note_if(survey, is_empty, FEATURE_EMPTY_INIT);
        note_if(survey, has_repeats(section), FEATURE_DUPLICATES);
    }
    note_if(survey, sexpr_head_is(section, ":constants") && !is_empty, FEATURE_CONSTANTS);
    note_if(survey, sexpr_head_is(section, ":objects :constants") && !is_empty, FEATURE_PARAMETERS);
    note_if(survey, sexpr_head_is(section, ":metric"), FEATURE_COSTS);
}

static bool reads_stratum(const PddlFormula *formula, const Index *strata, Index stratum)
{
    for (size_t i = 0; i < formula->parts.count; i++)
        if (reads_stratum(formula->parts.items[i], strata, stratum))
            return true;
    return formula->kind == PDDL_ATOM && strata[formula->atom.symbol] == stratum;
}

static bool has_recursion(Arena *arena, const PddlTask *task)
{
    const Index *strata = task->axioms.count > 0 ? pddl_strata(arena, task).stratum : NULL;
    for (size_t i = 0; strata && i < task->axioms.count; i++) {
        const PddlAxiom *axiom = &task->axioms.items[i];
        if (reads_stratum(axiom->body, strata, strata[axiom->predicate]))
            return true;
    }
    return false;
}

FeatureSet features_of(Arena *arena, const Sexpr *files, const PddlTask *task)
{
    Survey survey = {arena, task, task ? pddl_objects_by_type(arena, task) : NULL};
    for (const Sexpr *file = files->items; file < files->items + files->count; file++)
        for (size_t i = 2; i < file->count; i++)
            survey_section(&survey, &file->items[i]);
    note_if(&survey, sexpr_mentions(files, "either"), FEATURE_EITHER);
    note_if(&survey, survey.has_free_action && features_have(survey.found, FEATURE_COSTS),
            FEATURE_ZERO_COST);
    note_if(&survey, task && has_recursion(arena, task), FEATURE_RECURSION);
    return survey.found;
}
