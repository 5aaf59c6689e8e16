#include "testgen/suite/script.h"

#include "frontend/semantics/describe.h"
#include "testgen/suite/moves.h"

/* An object from its creation on. */
typedef struct {
    const char *name; /* NULL in a lone step, which mentions few: it then goes by its slot */
    bool was_returned;
} Life;

struct ScriptWriter {
    Arena *arena;
    const Model *model;
    Interner names;
    Life **living;     /* by slot */
    Life **stale;      /* by class */
    bool *keeps_names; /* by class */
    Data *retired;     /* by class: the deleted objects whose names must not come again */
};

static void begin_life(ScriptWriter *writer, Index slot)
{
    Life *life = writer->living[slot] = ARENA_NEW(writer->arena, Life);
    life->name = intern_fresh_name(writer->arena, &writer->names,
                                   object_name(writer->arena, writer->model, slot), "_");
}

static Life *life_of(const ScriptWriter *writer, Value object)
{
    return object.kind == VALUE_STALE ? writer->stale[object.integer]
                                      : writer->living[object.integer];
}

static const char *name_of(const ScriptWriter *writer, Value object)
{
    const char *name = life_of(writer, object)->name;
    return name ? name : object_name(writer->arena, writer->model, (Index)object.integer);
}

static Datum datum_of(const ScriptWriter *writer, const char *key, Value value, const Type *type);

static Datum datum_of_number(Arena *arena, int64_t number, const Type *type)
{
    if (type->scale == 0)
        return (Datum){DATUM_INTEGER, .integer = number, .bits = integer_bits(type)};
    Datum datum = {DATUM_DECIMAL, .integer = number, .scale = type->scale};
    datum.text = string_format(arena, "%.*f", type->scale, datum_as_real(&datum));
    return datum;
}

static Datum datum_of_record(const ScriptWriter *writer, Value record, const Type *type)
{
    Datum datum = {DATUM_RECORD};
    for (size_t i = 0; i < type->members.count; i++) {
        const RecordMember *member = &type->members.items[i];
        VEC_PUSH(writer->arena, &datum.items,
                 datum_of(writer, member->name.symbol->text, *value_lookup(record, member->name),
                          member->type));
    }
    return datum;
}

static Datum datum_of_map(const ScriptWriter *writer, const Sequence *map, const Type *type)
{
    Datum datum = {type_has_text_keys(type) ? DATUM_MAP : DATUM_PAIRS};
    for (size_t i = 0; i < map->count; i++) {
        const Datum key = datum_of(writer, NULL, map->items[i], type->element);
        Datum pair[] = {key, datum_of(writer, datum.kind == DATUM_MAP ? key.text : NULL,
                                      map->values[i], type->mapped)};
        VEC_PUSH(
            writer->arena, &datum.items,
            datum.kind == DATUM_MAP
                ? pair[1]
                : (Datum){DATUM_LIST, .items = {ARENA_COPY(writer->arena, Datum, pair, 2), 2, 2}});
    }
    return datum;
}

static Datum keyless_datum_of(const ScriptWriter *writer, Value value, const Type *type)
{
    switch (value.kind) {
    case VALUE_BOOL: return (Datum){DATUM_BOOL, .integer = value.integer};
    case VALUE_INTEGER: return datum_of_number(writer->arena, value.integer, type);
    case VALUE_SYMBOL: return (Datum){DATUM_TEXT, .text = value.symbol->text};
    case VALUE_OBJECT:
        return (Datum){DATUM_OBJECT, .text = name_of(writer, value), .slot = (Index)value.integer};
    case VALUE_STALE:
        return (Datum){DATUM_OBJECT, .text = name_of(writer, value),
                       .slot = slot_of_stale(writer->model, (Index)value.integer)};
    case VALUE_NULL:
    case VALUE_REAL: return (Datum){DATUM_NULL}; /* reals stay inside functions */
    case VALUE_MAP:
        return type->kind == TYPE_RECORD ? datum_of_record(writer, value, type)
                                         : datum_of_map(writer, value.sequence, type);
    case VALUE_SEQUENCE: break;
    }
    Datum datum = {type_is_set(type) ? DATUM_SET : DATUM_LIST};
    for (size_t i = 0; i < value.sequence->count; i++)
        VEC_PUSH(writer->arena, &datum.items,
                 datum_of(writer, NULL, value.sequence->items[i], type->element));
    return datum;
}

