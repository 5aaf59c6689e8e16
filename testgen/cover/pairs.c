/* Two calls in a row: a transition and one that leaves where it led; an operation and one that
 * reads what it wrote. */
#include "testgen/cover/criteria.h"

#include "base/bits.h"

static void add_pair(Objectives *all, Position position, Aim first, Aim then, const char *name)
{
    objective_add(all, position, aims_of(all->arena, first), "%s", name)->then =
        ARENA_COPY(all->arena, Aim, &then, 1);
}

/* Transitions that no call triggers go on within the step before them, and start no pair. */
static void pair_with_leavers(Objectives *all, Index first, Index state, IndexVec *paired)
{
    const Model *model = all->model;
    const IndexVec *leaving = &model->states.items[state].transitions;
    for (size_t i = 0; i < leaving->count; i++) {
        const Transition *second = &model->transitions.items[leaving->items[i]];
        if (!transition_is_called(model, second) ||
            index_vec_find(paired, leaving->items[i]) != NO_INDEX)
            continue;
        VEC_PUSH(all->arena, paired, leaving->items[i]);
        add_pair(all, second->position, aim_of_transition(all, first),
                 aim_of_transition(all, leaving->items[i]),
                 string_format(all->arena, "%s then %s", model->transitions.items[first].name,
                               second->name));
    }
}

/* The state, and those that entering it enters too. */
static void pair_within(Objectives *all, Index first, Index state, IndexVec *paired)
{
    const MachineState *entered = &all->model->states.items[state];
    if (state_is_history(entered)) {
        for (Index i = entered->parent + 1; i < all->model->states.items[entered->parent].end; i++)
            pair_with_leavers(all, first, i, paired);
        return;
    }
    pair_with_leavers(all, first, state, paired);
    const IndexVec *next = entered->kind == STATE_PARALLEL ? &entered->children : &entered->initial;
    for (size_t i = 0; i < next->count; i++)
        pair_within(all, first, next->items[i], paired);
}

void cover_transition_pairs(Objectives *all)
{
    const Model *model = all->model;
    for (Index i = 0; i < model->transitions.count; i++) {
        const Transition *first = &model->transitions.items[i];
        const IndexVec *ends = first->targets.count > 0 ? &first->targets : &first->sources;
        IndexVec paired = {0};
        for (size_t k = 0; k < ends->count; k++) {
            pair_within(all, i, ends->items[k], &paired);
            for (Index above = ends->items[k]; above != 0;) {
                above = model->states.items[above].parent;
                pair_with_leavers(all, i, above, &paired);
            }
        }
    }
}

/* What a case reads or writes, as bits: the variables, the fields, the classes, the states. */
typedef struct {
    const Model *model;
    BitWord *reads, *writes;
} Footprint;

static size_t field_bit(const Model *model, Index field)
{
    return model->variables.count + field;
}

static size_t class_bit(const Model *model, Index class)
{
    return model->variables.count + model->fields.count + class;
}

static size_t state_bit(const Model *model, Index state)
{
    return class_bit(model, (Index)model->classes.count) + state;
}

static void note_objects(const Model *model, BitWord *bits, const Locals *locals)
{
    for (size_t i = 0; i < locals->count; i++) {
        const Type *type = locals->items[i]->type;
        if (type->kind != TYPE_OBJECT && type->kind != TYPE_STALE)
            continue;
        const IndexVec *ancestors = &model->classes.items[type->class].ancestors;
        for (size_t k = 0; k < ancestors->count; k++)
            bits_add(bits, class_bit(model, ancestors->items[k]));
    }
}

static void note_expr(Footprint *print, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_VARIABLE: bits_add(print->reads, expr->index); break;
    case EXPR_FIELD: bits_add(print->reads, field_bit(print->model, expr->index)); break;
    case EXPR_CLASS: bits_add(print->reads, class_bit(print->model, expr->index)); break;
    case EXPR_ACTIVE: bits_add(print->reads, state_bit(print->model, expr->index)); break;
    case EXPR_MATCH:
    case EXPR_MEMBERS: note_objects(print->model, print->reads, &expr->pattern->objects); break;
    default: break;
    }
    for (size_t i = 0; i < expr_child_count(expr); i++)
        note_expr(print, expr_child(expr, i));
}

