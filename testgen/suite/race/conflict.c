#include "testgen/suite/race/conflict.h"

#include "testgen/cover/footprint.h"

#include <string.h>

/* Of exposure, beside 1 for each cell that either call changes. */
enum { WEIGHT_OF_DIFFERENCE = 4, WEIGHT_OF_SHARED_ARGUMENT = 2 };

struct Referee {
    Arena *scratch;
    const Model *model;
    Interpreter *interp;
    Footprint *footprints; /* by operation */
};

Referee *referee_new(Arena *arena, const Model *model, Interpreter *interp)
{
    Footprint *footprints = ARENA_ARRAY(arena, Footprint, model->operations.count);
    for (size_t i = 0; i < model->operations.count; i++)
        footprints[i] = footprint_of_operation(arena, model, &model->operations.items[i]);
    return ARENA_COPY(arena, Referee, (&(Referee){arena_new(arena), model, interp, footprints}), 1);
}

Course course_of(const Outcome *outcome)
{
    return (Course){outcome->kind == OUTCOME_TAKEN ? outcome->taken : NO_INDEX,
                    outcome->fired.count > 0 ? outcome->fired.items[0] : NO_INDEX};
}

static size_t cells_apart(const Model *model, State a, State b)
{
    size_t count = 0;
    for (size_t i = 0; a.cells != b.cells && i < model->cell_count; i++)
        count += !value_equal(a.cells[i], b.cells[i]);
    return count;
}

static size_t cells_changed_by_both(const Model *model, State before, State a, State b)
{
    size_t count = 0;
    for (size_t i = 0; i < model->cell_count; i++)
        count +=
            !value_equal(before.cells[i], a.cells[i]) && !value_equal(before.cells[i], b.cells[i]);
    return count;
}

static size_t results_apart(const Outcome *a, const Outcome *b)
{
    size_t count = 0;
    for (size_t i = 0; a->returns && a->returns == b->returns && i < a->returns->count; i++)
        count += !value_equal(a->results[i], b->results[i]);
    return count;
}

static bool share_an_argument(const Model *model, const Call *a, const Call *b)
{
    const Locals *params = call_params(model, a);
    const Locals *others = call_params(model, b);
    for (size_t i = 0; i < params->count; i++)
        for (size_t k = 0; k < others->count; k++)
            if (!type_is_integer(params->items[i]->type) &&
                value_equal(a->arguments[i], b->arguments[k]))
                return true;
    return false;
}

/* One of the two calls. */
typedef struct {
    const Step *early;
    size_t changes; /* cells */
    Outcome late;
} Side;

static Contender contender_of(const Model *model, const Side *side, const Side *other)
{
    const Outcome *early = &side->early->outcome;
    Contender contender = {side->early->call.operation, course_of(early), course_of(&side->late)};
    if (memcmp(&contender.early, &contender.late, sizeof(Course)) != 0)
        contender.lateness = LATE_OTHER_COURSE;
    else if (replies_differ(early, &side->late))
        contender.lateness = LATE_OTHER_RESULT;
    else if (side->changes > 0 &&
             cells_apart(model, other->early->outcome.state, side->late.state) == 0)
        contender.lateness = LATE_IDLE;
    return contender;
}

static bool are_alike(Referee *referee, State a, State b)
{
    if (states_are_identical(referee->model, a, b))
        return true;
    if (referee->model->classes.count == 0)
        return false;
    const InternKey key = interp_state_key(referee->interp, referee->scratch, a);
    const InternKey other = interp_state_key(referee->interp, referee->scratch, b);
    return key.size == other.size && memcmp(key.bytes, other.bytes, key.size) == 0;
}

static bool may_be_read(const Referee *referee, const Side *writer, const Side *reader)
{
    const Outcome *reading = &reader->early->outcome;
    return writer->changes > 0 && reading->kind == OUTCOME_TAKEN && !reading->refused &&
           (reading->returns || reader->changes > 0) &&
           footprint_feeds(&referee->footprints[writer->early->call.operation],
                           &referee->footprints[reader->early->call.operation]);
}

/* Two calls that would each do nothing after the other may both insert, say. With one such call
 * there is nothing new to test. */
static void forget_lone_idleness(ConflictKind *kind)
{
    const bool are_both_idle =
        kind->sides[0].lateness == LATE_IDLE && kind->sides[1].lateness == LATE_IDLE;
    for (int i = 0; i < 2 && !are_both_idle; i++)
        if (kind->sides[i].lateness == LATE_IDLE)
            kind->sides[i].lateness = LATE_ALIKE;
}

/* For a mere reading there is one target for each case that writes. In a machine nearly all
 * transitions read what the others write. */
static void generalise(Contender *contender, const Side *side)
{
    contender->early = contender->late =
        (Course){side->changes > 0 ? contender->early.taken : NO_INDEX, NO_INDEX};
}

