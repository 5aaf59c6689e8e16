/* Patterns: the object diagrams and conditions of operations, sub-rules, forbids and goals. */
#ifndef FRONTEND_LANGUAGE_PATTERN_H
#define FRONTEND_LANGUAGE_PATTERN_H

#include "frontend/language/scope.h"

/* The mappings that together describe one rule: an outcome comes with its case, and a case with
 * its operation. */
typedef struct {
    const Doc *parts[3];
    size_t count;
} Body;

static inline Body body_of(const Doc *doc)
{
    return (Body){{doc}, 1};
}

/* What all the patterns of one operation or goal share: `same`. */
typedef struct {
    VEC(StringVec) groups;  /* of names that may match one object; those of the open patterns */
    VEC(const Doc *) named; /* the names that `same` has mentioned */
    Interner objects;       /* the names that patterns have introduced */
} Aliasing;

/* Reports each name of a `same` that no pattern has introduced. */
void aliasing_check(Builder *builder, const Aliasing *aliasing);

/* Binds the objects and lets of the body in `scope`, where single objects that are already bound
 * (the parameters) count as part of the match, and fills the rule's match and multiobjects. */
void pattern_read(Scope *scope, Body body, Aliasing *aliasing, Rule *rule);

/* An EXPR_MATCH of a pattern in its short or long form. */
const Expr *match_read(Scope *outer, const DocEntry *entry, Aliasing *aliasing);

/* A new pattern, with a member of its own, that matches the members of a multiobject. */
const Pattern *member_pattern(const Binding *multiobject);

/* A scope in which `m.field` is that of this member of the multiobject m. */
Scope *scope_of_member(Scope *outer, const Binding *multiobject, const Local *member);

/* The key of an object in a diagram: `name`, `name:Class`, `name:Class+` or `name:Class*`. */
typedef struct {
    const char *name;
    bool introduces;
    Index class; /* NO_INDEX if it is unknown, which has then been reported */
    char multiplicity;
} ObjectKey;

ObjectKey object_key_read(Builder *builder, const DocEntry *entry);

/* The object or multiobject of that name, or NULL after reporting. */
Binding *object_resolve(const Scope *scope, const char *name, Position at);

/* The same for the key of a diagram, once its objects are introduced. */
Binding *object_described(const Scope *scope, const DocEntry *entry);

/* The multiobject that a scalar names, or NULL. */
Binding *multiobject_named(const Scope *scope, const Doc *doc);

Index binding_class(const Binding *object);

/* Reports `name: Class`, which is a slip for `name:Class`. */
bool object_is_misspaced(Builder *builder, const DocEntry *entry);

/* The fields that an entry of a diagram gives its object. */
const Doc *object_fields(Builder *builder, const DocEntry *entry);

#endif