/* An object needs no type. */
static Datum datum_of(const ScriptWriter *writer, const char *key, Value value, const Type *type)
{
    Datum datum = keyless_datum_of(writer, value, type ? type : &type_null);
    datum.key = key;
    return datum;
}

static Thing thing_of(const ScriptWriter *writer, State state, Index slot, Hidden hidden)
{
    const Model *model = writer->model;
    const Class *class = slot_class(model, slot);
    Thing thing = {name_of(writer, value_object(slot)), class->name, .slot = slot,
                   .keeps_name = writer->keeps_names[model->slot_classes.items[slot]]};
    for (size_t i = 0; i < class->fields.count; i++) {
        const Field *field = &model->fields.items[class->fields.items[i]];
        if (!field_is_shown(model, class->fields.items[i], hidden))
            continue;
        const Value value = state.cells[cell_of_field(model, slot, class->fields.items[i])];
        VEC_PUSH(writer->arena, &thing.fields,
                 datum_of(writer, field->name, shown_part(writer->arena, model, value, hidden),
                          field->type));
    }
    return thing;
}

/* `like`, if not NULL, lends the variables their keys, which take long to spell. */
static Snapshot snapshot_of(const ScriptWriter *writer, State state, Hidden hidden,
                            const Snapshot *like)
{
    Arena *arena = writer->arena;
    const Model *model = writer->model;
    Snapshot snapshot = {.active = active_labels(arena, model, state)};
    for (Index v = 0; v < model->variables.count; v++) {
        const Variable *variable = &model->variables.items[v];
        for (size_t i = 0; variable_is_shown(variable, hidden) && i < variable->cell_count; i++) {
            const char *key = like ? like->variables.items[snapshot.variables.count].key
                                   : variable_cell_name(arena, model, v, i);
            VEC_PUSH(arena, &snapshot.variables,
                     datum_of(writer, key, state.cells[variable->first_cell + i], variable->type));
        }
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        if (slot_is_live(model, state, slot) && slot_is_shown(model, slot, hidden))
            VEC_PUSH(arena, &snapshot.objects, thing_of(writer, state, slot, hidden));
    }
    return snapshot;
}

Snapshot script_snapshot(const ScriptWriter *writer, State state, Hidden hidden)
{
    return snapshot_of(writer, state, hidden, NULL);
}

static void write_call(ScriptWriter *writer, ScriptStep *written)
{
    const Step *step = written->step;
    const Locals *params = call_params(writer->model, &step->call);
    for (size_t i = 0; i < params->count; i++) {
        VEC_PUSH(writer->arena, &written->arguments,
                 datum_of(writer, params->items[i]->name, step->call.arguments[i],
                          params->items[i]->type));
    }
    const Model *model = writer->model;
    for (Index i = 0; i < model->variables.count; i++) {
        const bool is_set = index_vec_find(&step->call.inputs, i) != NO_INDEX;
        if (is_set || index_vec_find(&step->outcome.inputs_read, i) != NO_INDEX)
            VEC_PUSH(writer->arena, &written->inputs,
                     (Datum){DATUM_BOOL, model->variables.items[i].name, is_set});
    }
}

