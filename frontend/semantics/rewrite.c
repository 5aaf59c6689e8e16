/* First the rule and all matches of its sub-rules are gone through, only noting what is to change.
 * Then the changes are made: unlinks, sets, deletions, and last the check of `max`. */
#include "frontend/semantics/rewrite.h"

#include "base/index_set.h"
#include "frontend/semantics/match.h"

typedef struct {
    Run *run;
    Writes unlinks;
    Writes additions;       /* to `many` links */
    Writes orders, appends; /* of `ordered` ones; the other sets are the run's writes */
} Rewrite;

static Value *cell_at(const Run *run, size_t cell)
{
    return &run->outcome.state.cells[cell];
}

static bool exceeds_max(Run *run, const Class *class, Position at)
{
    return run_stop(run, OUTCOME_OUT_OF_BOUNDS, at, "there would be more than %zu of class %s",
                    class->max, class->name);
}

static bool create(Run *run, const Local *object)
{
    const Model *model = run->model;
    const Class *class = &model->classes.items[object->type->class];
    const Index end = class->first_slot + class->slot_count;
    const Index last = run->outcome.created.count > 0 ? VEC_LAST(&run->outcome.created) : NO_INDEX;
    Index slot = last >= class->first_slot && last < end ? last : class->first_slot;
    while (slot < end && slot_is_live(model, run->outcome.state, slot))
        slot++;
    if (slot == end)
        return exceeds_max(run, class, object->position);

    Value *cells = cell_at(run, cell_of_slot(model, slot));
    cells[0] = value_bool(true);
    for (size_t i = 0; i < class->fields.count; i++)
        if (field_is_many(&model->fields.items[class->fields.items[i]]))
            cells[1 + i] = value_sequence(model->store, NULL, 0);
    eval_bind(run->evaluator, object, value_object(slot));
    VEC_PUSH(run->arena, &run->outcome.created, slot);
    return true;
}

static bool slot_of(Run *run, const Local *object, Position at, Index *slot)
{
    const Value value = eval_binding(run->evaluator, object);
    *slot = (Index)value.integer;
    return value.kind == VALUE_OBJECT ||
           run_stop(run, OUTCOME_FAULT, at, "'%s' is changed, but is no object", object->name);
}

static bool resolve_change(Run *run, const FieldChange *change, Write *write)
{
    Index slot;
    if (!slot_of(run, change->object, change->position, &slot))
        return false;
    *write = (Write){cell_of_field(run->model, slot, change->field), NULL_VALUE, change->position};
    return run_evaluate(run, change->value, &write->value);
}

static void note_changes(Rewrite *rewrite, const Rule *rule)
{
    Run *run = rewrite->run;
    Write write;
    for (size_t i = 0; i < rule->unlinks.count; i++)
        if (resolve_change(run, &rule->unlinks.items[i], &write))
            VEC_PUSH(run->scratch, &rewrite->unlinks, write);
    for (size_t i = 0; i < rule->sets.count && run_is_within_bounds(run); i++) {
        const Field *field = &run->model->fields.items[rule->sets.items[i].field];
        if (!resolve_change(run, &rule->sets.items[i], &write))
            continue;
        if (field->type->kind == TYPE_OBJECTS)
            VEC_PUSH(run->scratch, &rewrite->additions, write);
        else if (field_is_ordered(field))
            VEC_PUSH(run->scratch,
                     value_has_items(write.value) ? &rewrite->orders : &rewrite->appends, write);
        else
            run_write(run, write, field->type);
    }
    for (size_t i = 0; i < rule->deleted.count; i++) {
        Index slot;
        if (!slot_of(run, rule->deleted.items[i], rule->position, &slot))
            continue;
        index_set_add(run->arena, &run->outcome.deleted, slot);
        if (index_set_has(run->model->named_slots, slot))
            run_stop(run, OUTCOME_FAULT, rule->position,
                     "%s is deleted, but an expression knows it by its name",
                     object_name(run->scratch, run->model, slot));
    }
}

/* False if there is no use in going on: a bound is passed, or a sub-rule cannot be matched. */
static bool note_rule(Rewrite *rewrite, const Rule *rule)
{
    Run *run = rewrite->run;
    for (size_t i = 0; i < rule->created.count; i++)
        if (!create(run, rule->created.items[i]))
            return false;
    note_changes(rewrite, rule);
    if (!run_is_within_bounds(run))
        return false;
    for (size_t i = 0; i < rule->each.count; i++) {
        const Rule *sub_rule = &rule->each.items[i];
        Matches matches;
        if (!match_all(run->evaluator, run->scratch, &sub_rule->match, &matches))
            return run_fault(run);
        for (size_t which = 0; which < matches.count; which++) {
            match_bind(run->evaluator, &matches, which);
            if (!note_rule(rewrite, sub_rule))
                return false;
        }
    }
    return true;
}

