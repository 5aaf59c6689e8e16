/* The interpreter's plan for a pattern, followed down every branch at once. An object that a single
 * link leads to is not guessed: it is that link's symbolic value. */
#include "frontend/export/smt/encoder.h"
#include "frontend/semantics/interpreter.h"
#include "frontend/semantics/match.h"

typedef struct {
    Encoder *encoder;
    const MatchPlan *plan;
    bool stops_at_first;
    Term has_stopped;
    SymbolicMatches found;
} Matcher;

static Term is_reached(const Matcher *matcher, Term guard)
{
    return smt_and_not(matcher->encoder->pool, guard, matcher->has_stopped);
}

/* The entry, where it is an object of the class. */
static Entry narrowed_to(Encoder *encoder, Entry entry, Index class)
{
    const Model *model = encoder->model;
    Alternatives objects = {0};
    Term is_one = TERM_FALSE;
    for (size_t i = 0; i < entry.item->alternatives.count; i++) {
        const Alternative *one = &entry.item->alternatives.items[i];
        if (one->value.kind != VALUE_OBJECT ||
            !class_is_a(model, model->slot_classes.items[one->value.integer], class))
            continue;
        VEC_PUSH(encoder->arena, &objects, *one);
        is_one = smt_or(encoder->pool, is_one, one->when);
    }
    if (objects.count > 0 && objects.count == entry.item->alternatives.count)
        return entry;
    return (Entry){smt_and(encoder->pool, entry.present, is_one),
                   symbolic_one_of(encoder->pool, &objects)};
}

static Collection candidates_for(const Matcher *matcher, size_t bound, Term guard)
{
    Encoder *encoder = matcher->encoder;
    const Expr *link = matcher->plan->stages[bound].link;
    const Index class = matcher->plan->objects->items[bound]->type->class;
    if (!link)
        return live_objects(encoder, encoder->state, class);
    const Symbolic *linked = encode_when(encoder, is_reached(matcher, guard), link);
    const Collection members = symbolic_as_collection(encoder->pool, linked, VALUE_SEQUENCE);
    Collection candidates = collection_new(VALUE_SEQUENCE);
    for (size_t i = 0; i < members.entries.count; i++)
        collection_add(encoder->pool, &candidates,
                       narrowed_to(encoder, members.entries.items[i], class));
    collection_add(encoder->pool, &candidates,
                   narrowed_to(encoder, (Entry){TERM_TRUE, linked}, class));
    return candidates;
}

static void note_match(Matcher *matcher, Term when)
{
    Encoder *encoder = matcher->encoder;
    const Locals *objects = matcher->plan->objects;
    const SymbolicMatch match = {when,
                                 ARENA_ARRAY(encoder->arena, const Symbolic *, objects->count)};
    for (size_t i = 0; i < objects->count; i++)
        match.objects[i] = encoder_binding(encoder, objects->items[i]);
    VEC_PUSH(encoder->arena, &matcher->found, match);
    if (matcher->stops_at_first)
        matcher->has_stopped = smt_or(encoder->pool, matcher->has_stopped, when);
}

static void extend(Matcher *matcher, size_t bound, Term guard)
{
    Encoder *encoder = matcher->encoder;
    const Locals *objects = matcher->plan->objects;
    const Exprs *tests = &matcher->plan->stages[bound].tests;
    for (size_t i = 0; i < tests->count; i++)
        guard = smt_and(encoder->pool, guard,
                        encode_truth_when(encoder, is_reached(matcher, guard), tests->items[i]));
    if (guard == TERM_FALSE)
        return;
    if (bound == objects->count) {
        note_match(matcher, guard);
        return;
    }
    const Local *next = objects->items[bound];
    const Symbolic *outer = encoder_binding(encoder, next);
    const Collection candidates = candidates_for(matcher, bound, guard);
    for (size_t i = 0; i < candidates.entries.count && !encoder_gives_up(encoder); i++) {
        const Entry *candidate = &candidates.entries.items[i];
        encoder_bind(encoder, next, candidate->item);
        extend(matcher, bound + 1, smt_and(encoder->pool, guard, candidate->present));
    }
    encoder_bind(encoder, next, outer);
}

SymbolicMatches encode_matches(Encoder *encoder, const Pattern *pattern, bool stops_at_first)
{
    Matcher matcher = {encoder, match_plan(encoder->interp->evaluator, pattern), stops_at_first};
    extend(&matcher, 0, TERM_TRUE);
    return matcher.found;
}

Term matches_exist(Encoder *encoder, const SymbolicMatches *matches)
{
    Term exist = TERM_FALSE;
    for (size_t i = 0; i < matches->count; i++)
        exist = smt_or(encoder->pool, exist, matches->items[i].when);
    return exist;
}

void matches_bind(Encoder *encoder, const Pattern *pattern, const SymbolicMatch *match)
{
    const Locals *objects = match_plan(encoder->interp->evaluator, pattern)->objects;
    for (size_t i = 0; i < objects->count; i++)
        encoder_bind(encoder, objects->items[i], match->objects[i]);
}