static void note_namesakes(ScriptWriter *writer, ScriptStep *written, Index returned)
{
    const Model *model = writer->model;
    const Class *class = slot_class(model, returned);
    Datum list = {DATUM_LIST};
    VEC_PUSH(writer->arena, &list.items, datum_of(writer, NULL, value_object(returned), NULL));
    for (Index slot = class->first_slot; slot < class->first_slot + class->slot_count; slot++)
        if (slot_is_live(model, written->step->outcome.state, slot) &&
            writer->living[slot]->was_returned)
            VEC_PUSH(writer->arena, &list.items, /* a checker needs only the slots of these */
                     (Datum){DATUM_OBJECT, .text = writer->living[slot]->name, .slot = slot});
    VEC_APPEND(writer->arena, &list.items, &writer->retired[model->slot_classes.items[returned]]);
    if (list.items.count > 1 && slot_is_live(model, written->step->outcome.state, returned))
        VEC_PUSH(writer->arena, &written->namesakes, list);
}

/* A set does not tell which of its names is whose. */
static void note_returned(ScriptWriter *writer, ScriptStep *written, Value value, const Type *type)
{
    if (value.kind == VALUE_SEQUENCE && type->kind == TYPE_SEQUENCE)
        for (size_t i = 0; i < value.sequence->count; i++)
            note_returned(writer, written, value.sequence->items[i], type->element);
    if (value.kind == VALUE_MAP && (type->kind == TYPE_RECORD || type_has_text_keys(type)))
        for (size_t i = 0; i < value.sequence->count; i++)
            note_returned(writer, written, value.sequence->values[i],
                          type_of_entry(type, value, i));
    if (value.kind != VALUE_OBJECT || life_of(writer, value)->was_returned)
        return;
    note_namesakes(writer, written, (Index)value.integer);
    life_of(writer, value)->was_returned = true;
}

/* The type of an expression is wide, whatever its values are. */
static void forget_widths(Datum *datum)
{
    datum->bits = 0;
    for (size_t i = 0; i < datum->items.count; i++)
        forget_widths(&datum->items.items[i]);
}

static void write_result(ScriptWriter *writer, ScriptStep *written)
{
    const Outcome *outcome = &written->step->outcome;
    written->has_result = outcome->returns && outcome->returns->count > 0;
    if (!written->has_result)
        return;
    Datum record = {DATUM_RECORD};
    for (size_t i = 0; i < outcome->returns->count; i++) {
        const Result *part = &outcome->returns->items[i];
        note_returned(writer, written, outcome->results[i], part->value->type);
        VEC_PUSH(writer->arena, &record.items,
                 datum_of(writer, part->name, outcome->results[i], part->value->type));
    }
    forget_widths(&record);
    written->result = record.items.items[0].key ? record : record.items.items[0];
}

/* A name that a result gave is the caller's to use, and stays. */
static void write_moves(ScriptWriter *writer, State before, ScriptStep *written)
{
    const Model *model = writer->model;
    const IndexVec slots = moved_slots(writer->arena, model, before, &written->step->outcome);
    for (size_t i = 0; i < slots.count; i++) {
        const Index slot = slots.items[i];
        if (writer->keeps_names[model->slot_classes.items[slot]] &&
            slot_is_shown(model, slot, HIDDEN_LEFT_OUT) && !writer->living[slot]->was_returned)
            VEC_PUSH(writer->arena, &written->moved,
                     datum_of(writer, NULL, value_object(slot), NULL));
    }
}

ScriptStep script_write_step(ScriptWriter *writer, State before, const Step *step)
{
    ScriptStep written = {step};
    written.actions = datum_of_texts(writer->arena, DATUM_LIST, &step->outcome.actions);
    write_call(writer, &written);
    for (size_t i = 0; i < step->outcome.created.count; i++)
        begin_life(writer, step->outcome.created.items[i]);
    write_result(writer, &written);
    write_moves(writer, before, &written);
    for (size_t i = 0; i < step->outcome.deleted.count; i++) {
        const Index slot = step->outcome.deleted.items[i];
        const IndexVec *classes = &slot_class(writer->model, slot)->ancestors;
        for (size_t k = 0; k < classes->count; k++)
            writer->stale[classes->items[k]] = writer->living[slot];
        if (slot_class(writer->model, slot)->has_fresh_names && writer->living[slot]->was_returned)
            VEC_PUSH(writer->arena, &writer->retired[writer->model->slot_classes.items[slot]],
                     (Datum){DATUM_OBJECT, .integer = 1, name_of(writer, value_object(slot))});
    }
    return written;
}