/* Each set is made once, however many links it gains. */
static void add_links(Run *run, Writes *links)
{
    writes_sort(run->scratch, links);
    for (size_t next = 0; next < links->count;) {
        const size_t cell = links->items[next].cell;
        IndexVec slots = {0};
        const Sequence *old = cell_at(run, cell)->sequence;
        for (size_t i = 0; i < old->count; i++)
            VEC_PUSH(run->scratch, &slots, (Index)old->items[i].integer);
        for (; next < links->count && links->items[next].cell == cell; next++)
            if (links->items[next].value.kind == VALUE_OBJECT)
                index_set_add(run->scratch, &slots, (Index)links->items[next].value.integer);
        Value *members = ARENA_ARRAY(run->scratch, Value, slots.count);
        for (size_t i = 0; i < slots.count; i++)
            members[i] = value_object(slots.items[i]);
        *cell_at(run, cell) = value_sequence(run->model->store, members, slots.count);
    }
}

/* An object that is there already keeps its place. */
static Value with_appended(Run *run, Value link, const Value *objects, size_t count)
{
    Values items = {0};
    VEC_APPEND(run->scratch, &items, link.sequence);
    for (size_t i = 0; i < count; i++)
        if (objects[i].kind == VALUE_OBJECT &&
            value_find(items.items, items.count, objects[i]) == NO_INDEX)
            VEC_PUSH(run->scratch, &items, objects[i]);
    return value_sequence(run->model->store, items.items, items.count);
}

static void note_orders(Run *run, const Writes *orders)
{
    for (size_t i = 0; i < orders->count; i++) {
        Write write = orders->items[i];
        write.value = with_appended(run, value_sequence(run->model->store, NULL, 0),
                                    write.value.sequence->items, write.value.sequence->count);
        VEC_PUSH(run->scratch, &run->writes, write);
    }
}

static void append_links(Run *run, const Writes *appends)
{
    for (size_t i = 0; i < appends->count; i++) {
        Value *link = cell_at(run, appends->items[i].cell);
        *link = with_appended(run, *link, &appends->items[i].value, 1);
    }
}

static bool is_among(Value value, const IndexVec *slots)
{
    return value.kind == VALUE_OBJECT && index_set_has(slots, (Index)value.integer);
}

static void remove_links(Run *run, Value *cell, const IndexVec *targets)
{
    if (is_among(*cell, targets))
        *cell = NULL_VALUE;
    if (cell->kind != VALUE_SEQUENCE)
        return;
    const Sequence *old = cell->sequence;
    Value *kept = ARENA_ARRAY(run->scratch, Value, old->count);
    size_t count = 0;
    for (size_t i = 0; i < old->count; i++)
        if (!is_among(old->items[i], targets))
            kept[count++] = old->items[i];
    if (count < old->count)
        *cell = value_sequence(run->model->store, kept, count);
}

static void unlink_one(Run *run, const Write *link)
{
    Index target = (Index)link->value.integer;
    if (link->value.kind == VALUE_OBJECT)
        remove_links(run, cell_at(run, link->cell), &(IndexVec){&target, 1, 1});
}

static void delete_objects(Run *run)
{
    const Model *model = run->model;
    const IndexVec *deleted = &run->outcome.deleted;
    for (Index slot = 0; deleted->count > 0 && slot < model->slot_classes.count; slot++) {
        Value *cells = cell_at(run, cell_of_slot(model, slot));
        const bool goes = index_set_has(deleted, slot);
        if (goes)
            cells[0] = value_bool(false);
        for (size_t i = 1; i <= slot_class(model, slot)->fields.count; i++) {
            if (goes)
                cells[i] = NULL_VALUE;
            else
                remove_links(run, &cells[i], deleted);
        }
    }
}

static void update_stale_names(Run *run, Index class)
{
    const Model *model = run->model;
    const Index *class_of = model->slot_classes.items;
    Value *is_to_be_had = cell_at(run, cell_of_stale(model, class));
    for (size_t i = 0; i < run->outcome.created.count; i++)
        if (creation_spoils_stale(model, class_of[run->outcome.created.items[i]], class))
            *is_to_be_had = value_bool(false);
    for (size_t i = 0; i < run->outcome.deleted.count; i++)
        if (class_is_a(model, class_of[run->outcome.deleted.items[i]], class))
            *is_to_be_had = value_bool(true);
}

static bool check_max(Run *run, Index class, Position at)
{
    const IndexVec *slots = &run->evaluator->slots[class];
    size_t live = 0;
    for (size_t i = 0; i < slots->count; i++)
        live += slot_is_live(run->model, run->outcome.state, slots->items[i]);
    const Class *declared = &run->model->classes.items[class];
    return live <= declared->max || exceeds_max(run, declared, at);
}

bool rewrite_apply(Run *run, const Rule *rule)
{
    Rewrite rewrite = {.run = run};
    if (!note_rule(&rewrite, rule))
        return false;
    for (size_t i = 0; i < rewrite.unlinks.count; i++)
        unlink_one(run, &rewrite.unlinks.items[i]);
    note_orders(run, &rewrite.orders);
    run_commit(run);
    add_links(run, &rewrite.additions);
    append_links(run, &rewrite.appends);
    delete_objects(run);
    for (Index class = 0; class < run->model->classes.count; ++class) {
        if (run->model->classes.items[class].has_stale)
            update_stale_names(run, class);
        if (run->outcome.created.count > 0 && !check_max(run, class, rule->position))
            return false;
    }
    return run->outcome.kind == OUTCOME_TAKEN;
}
