#include "frontend/semantics/describe.h"

#include "base/index_set.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

const char *variable_cell_name(Arena *arena, const Model *model, Index variable, size_t ordinal)
{
    const Variable *declared = &model->variables.items[variable];
    if (declared->params.count == 0)
        return declared->name;
    Value *indices = ARENA_ARRAY(arena, Value, declared->params.count);
    cell_arguments(model->store, &declared->params, ordinal, indices);
    StringVec parts = {0};
    for (size_t i = 0; i < declared->params.count; i++)
        VEC_PUSH(arena, &parts,
                 indices[i].kind == VALUE_SYMBOL ? indices[i].symbol->text
                                                 : describe_value(arena, model, indices[i]));
    return string_format(arena, "%s(%s)", declared->name, string_join(arena, &parts, ", "));
}

const char *cell_name(Arena *arena, const Model *model, size_t cell)
{
    for (Index i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        if (cell >= variable->first_cell && cell < variable->first_cell + variable->cell_count)
            return variable_cell_name(arena, model, i, cell - variable->first_cell);
    }
    /* The last slot that starts before the cell. */
    const Index slot = (Index)index_set_rank(&model->slot_cells, (Index)cell) - 1;
    const Index field = slot_class(model, slot)->fields.items[cell - cell_of_slot(model, slot) - 1];
    return string_format(arena, "%s.%s", object_name(arena, model, slot),
                         model->fields.items[field].name);
}

bool class_is_shown(const Model *model, Index class, Hidden hidden)
{
    return hidden == HIDDEN_INCLUDED || !model->classes.items[class].hidden;
}

bool field_is_shown(const Model *model, Index field, Hidden hidden)
{
    const Field *declared = &model->fields.items[field];
    return (hidden == HIDDEN_INCLUDED || !declared->hidden) &&
           (!field_is_link(declared) || class_is_shown(model, declared->type->class, hidden));
}

bool slot_is_shown(const Model *model, Index slot, Hidden hidden)
{
    return class_is_shown(model, model->slot_classes.items[slot], hidden);
}

static bool value_is_shown(const Model *model, Value value, Hidden hidden)
{
    return value.kind != VALUE_OBJECT || slot_is_shown(model, (Index)value.integer, hidden);
}

Value shown_part(Arena *arena, const Model *model, Value value, Hidden hidden)
{
    if (value.kind != VALUE_SEQUENCE)
        return value_is_shown(model, value, hidden) ? value : NULL_VALUE;
    Values shown = {0};
    for (size_t i = 0; i < value.sequence->count; i++)
        if (value_is_shown(model, value.sequence->items[i], hidden))
            VEC_PUSH(arena, &shown, value.sequence->items[i]);
    return value_sequence(model->store, shown.items, shown.count);
}

bool variable_is_shown(const Variable *variable, Hidden hidden)
{
    return !variable->is_input && (hidden == HIDDEN_INCLUDED || !variable->hidden);
}

static IndexVec active_states(Arena *arena, const Model *model, State state)
{
    return model->states.count == 0
               ? (IndexVec){0}
               : indices_from_value(arena, state.cells[cell_of_configuration(model)]);
}

static StringVec labels_without(Arena *arena, const Model *model, const IndexVec *states,
                                const IndexVec *left_out)
{
    StringVec labels = {0};
    for (size_t i = 0; i < states->count; i++) {
        const MachineState *state = &model->states.items[states->items[i]];
        if (!state->is_anonymous && !index_set_has(left_out, states->items[i]))
            VEC_PUSH(arena, &labels, state->label);
    }
    return labels;
}

StringVec active_labels(Arena *arena, const Model *model, State state)
{
    const IndexVec active = active_states(arena, model, state);
    return labels_without(arena, model, &active, &(IndexVec){0});
}

/* Whether it reads as itself without quotes, as c-100 does. */
static bool is_bare_word(const char *text)
{
    int64_t number;
    if (text[0] == '\0' || string_to_integer(text, &number) || string_equal(text, "null") ||
        string_equal(text, "true") || string_equal(text, "false"))
        return false;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < 0x80 ? !isalnum(*c) && !strchr("_-./", *c) : utf8_blank_size((const char *)c) > 0)
            return false;
    return true;
}

static const char *describe_values(Arena *arena, const Model *model, const Value *values,
                                   size_t count)
{
    StringVec parts = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &parts, describe_value(arena, model, values[i]));
    return string_join(arena, &parts, ", ");
}

