#include "frontend/export/smt/effects.h"

#include "base/index_set.h"
#include "base/sort.h"
#include "frontend/export/smt/domain.h"

static Term is_running(const Effects *effects, Term guard)
{
    return smt_and_not(effects->encoder->pool, guard, effects->has_halted);
}

static void leave_bounds(Effects *effects, Term when)
{
    effects->is_out_of_bounds =
        smt_or(effects->encoder->pool, effects->is_out_of_bounds, is_running(effects, when));
}

void effects_checkpoint(Effects *effects)
{
    Encoder *encoder = effects->encoder;
    effects->has_halted = smt_or(encoder->pool, encoder->hazards.fault, effects->is_out_of_bounds);
}

/* Ends what hazards_begin() began with the evaluation of a write, and gives the condition that it
 * faulted. One that did not may leave the bounds. */
static Term write_cells(Effects *effects, Hazards outer, Term guard, const Alternatives *cells,
                        const Type *type, const Symbolic *value)
{
    Encoder *encoder = effects->encoder;
    TermPool *pool = encoder->pool;
    const Fit fit = fit_to_type(encoder, type, value);
    const Term faults = hazards_end(encoder, outer, is_running(effects, guard)).fault;
    leave_bounds(effects, smt_and_not(pool, smt_and_not(pool, guard, fit.fits), faults));
    for (size_t i = 0; i < cells->count; i++)
        VEC_PUSH(encoder->arena, &effects->writes,
                 (GuardedWrite){(size_t)cells->items[i].value.integer,
                                smt_and(pool, guard, cells->items[i].when), fit.value});
    return faults;
}

/* For all values of `every`, from the one at `bound` on, up to the first fault. */
static void assign_every(Effects *effects, const Assignment *assignment, size_t bound,
                         Term *goes_on)
{
    Encoder *encoder = effects->encoder;
    if (bound < assignment->every.count) {
        const Local *index = assignment->every.items[bound];
        for (uint64_t i = 0; i < type_size(index->type) && !encoder_gives_up(encoder); i++) {
            const Value value = type_value_at(encoder->store, index->type, i);
            encoder_bind(encoder, index, symbolic_constant(encoder->pool, value));
            assign_every(effects, assignment, bound + 1, goes_on);
        }
        return;
    }
    const Hazards outer = hazards_begin(encoder);
    const Alternatives cells = encode_cell(encoder, assignment->variable, &assignment->indices);
    const Term faults = write_cells(effects, outer, *goes_on, &cells,
                                    encoder->model->variables.items[assignment->variable].type,
                                    encode(encoder, assignment->value));
    *goes_on = smt_and_not(encoder->pool, *goes_on, faults);
}

void effects_assign(Effects *effects, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++)
        assign_every(effects, &assignments->items[i], 0, &(Term){TERM_TRUE});
}

static int compare_cells(const void *a, const void *b, const void *unused)
{
    (void)unused;
    return COMPARE(((const GuardedWrite *)a)->cell, ((const GuardedWrite *)b)->cell);
}

void effects_commit(Effects *effects)
{
    Encoder *encoder = effects->encoder;
    TermPool *pool = encoder->pool;
    VEC_SORT(encoder->arena, &effects->writes, compare_cells, NULL);
    Term is_written = TERM_FALSE;
    for (size_t i = 0; i < effects->writes.count; i++) {
        const GuardedWrite *write = &effects->writes.items[i];
        const Symbolic **cell = &effects->state.cells[write->cell];
        if (i > 0 && write[-1].cell != write->cell)
            is_written = TERM_FALSE;
        const Term is_second = is_running(effects, smt_and(pool, is_written, write->when));
        if (is_second != TERM_FALSE)
            encoder_fault(encoder,
                          smt_and_not(pool, is_second, symbolic_equal(pool, *cell, write->value)));
        *cell = symbolic_if(pool, write->when, write->value, *cell);
        is_written = smt_or(pool, is_written, write->when);
    }
    effects->writes.count = 0;
}

typedef struct {
    Effects *effects;
    Encoder *encoder;
    TermPool *pool;
    GuardedWrites unlinks, additions, orders; /* the last two of `many` and `ordered` links */
    Term *is_created, *is_deleted;            /* by slot */
} Rewrite;

