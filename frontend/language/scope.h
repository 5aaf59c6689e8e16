/* The names that are bound where an expression stands: parameters, objects, lets and the variables
 * of comprehensions. An inner scope hides outer ones, and all hide the model's declarations. */
#ifndef FRONTEND_LANGUAGE_SCOPE_H
#define FRONTEND_LANGUAGE_SCOPE_H

#include "frontend/language/builder.h"

typedef enum {
    BINDING_VALUE,   /* a parameter that is no object, an index, a comprehension's variable */
    BINDING_OBJECT,  /* a single object of a pattern, or a parameter of a class */
    BINDING_CREATED, /* by `post` */
    BINDING_LET,
    BINDING_MULTIOBJECT,
} BindingKind;

typedef struct Scope Scope;
typedef struct Binding Binding;
typedef struct PatternDiagram PatternDiagram;

struct Binding {
    BindingKind kind;
    const char *name;
    Position position;
    Scope *scope;
    const Local *local; /* NULL for a let; of a multiobject, the member that is being described */
    bool may_be_any;    /* an initial or a chosen object, which another name may stand for too */

    /* A let or a multiobject is read when it is first used. `meaning` stays NULL if that fails. */
    Pending pending;
    const Expr *(*define)(Binding *self);
    const Expr *meaning;

    /* Of a multiobject. */
    Binding *declared; /* itself, or the binding that this one adds a member to */
    const PatternDiagram *diagram;
    Index class;
    bool at_least_one;
};

/* What the expressions of a scope may do; an inner scope inherits it. */
typedef struct {
    const char *stateless; /* "a function": what may not read the state here; or NULL */
    bool reals, created_objects;
    bool mappings;  /* a mapping is a record, though none is asked for */
    bool bare_text; /* a string needs no quotes */
} Permissions;

struct Scope {
    Builder *builder;
    Scope *outer;
    Permissions may;
    Interner names;
    VEC(Binding *) bindings;
};

/* A scope with these parameters bound; `params` may be NULL. */
Scope *scope_new(Builder *builder, const Locals *params, Permissions may);
Scope *scope_within(Scope *outer);

/* The name must be new to this very scope. */
Binding *scope_bind(Scope *scope, BindingKind kind, const char *name, Position position);
Binding *scope_bind_local(Scope *scope, BindingKind kind, const Local *local);

/* Whether the name is free in this scope and all outer ones; if not, reports it. */
bool scope_check_fresh(const Scope *scope, const char *name, Position at);

Binding *scope_find(const Scope *scope, const char *name);
void scope_collect(const Scope *scope, StringVec *names);

/* What a let or a multiobject stands for; NULL after an error. */
const Expr *binding_meaning(Binding *binding, Position needed_at);

#endif
