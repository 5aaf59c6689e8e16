/* Each conjecture says that a small pattern never occurs. */
#include "testgen/reach/solver/conjectures.h"

enum { MOST_VALUES_TOLD_APART = 6, MOST_CONJECTURES = 3000 };

typedef struct {
    Arena *arena;
    const Model *model;
    Store *store;
    Exprs all;
} Guessing;

/* A pattern while it is drawn. Copies grow apart. */
typedef struct {
    const Local *objects[3];
    const Expr *conditions[5];
    size_t object_count, condition_count;
} Sketch;

static const Expr *add_object(const Guessing *guessing, Sketch *sketch, Index class)
{
    static const char *const names[] = {"x", "y", "z"};
    const Type *type = type_of_class(guessing->store->arena, TYPE_OBJECT, class);
    const Local *object = local_new(guessing->store, names[sketch->object_count], type, NOWHERE);
    sketch->objects[sketch->object_count++] = object;
    return expr_local(guessing->store, object);
}

static Sketch with(Sketch sketch, const Expr *condition)
{
    sketch.conditions[sketch.condition_count++] = condition;
    return sketch;
}

static const Expr *occurs(const Guessing *guessing, Sketch sketch)
{
    Arena *arena = guessing->store->arena;
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    for (size_t i = 0; i < sketch.object_count; i++)
        VEC_PUSH(arena, &pattern->objects, sketch.objects[i]);
    for (size_t i = 0; i < sketch.condition_count; i++)
        VEC_PUSH(arena, &pattern->clauses, (Clause){CLAUSE_FIELD, NULL, sketch.conditions[i]});
    return expr_match(guessing->store, pattern);
}

static void guess_never(Guessing *guessing, Sketch sketch)
{
    if (guessing->all.count < MOST_CONJECTURES)
        VEC_PUSH(guessing->arena, &guessing->all,
                 expr_not(guessing->store, occurs(guessing, sketch)));
}

static const Field *field_at(const Guessing *guessing, Index field)
{
    return &guessing->model->fields.items[field];
}

static const IndexVec *fields_of(const Guessing *guessing, const Expr *object)
{
    return &guessing->model->classes.items[object->type->class].fields;
}

static bool may_link(const Guessing *guessing, Index field, Index class)
{
    return field_is_link(field_at(guessing, field)) &&
           classes_overlap(guessing->model, field_at(guessing, field)->type->class, class);
}

static const Expr *links(const Guessing *guessing, const Expr *from, Index field, const Expr *to)
{
    const Expr *link = expr_field(guessing->model, from, field);
    return field_is_many(field_at(guessing, field))
               ? expr_binary(guessing->store, OP_IN, to, link)
               : expr_binary(guessing->store, OP_EQUAL, link, to);
}

static const Expr *differ(const Guessing *guessing, const Expr *a, const Expr *b)
{
    return expr_binary(guessing->store, OP_NOT_EQUAL, a, b);
}

static const Expr *agree_on(const Guessing *guessing, Index field, const Expr *a, const Expr *b)
{
    return expr_binary(guessing->store, OP_EQUAL, expr_field(guessing->model, a, field),
                       expr_field(guessing->model, b, field));
}

static const Expr *is_linked_by(const Guessing *guessing, Index field, const Expr *object)
{
    Sketch sketch = {0};
    const Expr *owner = add_object(guessing, &sketch, field_at(guessing, field)->owner);
    return occurs(guessing, with(sketch, links(guessing, owner, field, object)));
}

static void add_both_ways(const Guessing *guessing, const Expr *condition, Exprs *traits)
{
    VEC_PUSH(guessing->arena, traits, condition);
    VEC_PUSH(guessing->arena, traits, expr_not(guessing->store, condition));
}