static Conflict judge(Referee *referee, State state, const Side *a, const Side *b)
{
    const Model *model = referee->model;
    ConflictKind kind = {{contender_of(model, a, b), contender_of(model, b, a)}};
    size_t differences =
        cells_changed_by_both(model, state, a->early->outcome.state, b->early->outcome.state) +
        results_apart(&a->early->outcome, &a->late) + results_apart(&b->early->outcome, &b->late);
    if (!are_alike(referee, a->late.state, b->late.state)) {
        kind.contact = CONTACT_LASTING;
        differences += cells_apart(model, a->late.state, b->late.state);
    } else if (differences > 0 || kind.sides[0].lateness != LATE_ALIKE ||
               kind.sides[1].lateness != LATE_ALIKE) {
        kind.contact = CONTACT_DIRECT;
    } else if (may_be_read(referee, a, b) || may_be_read(referee, b, a)) {
        kind.contact = CONTACT_READING;
        generalise(&kind.sides[0], a);
        generalise(&kind.sides[1], b);
    }
    forget_lone_idleness(&kind);
    const bool shares = share_an_argument(model, &a->early->call, &b->early->call);
    return (Conflict){kind, a->changes + b->changes + WEIGHT_OF_DIFFERENCE * differences +
                                (shares ? WEIGHT_OF_SHARED_ARGUMENT : 0)};
}

static bool play_late(Referee *referee, Side *side, const Side *other)
{
    const State state = other->early->outcome.state;
    if (!call_may_race(referee->model, state, &side->early->call))
        return false;
    side->late = interp_call(referee->interp, referee->scratch, state, &side->early->call);
    return outcome_is_foreseen(&side->late);
}

static bool comes_before(const Contender *a, const Contender *b)
{
    const Index first[] = {a->operation,  a->early.taken, a->early.fired,
                           a->late.taken, a->late.fired,  a->lateness};
    const Index second[] = {b->operation,  b->early.taken, b->early.fired,
                            b->late.taken, b->late.fired,  b->lateness};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        if (first[i] != second[i])
            return first[i] < second[i];
    return false;
}

Conflict conflict_between(Referee *referee, State state, const Step *steps[2])
{
    Side a = {steps[0], cells_apart(referee->model, state, steps[0]->outcome.state)};
    Side b = {steps[1], cells_apart(referee->model, state, steps[1]->outcome.state)};
    arena_clear(referee->scratch);
    if (a.changes + b.changes == 0 || !play_late(referee, &a, &b) || !play_late(referee, &b, &a))
        return (Conflict){0};
    Conflict conflict = judge(referee, state, &a, &b);
    const ConflictKind kind = conflict.kind;
    if (comes_before(&kind.sides[1], &kind.sides[0])) {
        conflict.kind = (ConflictKind){{kind.sides[1], kind.sides[0]}, kind.contact};
        steps[0] = b.early;
        steps[1] = a.early;
    }
    return conflict;
}

static const char *course_title(Arena *arena, const Model *model, const Operation *operation,
                                Course course)
{
    if (course.fired != NO_INDEX)
        return model->transitions.items[course.fired].name;
    if (course.taken == NO_INDEX)
        return string_format(arena, "%s %s", operation->name,
                             operation->otherwise == OTHERWISE_IGNORE ? "ignored" : "refused");
    const char *name = operation->cases.items[course.taken].name;
    return name ? string_format(arena, "%s/%s", operation->name, name) : operation->name;
}

static const char *contender_title(Arena *arena, const Model *model, const Contender *contender)
{
    const Operation *operation = &model->operations.items[contender->operation];
    const char *early = course_title(arena, model, operation, contender->early);
    if (contender->lateness == LATE_ALIKE)
        return early;
    const char *late = contender->lateness == LATE_IDLE ? "idle"
                       : contender->lateness == LATE_OTHER_RESULT
                           ? "another result"
                           : course_title(arena, model, operation, contender->late);
    const size_t length = strlen(operation->name);
    if (contender->lateness == LATE_OTHER_COURSE && contender->late.fired == NO_INDEX)
        late = late[length] ? late + length + 1 : "enabled";
    return string_format(arena, "%s (%s if late)", early, late);
}

static const char *general_title(Arena *arena, const Model *model, const Contender *contender)
{
    const Operation *operation = &model->operations.items[contender->operation];
    return contender->early.taken == NO_INDEX
               ? operation->name
               : course_title(arena, model, operation, contender->early);
}

const char *conflict_name(Arena *arena, const Model *model, const ConflictKind *kind)
{
    if (kind->contact == CONTACT_READING)
        return string_format(arena, "race %s beside %s",
                             general_title(arena, model, &kind->sides[0]),
                             general_title(arena, model, &kind->sides[1]));
    const bool are_twins = memcmp(&kind->sides[0], &kind->sides[1], sizeof(Contender)) == 0;
    return string_format(arena, "race %s %s %s", contender_title(arena, model, &kind->sides[0]),
                         kind->contact == CONTACT_LASTING ? "against" : "with",
                         are_twins ? "another" : contender_title(arena, model, &kind->sides[1]));
}