static ScriptWriter writer_without_objects(Arena *arena, const Model *model)
{
    ScriptWriter writer = {arena,
                           model,
                           .living = ARENA_ARRAY(arena, Life *, model->slot_classes.count),
                           .stale = ARENA_ARRAY(arena, Life *, model->classes.count),
                           .keeps_names = ARENA_ARRAY(arena, bool, model->classes.count),
                           .retired = ARENA_ARRAY(arena, Data, model->classes.count)};
    for (Index class = 0; class < model->classes.count; class ++)
        writer.keeps_names[class] = class_keeps_names(model, class);
    return writer;
}

static ScriptWriter writer_new(Arena *arena, const Model *model, State start)
{
    ScriptWriter writer = writer_without_objects(arena, model);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, start, slot))
            begin_life(&writer, slot);
    return writer;
}

ScriptWriter *script_writer_new(Arena *arena, const Model *model, State start)
{
    const ScriptWriter writer = writer_new(arena, model, start);
    return ARENA_COPY(arena, ScriptWriter, &writer, 1);
}

ScriptWriter *script_writer_copy(Arena *arena, const ScriptWriter *writer)
{
    const size_t slots = writer->model->slot_classes.count, classes = writer->model->classes.count;
    ScriptWriter copy = {arena,
                         writer->model,
                         .living = ARENA_ARRAY(arena, Life *, slots),
                         ARENA_COPY(arena, Life *, writer->stale, classes),
                         writer->keeps_names,
                         ARENA_COPY(arena, Data, writer->retired, classes)};
    for (Index i = 0; i < writer->names.keys.count; i++)
        intern_string(arena, &copy.names, intern_string_at(&writer->names, i));
    for (size_t i = 0; i < slots; i++)
        if (writer->living[i])
            copy.living[i] = ARENA_COPY(arena, Life, writer->living[i], 1);
    for (size_t i = 0; i < classes; i++)
        VEC_DETACH(arena, &copy.retired[i]);
    return ARENA_COPY(arena, ScriptWriter, &copy, 1);
}

ScriptStep script_step_of(Arena *arena, const Model *model, State before, const Step *step,
                          const bool *was_returned)
{
    ScriptWriter writer = writer_without_objects(arena, model);
    Life gone = {STALE_WORD};
    for (size_t i = 0; i < model->classes.count; i++)
        writer.stale[i] = &gone;
    Life *lives = ARENA_ARRAY(arena, Life, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++) {
        lives[slot].was_returned = was_returned && was_returned[slot];
        writer.living[slot] = slot_is_live(model, before, slot) ? &lives[slot] : NULL;
    }
    return script_write_step(&writer, before, step);
}

Script script_of(Arena *arena, const Model *model, const Test *test)
{
    Script script = {test};
    ScriptWriter writer = writer_new(arena, model, test->start);
    script.start = script_snapshot(&writer, test->start, HIDDEN_LEFT_OUT);
    if (test->is_artificial)
        script.prestate = script_snapshot(&writer, test->start, HIDDEN_INCLUDED);
    for (size_t i = 0; i < test->steps.count; i++) {
        ScriptStep written =
            script_write_step(&writer, test_state_before(test, i), &test->steps.items[i]);
        written.state =
            snapshot_of(&writer, written.step->outcome.state, HIDDEN_LEFT_OUT, &script.start);
        VEC_PUSH(arena, &script.steps, written);
    }
    return script;
}