static const Expr *is_on_cycle(const Guessing *guessing, const Expr *object, Index field)
{
    Store *store = guessing->store;
    const Type *objects =
        type_of_class(store->arena, TYPE_OBJECTS, field_at(guessing, field)->type->class);
    Sketch sketch = {0};
    const Expr *item = add_object(guessing, &sketch, field_at(guessing, field)->owner);
    const Expr *start =
        expr_new(store, (Expr){EXPR_OPERATOR, NOWHERE, objects, .op = OP_LIST}, &object, 1);
    const Expr *parts[] = {start, expr_truth(store, true),
                           expr_field(guessing->model, item, field)};
    const Expr shape = {EXPR_FOLD, NOWHERE, objects, .local = item->local, .fold = FOLD_CLOSURE};
    return expr_binary(store, OP_IN, object, expr_new(store, shape, parts, COUNT_OF(parts)));
}

static void add_traits_of_field(const Guessing *guessing, const Expr *object, Index field,
                                Exprs *traits)
{
    Store *store = guessing->store;
    const Expr *read = expr_field(guessing->model, object, field);
    const Type *type = read->type;
    if (field_is_link(field_at(guessing, field))) {
        Sketch sketch = {0};
        const Expr *target = add_object(guessing, &sketch, type->class);
        add_both_ways(guessing,
                      occurs(guessing, with(sketch, links(guessing, object, field, target))),
                      traits);
        if (may_link(guessing, field, object->type->class))
            add_both_ways(guessing, links(guessing, object, field, object), traits);
        if (class_is_a(guessing->model, type->class, field_at(guessing, field)->owner))
            VEC_PUSH(guessing->arena, traits, is_on_cycle(guessing, object, field));
    } else if (type_size(type) <= MOST_VALUES_TOLD_APART) {
        for (uint64_t i = 0; i < type_size(type); i++) {
            const Expr *value = expr_constant(store, type_value_at(store, type, i));
            VEC_PUSH(guessing->arena, traits, expr_binary(store, OP_EQUAL, read, value));
        }
    } else if (type->optional) {
        add_both_ways(guessing, differ(guessing, read, expr_constant(store, NULL_VALUE)), traits);
    }
}

/* What an object may or may not be like: the values of its attributes, and its links both ways. */
static Exprs traits_of(const Guessing *guessing, const Expr *object)
{
    Exprs traits = {0};
    const IndexVec *fields = fields_of(guessing, object);
    for (size_t i = 0; i < fields->count; i++)
        add_traits_of_field(guessing, object, fields->items[i], &traits);
    for (Index field = 0; field < guessing->model->fields.count; field++)
        if (may_link(guessing, field, object->type->class))
            add_both_ways(guessing, is_linked_by(guessing, field, object), &traits);
    return traits;
}

/* "Every entry is in some directory", "no paid bill is open", "there is one root". */
static void guess_traits(Guessing *guessing, Index class)
{
    Sketch one = {0};
    const Expr *x = add_object(guessing, &one, class);
    Sketch two = one;
    const Expr *y = add_object(guessing, &two, class);
    two = with(two, expr_binary(guessing->store, OP_LESS, x, y));
    const Exprs of_x = traits_of(guessing, x), of_y = traits_of(guessing, y);
    for (size_t i = 0; i < of_x.count; i++) {
        guess_never(guessing, with(one, of_x.items[i]));
        guess_never(guessing, with(with(two, of_x.items[i]), of_y.items[i]));
        for (size_t k = 0; k < i; k++)
            guess_never(guessing, with(with(one, of_x.items[i]), of_x.items[k]));
    }
}

/* "No two customers have one id", and likewise for two fields together. */
static void guess_keys(Guessing *guessing, Sketch two, const Expr *x, const Expr *y)
{
    two = with(two, expr_binary(guessing->store, OP_LESS, x, y));
    const IndexVec *fields = fields_of(guessing, x);
    for (size_t i = 0; i < fields->count; i++) {
        if (field_at(guessing, fields->items[i])->type->kind == TYPE_OBJECTS)
            continue;
        const Sketch alike = with(two, agree_on(guessing, fields->items[i], x, y));
        guess_never(guessing, alike);
        for (size_t k = 0; k < i; k++)
            if (field_at(guessing, fields->items[k])->type->kind != TYPE_OBJECTS)
                guess_never(guessing, with(alike, agree_on(guessing, fields->items[k], x, y)));
    }
}