static const char *describe_map(Arena *arena, const Model *model, const Sequence *map)
{
    StringVec parts = {0};
    for (size_t i = 0; i < map->count; i++)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "%s: %s", describe_value(arena, model, map->items[i]),
                               describe_value(arena, model, map->values[i])));
    return string_format(arena, "{%s}", string_join(arena, &parts, ", "));
}

/* Whether, simply put in quotes, it would be read back as something else. */
static bool needs_escapes(const char *text)
{
    for (const char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c) || (*c == '\\' && strchr("\\'\"nrtxuU", c[1])))
            return true;
    return strchr(text, '\'') && strchr(text, '"');
}

const char *describe_value(Arena *arena, const Model *model, Value value)
{
    if (value.kind == VALUE_OBJECT)
        return object_name(arena, model, (Index)value.integer);
    if (value.kind == VALUE_STALE)
        return STALE_WORD;
    if (value.kind == VALUE_SEQUENCE)
        return string_format(
            arena, "[%s]",
            describe_values(arena, model, value.sequence->items, value.sequence->count));
    if (value.kind == VALUE_MAP)
        return describe_map(arena, model, value.sequence);
    if (value.kind != VALUE_SYMBOL || needs_escapes(value.symbol->text))
        return value_string(arena, value);
    const char *text = value.symbol->text, quote = strchr(text, '\'') ? '"' : '\'';
    return is_bare_word(text) ? text : string_format(arena, "%c%s%c", quote, text, quote);
}

const char *describe_call(Arena *arena, const Model *model, const Call *call)
{
    const Operation *operation = &model->operations.items[call->operation];
    Text out = text_new(arena);
    text_add(&out, operation->name);
    if (call->operation == model->wait)
        text_format(&out, "(%s)", describe_duration(arena, call->arguments[0].integer));
    else if (operation->params.count > 0)
        text_format(&out, "(%s)",
                    describe_values(arena, model, call->arguments, operation->params.count));
    for (size_t i = 0; i < call->inputs.count; i++)
        text_format(&out, "%s%s", i == 0 ? " with " : ", ",
                    model->variables.items[call->inputs.items[i]].name);
    return text_string(&out);
}

static const char *describe_results(Arena *arena, const Model *model, const Outcome *outcome)
{
    StringVec parts = {0};
    for (size_t i = 0; i < outcome->returns->count; i++) {
        const char *name = outcome->returns->items[i].name;
        const char *value = describe_value(arena, model, outcome->results[i]);
        VEC_PUSH(arena, &parts, name ? string_format(arena, "%s = %s", name, value) : value);
    }
    return string_format(arena, "returns %s", string_join(arena, &parts, ", "));
}

const char *describe_codes(Arena *arena, const Outcome *outcome)
{
    return outcome->codes ? string_join(arena, outcome->codes, " or ") : outcome->code;
}

const char *describe_duration(Arena *arena, int64_t milliseconds)
{
    static const struct {
        int64_t length;
        const char *name;
    } units[] = {{3600000, "h"}, {60000, "min"}, {1000, "s"}, {1, "ms"}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) &&
           (milliseconds == 0 || milliseconds % units[unit].length != 0))
        unit++;
    return string_format(arena, "%lld%s", (long long)(milliseconds / units[unit].length),
                         units[unit].name);
}

const char *outcome_name(const Operation *operation, Index taken)
{
    const Case *cases = operation->cases.items;
    const bool has_rivals =
        taken != NO_INDEX && (cases[taken].is_alternative || (taken + 1 < operation->cases.count &&
                                                              cases[taken + 1].is_alternative));
    return has_rivals ? cases[taken].name : NULL;
}

const char *describe_step(Arena *arena, const Model *model, const Step *step)
{
    static const char *const actors[] = {[BY_TEST] = "",
                                         [BY_SYSTEM] = "the system: ",
                                         [BY_STEALTH] = "the system, unseen: ",
                                         [BY_TIMER] = "the system, unseen: "};
    const Operation *operation = &model->operations.items[step->call.operation];
    const char *seen = describe_outcome(arena, model, &step->outcome);
    const char *outcome = outcome_name(operation, step->outcome.taken);
    return string_format(arena, "%s%s%s%s%s%s", actors[operation->by],
                         describe_call(arena, model, &step->call), outcome ? "  as " : "",
                         outcome ? outcome : "",
                         !seen[0]  ? ""
                         : outcome ? "; "
                                   : "  ",
                         seen);
}

