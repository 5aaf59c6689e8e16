/* The grammar's conditions and effects, over the vocabulary that grammar.c draws first. */
#ifndef MTCORE_HUNT_FORMULAS_H
#define MTCORE_HUNT_FORMULAS_H

#include "base/random.h"
#include "mtcore/hunt/feature.h"

/* SORT_BELOW is a subtype of the first, and perhaps of the second too. */
typedef enum {
    SORT_OBJECT,
    SORT_FIRST,
    SORT_SECOND,
    SORT_BELOW,
    SORT_EITHER,
    SORT_EMPTY,
    SORT_COUNT
} Sort;

enum { MOST_ARGUMENTS = 2 };

/* An object or a variable. */
typedef struct {
    const char *name;
    Sort sort;
} Name;

typedef VEC(Name) Names;

typedef enum { PREDICATE_FLUENT, PREDICATE_STATIC, PREDICATE_DERIVED } PredicateKind;

typedef struct {
    const char *name;
    PredicateKind kind;
    size_t arity;
    Sort sorts[MOST_ARGUMENTS];
} Signature;

typedef struct {
    Arena *arena;
    Random *random;
    FeatureSet wanted;
    VEC(Signature) predicates; /* the first is a fluent without arguments; derived ones are last */
    size_t readable;           /* of them */
    bool in_rule;              /* of the next one, which its body may read but not negate */
    Names scope;               /* the objects that may be named, then the variables */
    StringVec required;        /* fluent atoms that the action's precondition asks for */
} Grammar;

static inline bool grammar_wants(const Grammar *grammar, Feature feature)
{
    return features_have(grammar->wanted, feature);
}

static inline bool grammar_may(Grammar *grammar, Feature feature, unsigned percent)
{
    return grammar_wants(grammar, feature) && random_chance(grammar->random, percent);
}

/* Of those that are switched on; never SORT_EMPTY. */
Sort grammar_sort(Grammar *grammar);

bool grammar_is_subsort(const Grammar *grammar, Sort sort, Sort wider);

/* "?x - t1" */
const char *grammar_typed(const Grammar *grammar, Name name);

/* Brings a new variable into scope, and returns its declaration. */
const char *grammar_variable(Grammar *grammar, Sort sort);

/* "(head a b)"; a part that stands twice is dropped, unless duplicates are wanted. */
const char *grammar_list(Grammar *grammar, const char *head, const StringVec *parts);

const char *grammar_atom(Grammar *grammar, bool only_fluents);
const char *grammar_condition(Grammar *grammar, size_t depth);

/* A conjunction, whose atoms become `required`. */
const char *grammar_precondition(Grammar *grammar);

/* The parts of an action's effect, but for its cost. */
StringVec grammar_effects(Grammar *grammar);

#endif