/* Where `x` leads to `y` in the sketch, one of them links to the other, or never does. */
static void guess_closing_links(Guessing *guessing, Sketch sketch, const Expr *x, const Expr *y)
{
    const Expr *ends[] = {x, y};
    for (size_t side = 0; side < 2; side++) {
        const IndexVec *fields = fields_of(guessing, ends[side]);
        for (size_t i = 0; i < fields->count; i++) {
            if (!may_link(guessing, fields->items[i], ends[!side]->type->class))
                continue;
            const Expr *closes = links(guessing, ends[side], fields->items[i], ends[!side]);
            guess_never(guessing, with(sketch, closes));
            guess_never(guessing, with(sketch, expr_not(guessing->store, closes)));
        }
    }
}

/* "A reservation has the id of its customer." */
static void guess_agreements(Guessing *guessing, Sketch sketch, const Expr *x, const Expr *y)
{
    const IndexVec *of_x = fields_of(guessing, x), *of_y = fields_of(guessing, y);
    for (size_t i = 0; i < of_x->count; i++) {
        for (size_t k = 0; k < of_y->count; k++) {
            const Expr *a = expr_field(guessing->model, x, of_x->items[i]);
            const Expr *b = expr_field(guessing->model, y, of_y->items[k]);
            if (a->type == b->type && !field_is_link(field_at(guessing, of_x->items[i])))
                guess_never(guessing, with(sketch, differ(guessing, a, b)));
        }
    }
}

static bool has_objects(const Guessing *guessing, Index class)
{
    return guessing->model->classes.items[class].slot_count > 0;
}

static void guess_about_two_links(Guessing *guessing, Sketch linked, const Expr *x, const Expr *y)
{
    const IndexVec *onward = fields_of(guessing, y);
    for (size_t i = 0; i < onward->count; i++) {
        for (Index class = 0; class < guessing->model->classes.count; ++class) {
            if (!has_objects(guessing, class) || !may_link(guessing, onward->items[i], class))
                continue;
            Sketch path = linked;
            const Expr *z = add_object(guessing, &path, class);
            guess_closing_links(guessing, with(path, links(guessing, y, onward->items[i], z)), x,
                                z);
        }
    }
}

/* About the link where it leads to an object of the class. */
static void guess_about_link(Guessing *guessing, Index field, Index class)
{
    Sketch linked = {0};
    const Expr *x = add_object(guessing, &linked, field_at(guessing, field)->owner);
    const Expr *y = add_object(guessing, &linked, class);
    linked = with(linked, links(guessing, x, field, y));
    guess_closing_links(guessing, linked, x, y);
    guess_agreements(guessing, linked, x, y);
    guess_about_two_links(guessing, linked, x, y);

    Sketch shared = linked;
    const Expr *rival = add_object(guessing, &shared, field_at(guessing, field)->owner);
    guess_never(guessing, with(with(shared, expr_binary(guessing->store, OP_LESS, x, rival)),
                               links(guessing, rival, field, y)));
    if (!field_is_many(field_at(guessing, field)))
        return;
    Sketch siblings = linked;
    const Expr *z = add_object(guessing, &siblings, class);
    guess_keys(guessing, with(siblings, links(guessing, x, field, z)), y, z);
}

Exprs conjectures_about(Arena *arena, const Model *model)
{
    Guessing guessing = {arena, model, model->store};
    for (size_t i = 0; i < model->invariants.count; i++)
        VEC_PUSH(arena, &guessing.all, model->invariants.items[i].condition);
    for (Index class = 0; class < model->classes.count; ++class) {
        if (!has_objects(&guessing, class))
            continue;
        Sketch two = {0};
        const Expr *x = add_object(&guessing, &two, class);
        const Expr *y = add_object(&guessing, &two, class);
        guess_keys(&guessing, two, x, y);
        guess_traits(&guessing, class);
        for (Index field = 0; field < model->fields.count; field++)
            if (may_link(&guessing, field, class))
                guess_about_link(&guessing, field, class);
    }
    return guessing.all;
}