static void occupy(Rewrite *rewrite, Index slot, Term when)
{
    const Model *model = rewrite->encoder->model;
    const IndexVec *fields = &slot_class(model, slot)->fields;
    const Symbolic **cells = &rewrite->effects->state.cells[cell_of_slot(model, slot)];
    const Collection none = collection_new(VALUE_SEQUENCE);
    cells[0] =
        symbolic_truth(rewrite->pool, smt_or(rewrite->pool, symbolic_is_true(cells[0]), when));
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &model->fields.items[fields->items[i]];
        const Symbolic *at_first =
            field->type->optional  ? symbolic_constant(rewrite->pool, NULL_VALUE)
            : field_is_link(field) ? symbolic_collection(rewrite->pool, &none)
                                   : &symbolic_nothing;
        cells[1 + i] = symbolic_if(rewrite->pool, when, at_first, cells[1 + i]);
    }
    rewrite->is_created[slot] = smt_or(rewrite->pool, rewrite->is_created[slot], when);
}

static void create(Rewrite *rewrite, const Local *object, Term guard)
{
    Encoder *encoder = rewrite->encoder;
    TermPool *pool = rewrite->pool;
    const Class *class = &encoder->model->classes.items[object->type->class];
    Alternatives slots = {0};
    Term all_taken = TERM_TRUE;
    for (Index i = 0; i < class->slot_count && all_taken != TERM_FALSE; i++) {
        const Index slot = class->first_slot + i;
        const Term lives = slot_lives(encoder, rewrite->effects->state, slot);
        const Term is_first_free = smt_and_not(pool, all_taken, lives);
        VEC_PUSH(encoder->arena, &slots, (Alternative){is_first_free, value_object(slot)});
        occupy(rewrite, slot, smt_and(pool, guard, is_first_free));
        all_taken = class->is_deleted ? smt_and(pool, all_taken, lives) : lives;
    }
    leave_bounds(rewrite->effects, smt_and(pool, guard, all_taken));
    encoder_bind(encoder, object, symbolic_one_of(pool, &slots));
}

/* The slots that the object may be in. It is a fault if it is none. */
static Alternatives slots_of(Rewrite *rewrite, const Local *object)
{
    const Alternatives *all = &encoder_binding(rewrite->encoder, object)->alternatives;
    Alternatives slots = {0};
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].value.kind == VALUE_OBJECT)
            VEC_PUSH(rewrite->encoder->arena, &slots, all->items[i]);
        else
            encoder_fault(rewrite->encoder, all->items[i].when);
    }
    return slots;
}

/* Onto `links`, or if that is NULL, as a write. */
static void note_change(Rewrite *rewrite, const FieldChange *change, Term guard,
                        GuardedWrites *links)
{
    Encoder *encoder = rewrite->encoder;
    const Hazards outer = hazards_begin(encoder);
    const Alternatives cells = slots_of(rewrite, change->object);
    for (size_t i = 0; i < cells.count; i++)
        cells.items[i].value = value_integer((int64_t)cell_of_field(
            encoder->model, (Index)cells.items[i].value.integer, change->field));
    const Symbolic *value = encode(encoder, change->value);
    if (!links) {
        write_cells(rewrite->effects, outer, guard, &cells,
                    encoder->model->fields.items[change->field].type, value);
        return;
    }
    hazards_end(encoder, outer, is_running(rewrite->effects, guard));
    for (size_t i = 0; i < cells.count; i++)
        VEC_PUSH(encoder->arena, links,
                 (GuardedWrite){(size_t)cells.items[i].value.integer,
                                smt_and(rewrite->pool, guard, cells.items[i].when), value});
}

static void note_deletion(Rewrite *rewrite, const Local *object, Term guard)
{
    const Hazards outer = hazards_begin(rewrite->encoder);
    const Alternatives slots = slots_of(rewrite, object);
    for (size_t i = 0; i < slots.count; i++)
        if (index_set_has(rewrite->encoder->model->named_slots,
                          (Index)slots.items[i].value.integer))
            encoder_fault(rewrite->encoder, slots.items[i].when);
    hazards_end(rewrite->encoder, outer, is_running(rewrite->effects, guard));
    for (size_t i = 0; i < slots.count; i++) {
        Term *goes = &rewrite->is_deleted[slots.items[i].value.integer];
        *goes = smt_or(rewrite->pool, *goes, smt_and(rewrite->pool, guard, slots.items[i].when));
    }
}

static void note_rule(Rewrite *rewrite, const Rule *rule, Term guard);