const char *describe_outcome(Arena *arena, const Model *model, const Outcome *outcome)
{
    switch (outcome->kind) {
    case OUTCOME_NOT_ENABLED:
        return outcome->refused ? "refused" : outcome->is_undefined ? "not enabled" : "ignored";
    case OUTCOME_OUT_OF_BOUNDS:
        return string_format(arena, "outside the bounds: %s", outcome->why.message);
    case OUTCOME_AMBIGUOUS: return string_format(arena, "ambiguous: %s", outcome->why.message);
    case OUTCOME_FAULT: return string_format(arena, "a fault: %s", outcome->why.message);
    case OUTCOME_OVERDUE: return string_format(arena, "too late: %s", outcome->why.message);
    case OUTCOME_TAKEN: break;
    }
    StringVec parts = {0};
    for (size_t i = 0; i < outcome->chosen.count; i++)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "chooses %s = %s", outcome->chosen.items[i].name->name,
                               describe_value(arena, model, outcome->chosen.items[i].value)));
    if (outcome->refused)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "refused with %s", describe_codes(arena, outcome)));
    if (outcome->returns)
        VEC_PUSH(arena, &parts, describe_results(arena, model, outcome));
    if (outcome->actions.count > 0)
        VEC_PUSH(arena, &parts,
                 string_format(arena, "does %s", string_join(arena, &outcome->actions, ", ")));
    return string_join(arena, &parts, "; ");
}

/* Links that lead nowhere are left out. */
static const char *describe_object(Arena *arena, const Model *model, State state, Index slot,
                                   Hidden hidden)
{
    const IndexVec *fields = &slot_class(model, slot)->fields;
    Text out = text_new(arena);
    text_add(&out, object_name(arena, model, slot));
    const char *separator = ": ";
    for (size_t i = 0; i < fields->count; i++) {
        const Field *field = &model->fields.items[fields->items[i]];
        const Value value =
            shown_part(arena, model, state.cells[cell_of_slot(model, slot) + 1 + i], hidden);
        const bool is_empty =
            value.kind == VALUE_SEQUENCE ? value.sequence->count == 0 : value.kind == VALUE_NULL;
        if (!field_is_shown(model, fields->items[i], hidden) || (field_is_link(field) && is_empty))
            continue;
        text_format(&out, "%s%s = %s", separator, field->name, describe_value(arena, model, value));
        separator = ", ";
    }
    return text_string(&out);
}

static const char *describe_deferred(Arena *arena, const Model *model, State state)
{
    const Sequence *deferred = state.cells[cell_of_deferred(model)].sequence;
    StringVec names = {0};
    for (size_t i = 0; i < deferred->count; i++)
        VEC_PUSH(arena, &names, model->operations.items[deferred->items[i].integer].name);
    return string_join(arena, &names, ", ");
}

/* What the machine keeps in mind besides its configuration. */
static void describe_memory(Arena *arena, const Model *model, State state, StringVec *lines)
{
    const char *deferred = describe_deferred(arena, model, state);
    if (deferred[0] != '\0')
        VEC_PUSH(arena, lines, string_format(arena, "deferred %s", deferred));
    const bool has_history = model->stale_cell > cell_of_deferred(model) + 1;
    for (Index i = 0; has_history && i < model->states.count; i++) {
        if (!state_is_history(&model->states.items[i]))
            continue;
        const IndexVec states = indices_from_value(arena, state.cells[cell_of_history(model, i)]);
        const StringVec labels = labels_without(arena, model, &states, &(IndexVec){0});
        if (labels.count > 0)
            VEC_PUSH(arena, lines,
                     string_format(arena, "%s remembers %s", model->states.items[i].label,
                                   string_join(arena, &labels, ", ")));
    }
}

static void describe_timers(Arena *arena, const Model *model, State state, StringVec *lines)
{
    for (size_t i = 0; i < model->own_steps.count; i++) {
        const Operation *own = &model->operations.items[model->own_steps.items[i]];
        const Value may = state.cells[own->timer_cell], must = state.cells[own->timer_cell + 1];
        if (must.kind == VALUE_NULL)
            continue;
        const char *from = may.integer > 0 && may.integer < must.integer
                               ? string_format(arena, "%s..", describe_duration(arena, may.integer))
                               : "";
        VEC_PUSH(arena, lines,
                 must.integer <= 0 ? string_format(arena, "'%s' is due", own->name)
                                   : string_format(arena, "'%s' %s %s%s", own->name,
                                                   may.integer > 0 ? "in" : "within", from,
                                                   describe_duration(arena, must.integer)));
    }
}