static bool type_holds(const Model *model, const Type *type, Index class)
{
    if (!type)
        return false;
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_OBJECTS || type->kind == TYPE_STALE)
        return classes_overlap(model, class, type->class);
    for (size_t i = 0; i < type->members.count; i++)
        if (type_holds(model, type->members.items[i].type, class))
            return true;
    return type_holds(model, type->element, class) || type_holds(model, type->mapped, class);
}

static bool results_hold(const Model *model, const Results *returns, Index class)
{
    for (size_t i = 0; i < returns->count; i++)
        if (type_holds(model, returns->items[i].value->type, class))
            return true;
    return false;
}

static bool operation_passes(const Model *model, const Operation *operation, Index class)
{
    bool passes = false;
    for (size_t i = 0; i < operation->params.count; i++)
        passes |= type_holds(model, operation->params.items[i]->type, class);
    for (size_t i = 0; i < operation->cases.count; i++)
        passes |= results_hold(model, &operation->cases.items[i].returns, class);
    for (size_t i = 0; i < operation->transitions.count; i++)
        passes |= results_hold(
            model, &model->transitions.items[operation->transitions.items[i]].returns, class);
    return passes;
}

bool class_keeps_names(const Model *model, Index class)
{
    for (size_t i = 0; i < model->operations.count; i++)
        if (operation_passes(model, &model->operations.items[i], class))
            return true;
    for (Index i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        const bool is_hidden = !field_is_shown(model, i, HIDDEN_LEFT_OUT) ||
                               !class_is_shown(model, field->owner, HIDDEN_LEFT_OUT);
        if (is_hidden &&
            (class_is_a(model, class, field->owner) || type_holds(model, field->type, class)))
            return true;
    }
    return false;
}

int integer_bits(const Type *type)
{
    int64_t lo = type->kind == TYPE_INTEGER ? type->lo : 0;
    int64_t hi = type->kind == TYPE_INTEGER ? type->hi : 0;
    for (size_t i = 0; i < type->values.count; i++) {
        const Value value = type->values.items[i];
        lo = value.kind == VALUE_INTEGER && value.integer < lo ? value.integer : lo;
        hi = value.kind == VALUE_INTEGER && value.integer > hi ? value.integer : hi;
    }
    if (lo >= INT32_MIN && hi <= INT32_MAX)
        return 32;
    return lo > -LARGEST_EXACT_DOUBLE && hi < LARGEST_EXACT_DOUBLE ? 53 : 64;
}

double datum_as_real(const Datum *number)
{
    double unit = 1;
    for (int i = 0; i < number->scale; i++)
        unit *= 10;
    return (double)number->integer / unit;
}

bool data_are_same(const Datum *a, const Datum *b)
{
    if (a->kind != b->kind || a->integer != b->integer || a->items.count != b->items.count ||
        (a->text && !string_equal(a->text, b->text)) || (a->key && !string_equal(a->key, b->key)))
        return false;
    for (size_t i = 0; i < a->items.count; i++)
        if (!data_are_same(&a->items.items[i], &b->items.items[i]))
            return false;
    return true;
}

bool datum_has_objects(const Datum *datum)
{
    for (size_t i = 0; i < datum->items.count; i++)
        if (datum_has_objects(&datum->items.items[i]))
            return true;
    return datum->kind == DATUM_OBJECT;
}

Datum datum_of_texts(Arena *arena, DatumKind kind, const StringVec *texts)
{
    Datum datum = {kind};
    for (size_t i = 0; i < texts->count; i++)
        VEC_PUSH(arena, &datum.items, (Datum){DATUM_TEXT, .text = texts->items[i]});
    return datum;
}

bool model_has_inputs(const Model *model)
{
    for (size_t i = 0; i < model->variables.count; i++)
        if (model->variables.items[i].is_input)
            return true;
    return false;
}