static void note_sub_rule(Rewrite *rewrite, const Rule *rule, Term guard)
{
    Encoder *encoder = rewrite->encoder;
    Effects *effects = rewrite->effects;
    const Hazards outer = hazards_begin(encoder);
    const SymbolicMatches matches = encode_matches(encoder, &rule->match, false);
    const Term faults = hazards_end(encoder, outer, is_running(effects, guard)).fault;
    effects->has_halted =
        smt_or(rewrite->pool, effects->has_halted, smt_and(rewrite->pool, guard, faults));
    for (size_t i = 0; i < matches.count && !encoder_gives_up(encoder); i++) {
        matches_bind(encoder, &rule->match, &matches.items[i]);
        note_rule(rewrite, rule, smt_and(rewrite->pool, guard, matches.items[i].when));
    }
}

static void note_rule(Rewrite *rewrite, const Rule *rule, Term guard)
{
    const Field *fields = rewrite->encoder->model->fields.items;
    for (size_t i = 0; i < rule->created.count; i++)
        create(rewrite, rule->created.items[i], guard);
    for (size_t i = 0; i < rule->unlinks.count; i++)
        note_change(rewrite, &rule->unlinks.items[i], guard, &rewrite->unlinks);
    for (size_t i = 0; i < rule->sets.count; i++) {
        const FieldChange *change = &rule->sets.items[i];
        const Field *field = &fields[change->field];
        note_change(rewrite, change, guard,
                    field_is_ordered(field) ? &rewrite->orders
                    : field_is_many(field)  ? &rewrite->additions
                                            : NULL);
    }
    for (size_t i = 0; i < rule->deleted.count; i++)
        note_deletion(rewrite, rule->deleted.items[i], guard);
    for (size_t i = 0; i < rule->each.count; i++)
        note_sub_rule(rewrite, &rule->each.items[i], guard);
}

/* `by_slot` has a condition for each slot. */
static Term is_among(TermPool *pool, const Symbolic *object, const Term *by_slot)
{
    Term is_it = TERM_FALSE;
    for (size_t i = 0; i < object->alternatives.count; i++) {
        const Alternative *one = &object->alternatives.items[i];
        if (one->value.kind == VALUE_OBJECT)
            is_it = smt_or(pool, is_it, smt_and(pool, one->when, by_slot[one->value.integer]));
    }
    return is_it;
}

static const Symbolic *without_links(TermPool *pool, const Symbolic *link, const Term *to_slots)
{
    const Collection old = symbolic_as_collection(pool, link, VALUE_SEQUENCE);
    if (old.when == TERM_FALSE)
        return symbolic_if(pool, is_among(pool, link, to_slots),
                           symbolic_constant(pool, NULL_VALUE), link);
    Collection kept = collection_new(VALUE_SEQUENCE);
    bool may_change = false;
    for (size_t i = 0; i < old.entries.count; i++) {
        const Entry *entry = &old.entries.items[i];
        const Term goes = is_among(pool, entry->item, to_slots);
        collection_add(pool, &kept, (Entry){smt_and_not(pool, entry->present, goes), entry->item});
        may_change |= goes != TERM_FALSE;
    }
    return may_change ? symbolic_collection(pool, &kept) : link;
}

static void change_links(Rewrite *rewrite, GuardedWrites *links, bool adds)
{
    Encoder *encoder = rewrite->encoder;
    Arena *scratch = arena_new(encoder->arena);
    VEC_SORT(scratch, links, compare_cells, NULL);
    for (size_t next = 0; next < links->count; arena_clear(scratch)) {
        const size_t at = links->items[next].cell;
        Term *to_slots = ARENA_ARRAY(scratch, Term, encoder->model->slot_classes.count);
        for (; next < links->count && links->items[next].cell == at; next++)
            mark_objects(rewrite->pool, links->items[next].value, links->items[next].when,
                         to_slots);
        const Symbolic **cell = &rewrite->effects->state.cells[at];
        if (adds)
            mark_objects(rewrite->pool, *cell, TERM_TRUE, to_slots);
        *cell = adds ? objects_marked(encoder, to_slots)
                     : without_links(rewrite->pool, *cell, to_slots);
    }
    arena_destroy(scratch);
}

/* An object that is there already keeps its place. */
static void append_object(TermPool *pool, Collection *order, Term when, const Symbolic *object)
{
    const Term is_object = smt_and(pool, when, symbolic_is_of_kind(pool, object, VALUE_OBJECT));
    collection_add(
        pool, order,
        (Entry){smt_and_not(pool, is_object, collection_has(pool, order, object)), object});
}