StringVec describe_state(Arena *arena, const Model *model, State state, Hidden hidden)
{
    StringVec lines = {0};
    const StringVec active = active_labels(arena, model, state);
    if (active.count > 0)
        VEC_PUSH(arena, &lines, string_format(arena, "in %s", string_join(arena, &active, ", ")));
    if (model->states.count > 0 && hidden == HIDDEN_INCLUDED)
        describe_memory(arena, model, state, &lines);
    for (Index v = 0; v < model->variables.count; v++) {
        const Variable *variable = &model->variables.items[v];
        for (size_t i = 0; variable_is_shown(variable, hidden) && i < variable->cell_count; i++)
            VEC_PUSH(
                arena, &lines,
                string_format(arena, "%s = %s", variable_cell_name(arena, model, v, i),
                              describe_value(arena, model, state.cells[variable->first_cell + i])));
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_live(model, state, slot) && slot_is_shown(model, slot, hidden))
            VEC_PUSH(arena, &lines, describe_object(arena, model, state, slot, hidden));
    for (Index class = 0; hidden == HIDDEN_INCLUDED && class < model->classes.count; ++class)
        if (model->classes.items[class].has_stale &&
            value_is_true(state.cells[cell_of_stale(model, class)]))
            VEC_PUSH(
                arena, &lines,
                string_format(arena, "a stale %s is at hand", model->classes.items[class].name));
    if (hidden == HIDDEN_INCLUDED)
        describe_timers(arena, model, state, &lines);
    return lines;
}

typedef struct {
    Arena *arena;
    const Model *model;
    State before, after;
    Hidden hidden;
    StringVec lines;
} Comparison;

static void compare_cell(Comparison *c, size_t cell)
{
    if (value_equal(c->before.cells[cell], c->after.cells[cell]))
        return;
    const Value before = shown_part(c->arena, c->model, c->before.cells[cell], c->hidden);
    const Value after = shown_part(c->arena, c->model, c->after.cells[cell], c->hidden);
    if (!value_equal(before, after))
        VEC_PUSH(c->arena, &c->lines,
                 string_format(c->arena, "%s: %s -> %s", cell_name(c->arena, c->model, cell),
                               describe_value(c->arena, c->model, before),
                               describe_value(c->arena, c->model, after)));
}

static void compare_configurations(Comparison *c)
{
    const IndexVec before = active_states(c->arena, c->model, c->before);
    const IndexVec after = active_states(c->arena, c->model, c->after);
    const StringVec left = labels_without(c->arena, c->model, &before, &after);
    const StringVec entered = labels_without(c->arena, c->model, &after, &before);
    if (left.count + entered.count > 0)
        VEC_PUSH(c->arena, &c->lines,
                 string_format(c->arena, "%s -> %s", string_join(c->arena, &left, ", "),
                               string_join(c->arena, &entered, ", ")));
}

static void compare_slot(Comparison *c, Index slot)
{
    const Model *model = c->model;
    const bool was = slot_is_live(model, c->before, slot), is = slot_is_live(model, c->after, slot);
    const IndexVec *fields = &slot_class(model, slot)->fields;
    if (is && !was)
        VEC_PUSH(c->arena, &c->lines,
                 string_format(c->arena, "new %s",
                               describe_object(c->arena, model, c->after, slot, c->hidden)));
    if (was && !is)
        VEC_PUSH(c->arena, &c->lines,
                 string_format(c->arena, "deleted %s", object_name(c->arena, model, slot)));
    for (size_t i = 0; was && is && i < fields->count; i++)
        if (field_is_shown(model, fields->items[i], c->hidden))
            compare_cell(c, cell_of_slot(model, slot) + 1 + i);
}

StringVec describe_changes(Arena *arena, const Model *model, State before, State after,
                           Hidden hidden)
{
    Comparison comparison = {arena, model, before, after, hidden};
    compare_configurations(&comparison);
    for (size_t v = 0; v < model->variables.count; v++) {
        const Variable *variable = &model->variables.items[v];
        for (size_t i = 0; variable_is_shown(variable, hidden) && i < variable->cell_count; i++)
            compare_cell(&comparison, variable->first_cell + i);
    }
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        if (slot_is_shown(model, slot, hidden))
            compare_slot(&comparison, slot);
    return comparison.lines;
}

void describe_steps(Text *out, const Model *model, State start, const Steps *steps, Hidden hidden)
{
    Arena *scratch = arena_new(out->arena);
    for (size_t i = 0; i < steps->count; i++, arena_clear(scratch)) {
        const Step *step = &steps->items[i];
        text_format(out, "%4zu. %s\n", i + 1, describe_step(scratch, model, step));
        const State before = i == 0 ? start : steps->items[i - 1].outcome.state;
        const StringVec changes =
            describe_changes(scratch, model, before, step->outcome.state, hidden);
        for (size_t k = 0; k < changes.count; k++)
            text_format(out, "        %s\n", changes.items[k]);
    }
    arena_destroy(scratch);
}
