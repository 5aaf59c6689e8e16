/* From a rule's changes to updates. The model orders them (unlink, set, delete), but updates are
 * simultaneous, so each change is made only where no later one undoes it. A deleted object's slot
 * is cleared completely, and so are the links to it. */
#include "frontend/export/pddl/moves/changes.h"

typedef struct {
    const System *system;
    Logic *logic;
    Move *move;
    RuleChanges changes;
} Rewriter;

static bool is_created(const Rewriter *rewriter, const Node *object)
{
    for (size_t i = 0; i < rewriter->changes.creations.count; i++)
        if (rewriter->changes.creations.items[i].object == object)
            return true;
    return false;
}

static Node *happens_to(const Rewriter *rewriter, const Change *change, Node *object)
{
    Logic *logic = rewriter->logic;
    if (is_created(rewriter, object) || is_created(rewriter, change->object))
        return object == change->object ? node_exists(logic, &change->locals, change->condition)
                                        : logic->falsity;
    /* The object may itself be one of the change's locals, so those are renamed. */
    Nodes fresh = {0};
    for (size_t i = 0; i < change->locals.count; i++)
        VEC_PUSH(logic->arena, &fresh, node_local_like(logic, change->locals.items[i]));
    Node *condition =
        node_replace(logic, change->condition, change->locals.items, fresh.items, fresh.count);
    Node *changed =
        node_replace(logic, change->object, change->locals.items, fresh.items, fresh.count);
    return node_exists(logic, &fresh,
                       node_and(logic, node_equal(logic, changed, object), condition));
}

static Node *is_deleted(const Rewriter *rewriter, Node *object, Index class)
{
    Node *deleted = rewriter->logic->falsity;
    for (size_t i = 0; i < rewriter->changes.deletions.count; i++) {
        const Change *deletion = &rewriter->changes.deletions.items[i];
        if (object != rewriter->logic->null &&
            classes_overlap(rewriter->system->model, class, deletion->class))
            deleted = node_or(rewriter->logic, deleted, happens_to(rewriter, deletion, object));
    }
    return deleted;
}

static Node *is_set(const Rewriter *rewriter, Node *object, Index field)
{
    Node *set = rewriter->logic->falsity;
    for (size_t i = 0; i < rewriter->changes.sets.count; i++)
        if (rewriter->changes.sets.items[i].field == field)
            set = node_or(rewriter->logic, set,
                          happens_to(rewriter, &rewriter->changes.sets.items[i], object));
    return set;
}

static Node *truth(const Rewriter *rewriter, bool value)
{
    return node_constant(rewriter->logic, value_bool(value));
}

/* fluent(change's object [, target]) := value, where the change happens and `provided` holds. */
static void update(Rewriter *rewriter, const Change *change, Node *provided, const Fluent *fluent,
                   Node *target, Node *value)
{
    Arena *arena = rewriter->logic->arena;
    Update added = {change->locals, node_and(rewriter->logic, change->condition, provided), fluent,
                    .value = value, .is_first = is_created(rewriter, change->object)};
    VEC_PUSH(arena, &added.indices, change->object);
    if (target)
        VEC_PUSH(arena, &added.indices, target);
    VEC_PUSH(arena, &rewriter->move->updates, added);
}

static void require(Rewriter *rewriter, Node *condition)
{
    rewriter->move->guard = node_and(rewriter->logic, rewriter->move->guard, condition);
}

static void apply_creation(Rewriter *rewriter, const Change *creation)
{
    Logic *logic = rewriter->logic;
    const System *system = rewriter->system;
    Node *survives = node_not(logic, is_deleted(rewriter, creation->object, creation->class));
    update(rewriter, creation, survives, system->active, NULL, truth(rewriter, true));
    const IndexVec *fields = &system->model->classes.items[creation->class].fields;
    for (size_t i = 0; i < fields->count; i++)
        if (!system->fields[fields->items[i]]->is_relation)
            update(
                rewriter, creation,
                node_unless(logic, survives, is_set(rewriter, creation->object, fields->items[i])),
                system->fields[fields->items[i]], NULL, logic->null);
}

static void apply_set(Rewriter *rewriter, const Change *set)
{
    Logic *logic = rewriter->logic;
    const Fluent *fluent = rewriter->system->fields[set->field];
    const Type *type = fluent->type;
    Node *survives = node_not(logic, is_deleted(rewriter, set->object, set->class));
    if (type->kind == TYPE_OBJECTS) {
        Node *provided =
            node_unless(logic, survives, is_deleted(rewriter, set->value, type->class));
        update(rewriter, set,
               node_and(logic, provided, node_differs(logic, set->value, logic->null)), fluent,
               set->value, truth(rewriter, true));
    } else if (type->kind == TYPE_OBJECT) {
        update(
            rewriter, set, survives, fluent, NULL,
            node_if(logic, is_deleted(rewriter, set->value, type->class), logic->null, set->value));
    } else {
        require(rewriter, node_forall(logic, &set->locals,
                                      node_implies(logic, set->condition,
                                                   node_fits(logic, set->value, type))));
        update(rewriter, set, survives, fluent, NULL, node_fit(logic, set->value, type));
    }
}