/* A sequence replaces an ordered link, like any other write. */
static void note_new_orders(Rewrite *rewrite)
{
    TermPool *pool = rewrite->pool;
    for (size_t i = 0; i < rewrite->orders.count; i++) {
        const GuardedWrite *write = &rewrite->orders.items[i];
        const Collection given = symbolic_as_collection(pool, write->value, VALUE_SEQUENCE);
        Collection order = collection_new(VALUE_SEQUENCE);
        for (size_t k = 0; k < given.entries.count; k++)
            append_object(pool, &order, given.entries.items[k].present,
                          given.entries.items[k].item);
        VEC_PUSH(pool->arena, &rewrite->effects->writes,
                 (GuardedWrite){write->cell, smt_and(pool, write->when, given.when),
                                symbolic_collection(pool, &order)});
    }
}

static void append_to_orders(Rewrite *rewrite)
{
    TermPool *pool = rewrite->pool;
    for (size_t i = 0; i < rewrite->orders.count; i++) {
        const GuardedWrite *write = &rewrite->orders.items[i];
        const Symbolic **cell = &rewrite->effects->state.cells[write->cell];
        Collection order = symbolic_as_collection(pool, *cell, VALUE_SEQUENCE);
        VEC_DETACH(pool->arena, &order.entries);
        append_object(pool, &order, write->when, write->value);
        order = collection_compact(pool, &order, rewrite->encoder->model->slot_classes.count);
        *cell = symbolic_collection(pool, &order);
    }
}

static Term for_some_slot(const Rewrite *rewrite, const Term *by_slot, Index class)
{
    const IndexVec *slots = slots_of_class(rewrite->encoder, class);
    Term some = TERM_FALSE;
    for (size_t i = 0; i < slots->count; i++)
        some = smt_or(rewrite->pool, some, by_slot[slots->items[i]]);
    return some;
}

static void delete_objects(Rewrite *rewrite)
{
    const Model *model = rewrite->encoder->model;
    TermPool *pool = rewrite->pool;
    bool deletes = false;
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        deletes |= rewrite->is_deleted[slot] != TERM_FALSE;
    for (Index slot = 0; deletes && slot < model->slot_classes.count; slot++) {
        const IndexVec *fields = &slot_class(model, slot)->fields;
        const Symbolic **cells = &rewrite->effects->state.cells[cell_of_slot(model, slot)];
        if (rewrite->is_deleted[slot] != TERM_FALSE)
            cells[0] = symbolic_truth(
                pool, smt_and_not(pool, symbolic_is_true(cells[0]), rewrite->is_deleted[slot]));
        for (size_t i = 0; i < fields->count; i++)
            if (field_is_link(&model->fields.items[fields->items[i]]))
                cells[1 + i] = without_links(pool, cells[1 + i], rewrite->is_deleted);
    }
}

static void update_stale_names(Rewrite *rewrite, Index class)
{
    const Model *model = rewrite->encoder->model;
    const Symbolic **cell = &rewrite->effects->state.cells[cell_of_stale(model, class)];
    Term is_to_be_had = symbolic_is_true(*cell);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (creation_spoils_stale(model, model->slot_classes.items[slot], class))
            is_to_be_had = smt_and_not(rewrite->pool, is_to_be_had, rewrite->is_created[slot]);
    const Term is_made = for_some_slot(rewrite, rewrite->is_deleted, class);
    *cell = symbolic_truth(rewrite->pool, smt_or(rewrite->pool, is_to_be_had, is_made));
}

static void check_max(Rewrite *rewrite, Index class)
{
    Encoder *encoder = rewrite->encoder;
    if (for_some_slot(rewrite, rewrite->is_created, class) == TERM_FALSE)
        return;
    const Collection objects = live_objects(encoder, rewrite->effects->state, class);
    leave_bounds(rewrite->effects, collection_is_longer(rewrite->pool, &objects,
                                                        encoder->model->classes.items[class].max));
}

void effects_rewrite(Effects *effects, const Rule *rule)
{
    Encoder *encoder = effects->encoder;
    const Model *model = encoder->model;
    Rewrite rewrite = {effects, encoder, encoder->pool,
                       .is_created = ARENA_ARRAY(encoder->arena, Term, model->slot_classes.count),
                       .is_deleted = ARENA_ARRAY(encoder->arena, Term, model->slot_classes.count)};
    note_rule(&rewrite, rule, TERM_TRUE);
    change_links(&rewrite, &rewrite.unlinks, false);
    note_new_orders(&rewrite);
    effects_commit(effects);
    change_links(&rewrite, &rewrite.additions, true);
    append_to_orders(&rewrite);
    delete_objects(&rewrite);
    for (Index class = 0; class < model->classes.count; ++class) {
        if (model->classes.items[class].has_stale)
            update_stale_names(&rewrite, class);
        check_max(&rewrite, class);
    }
}