static void note_changes(Footprint *print, const FieldChanges *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        bits_add(print->writes, field_bit(print->model, changes->items[i].field));
        note_expr(print, changes->items[i].value);
    }
}

static void note_rule(Footprint *print, const Rule *rule)
{
    note_expr(print, expr_match(print->model->store, &rule->match));
    note_objects(print->model, print->writes, &rule->created);
    note_objects(print->model, print->writes, &rule->deleted);
    note_changes(print, &rule->sets);
    note_changes(print, &rule->unlinks);
    for (size_t i = 0; i < rule->each.count; i++)
        note_rule(print, &rule->each.items[i]);
}

static void note_assignments(Footprint *print, const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        bits_add(print->writes, assignments->items[i].variable);
        note_expr(print, assignments->items[i].value);
    }
}

static void note_results(Footprint *print, const Results *results)
{
    for (size_t i = 0; i < results->count; i++)
        note_expr(print, results->items[i].value);
}

static void note_block(Footprint *print, const Block *block)
{
    for (size_t i = 0; i < block->count; i++) {
        const Statement *statement = &block->items[i];
        note_assignments(print, &statement->assignments);
        if (statement->condition)
            note_expr(print, statement->condition);
        note_block(print, &statement->then);
        note_block(print, &statement->otherwise);
    }
}

static void note_transition(Footprint *print, const Transition *transition)
{
    const Model *model = print->model;
    for (size_t i = 0; i < transition->sources.count; i++)
        bits_add(print->reads, state_bit(model, transition->sources.items[i]));
    for (size_t i = 0; i < transition->targets.count; i++) {
        const Index target = transition->targets.items[i];
        for (Index state = target; state < model->states.items[target].end; state++) {
            bits_add(print->writes, state_bit(model, state));
            note_block(print, &model->states.items[state].entry);
        }
    }
    if (transition->when)
        note_expr(print, transition->when);
    note_block(print, &transition->effect);
    note_results(print, &transition->returns);
}

static Footprint footprint_of(Objectives *all, const Operation *operation, const Case *body)
{
    const size_t bits = state_bit(all->model, (Index)all->model->states.count);
    Footprint print = {all->model, bits_new(all->arena, bits), bits_new(all->arena, bits)};
    note_objects(all->model, print.reads, &operation->params);
    note_rule(&print, &body->rule);
    note_assignments(&print, &body->ensures);
    note_results(&print, &body->returns);
    for (size_t i = 0; i < operation->transitions.count; i++)
        note_transition(&print, &all->model->transitions.items[operation->transitions.items[i]]);
    return print;
}

static bool feeds(const Footprint *first, const Footprint *second)
{
    const Model *model = first->model;
    for (size_t i = 0; i < bits_word_count(state_bit(model, (Index)model->states.count)); i++)
        if (first->writes[i] & second->reads[i])
            return true;
    return false;
}

typedef struct {
    Aim aim;
    const char *title;
    Position position;
    Footprint footprint;
} Player;

void cover_operation_pairs(Objectives *all)
{
    VEC(Player) players = {0};
    for (Index i = 0; i < all->model->operations.count; i++) {
        const Operation *operation = &all->model->operations.items[i];
        for (Index taken = 0; taken < operation->cases.count && !operation->is_internal; taken++) {
            const Case *body = &operation->cases.items[taken];
            const Player player = {aim_of_case(i, taken), case_title(all, i, taken), body->position,
                                   footprint_of(all, operation, body)};
            VEC_PUSH(all->arena, &players, player);
        }
    }
    for (size_t i = 0; i < players.count; i++) {
        for (size_t k = 0; k < players.count; k++) {
            const Player *first = &players.items[i];
            const Player *second = &players.items[k];
            if (feeds(&first->footprint, &second->footprint))
                add_pair(all, second->position, first->aim, second->aim,
                         string_format(all->arena, "%s feeding %s", first->title, second->title));
        }
    }
}