static void apply_unlink(Rewriter *rewriter, const Change *unlink)
{
    Logic *logic = rewriter->logic;
    const Fluent *fluent = rewriter->system->fields[unlink->field];
    if (fluent->is_relation) {
        update(rewriter, unlink, logic->truth, fluent, unlink->value, truth(rewriter, false));
        return;
    }
    Node *is_linked = node_equal(logic, node_read(logic, fluent, &unlink->object), unlink->value);
    Node *is_overruled = node_or(logic, is_set(rewriter, unlink->object, unlink->field),
                                 is_deleted(rewriter, unlink->object, unlink->class));
    update(rewriter, unlink, node_unless(logic, is_linked, is_overruled), fluent, NULL,
           logic->null);
}

/* The same change, for every object of a class as well; that object is the last of its locals. */
static Change for_every(const Rewriter *rewriter, const Change *change, const char *name,
                        Index class)
{
    Change wider = *change;
    wider.locals = (Nodes){0};
    VEC_APPEND(rewriter->logic->arena, &wider.locals, &change->locals);
    VEC_PUSH(rewriter->logic->arena, &wider.locals,
             system_object_local(rewriter->system, name, class));
    return wider;
}

static void clear_field(Rewriter *rewriter, const Change *deletion, const Fluent *fluent)
{
    Node *always = rewriter->logic->truth;
    if (fluent->type->kind != TYPE_OBJECTS) {
        update(rewriter, deletion, always, fluent, NULL,
               fluent->is_relation ? truth(rewriter, false) : NULL);
        return;
    }
    const Change each_link = for_every(rewriter, deletion, "target", fluent->type->class);
    update(rewriter, &each_link, always, fluent, VEC_LAST(&each_link.locals),
           truth(rewriter, false));
}

static void apply_deletion(Rewriter *rewriter, const Change *deletion)
{
    const System *system = rewriter->system;
    update(rewriter, deletion, rewriter->logic->truth, system->active, NULL,
           truth(rewriter, false));
    for (Index i = 0; i < system->model->fields.count; i++) {
        const Field *field = &system->model->fields.items[i];
        if (classes_overlap(system->model, field->owner, deletion->class))
            clear_field(rewriter, deletion, system->fields[i]);
        if (!field_is_link(field) ||
            !classes_overlap(system->model, field->type->class, deletion->class))
            continue;
        Change unlink = for_every(rewriter, deletion, "source", field->owner);
        unlink =
            (Change){unlink.locals,   unlink.condition, VEC_LAST(&unlink.locals), field->owner, i,
                     deletion->object};
        apply_unlink(rewriter, &unlink);
    }
}

static void update_stale_names(Rewriter *rewriter, Index class)
{
    Logic *logic = rewriter->logic;
    const System *system = rewriter->system;
    for (size_t i = 0; i < rewriter->changes.creations.count; i++) {
        const Change *creation = &rewriter->changes.creations.items[i];
        if (creation_spoils_stale(system->model, creation->class, class))
            move_set(logic->arena, rewriter->move, creation->condition, system->stale[class],
                     truth(rewriter, false));
    }
    Node *gone = system_object_local(system, "deleted", class);
    move_set(logic->arena, rewriter->move,
             node_exists_one(logic, gone, is_deleted(rewriter, gone, class)), system->stale[class],
             truth(rewriter, true));
}

/* A pool of `max` slots enforces the bound by itself; spare slots and subclasses
 * call for counting. */
static void require_max(Rewriter *rewriter, Index class)
{
    Logic *logic = rewriter->logic;
    const Model *model = rewriter->system->model;
    const Values *slots = &rewriter->system->slots[class];
    const size_t max = model->classes.items[class].max;
    Node *zero = node_integer(logic, 0);
    Node *count = zero;
    for (Index c = 0; slots->count > max && c < model->classes.count; c++)
        if (class_is_a(model, c, class) && rewriter->changes.created_count[c] != zero)
            count = node_binary(logic, OP_ADD, count, rewriter->changes.created_count[c]);
    if (count == zero)
        return;
    for (size_t i = 0; i < slots->count; i++) {
        Node *slot = node_constant(logic, slots->items[i]);
        count = node_count_if(logic, count,
                              node_unless(logic, system_is_live(rewriter->system, slot),
                                          is_deleted(rewriter, slot, class)));
        node_named(count, "count");
    }
    require(rewriter,
            node_named(node_compare(logic, OP_LESS_EQUAL, count, node_integer(logic, (int64_t)max)),
                       "within max"));
}

void world_rewrite(World *world, const Rule *rule, Move *move)
{
    const System *system = world->system;
    Rewriter rewriter = {system, world->logic, move, changes_of_rule(world, rule, move)};
    const RuleChanges *changes = &rewriter.changes;
    for (size_t i = 0; i < changes->creations.count; i++)
        apply_creation(&rewriter, &changes->creations.items[i]);
    for (size_t i = 0; i < changes->unlinks.count; i++)
        apply_unlink(&rewriter, &changes->unlinks.items[i]);
    for (size_t i = 0; i < changes->sets.count; i++)
        apply_set(&rewriter, &changes->sets.items[i]);
    for (size_t i = 0; i < changes->deletions.count; i++)
        apply_deletion(&rewriter, &changes->deletions.items[i]);
    for (Index class = 0; class < system->model->classes.count; ++class) {
        if (system->stale[class])
            update_stale_names(&rewriter, class);
        require_max(&rewriter, class);
    }
}
