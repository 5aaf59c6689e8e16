/* Reads the states and pseudostates of a machine. UML 2 puts them into regions; UML 1 puts them
 * directly into composite states, of which the outermost is the machine's `top`, and whose regions
 * are composite states again. Enterprise Architect's UML 1 has them all in `top`, each with a
 * tagged value that names the state which it is drawn in. */
#include "frontend/import/uml/diagram.h"

#include "frontend/language/lexer.h"

#define STATE_TYPES                                                                                \
    "State SimpleState CompositeState SubmachineState FinalState ActionState subvertex"
#define PSEUDOSTATE_TYPES "Pseudostate PseudoState connectionPoint"

bool uml_is_machine(const XmlElement *object)
{
    return xmi_is(object, "StateMachine ProtocolStateMachine");
}

static bool is_old_region(const XmlElement *object)
{
    return xmi_is(object, "CompositeState") && xmi_flag(xmi_container(object), "isConcurrent");
}

static VertexKind vertex_kind(const XmlElement *element)
{
    static const char *const spellings[] = {
        [VERTEX_STATE] = "",
        [VERTEX_FINAL] = "final",
        [VERTEX_TERMINATE] = "terminate",
        [VERTEX_INITIAL] = "initial",
        [VERTEX_SHALLOW_HISTORY] = "shallowHistory history",
        [VERTEX_DEEP_HISTORY] = "deepHistory",
        [VERTEX_CHOICE] = "choice branch",
        [VERTEX_JUNCTION] = "junction",
        [VERTEX_FORK] = "fork",
        [VERTEX_JOIN] = "join",
        [VERTEX_ENTRY_POINT] = "entryPoint",
        [VERTEX_EXIT_POINT] = "exitPoint",
    };
    if (!xmi_is(element, PSEUDOSTATE_TYPES))
        return xmi_is(element, "FinalState") ? VERTEX_FINAL : VERTEX_STATE;
    const char *kind = xmi_text(element, "kind");
    for (size_t i = 0; kind && i < COUNT_OF(spellings); i++)
        if (word_is_any(kind, spellings[i]))
            return (VertexKind)i;
    return VERTEX_INITIAL;
}

bool uml_is_state(const XmlElement *object)
{
    return xmi_is(object, STATE_TYPES " " PSEUDOSTATE_TYPES) &&
           vertex_kind(object) <= VERTEX_FINAL && !is_old_region(object) &&
           !string_equal(xmi_role(object), "top");
}

Vertex *copy_vertex(const Copy *copy, const XmlElement *element)
{
    const Index found = xmi_find(&copy->elements, element);
    return found == NO_INDEX ? NULL : copy->vertices.items[found];
}

static void name_vertex(UmlDiagram *diagram, Copy *copy, const XmlElement *element, Vertex *vertex)
{
    if (vertex && xmi_intern(diagram->arena, &copy->elements, element).is_new)
        VEC_PUSH(diagram->arena, &copy->vertices, vertex);
}

static Vertex *add_vertex(UmlDiagram *diagram, Copy *copy, const XmlElement *element,
                          ChartState *container)
{
    static const char *const unnamed[] = {"State",   "Final",        "terminate",   "initial",
                                          "history", "deep history", "choice",      "junction",
                                          "fork",    "join",         "entry point", "exit point"};
    const VertexKind kind = vertex_kind(element);
    const char *name = xmi_name(diagram->xmi, element);
    Vertex *vertex = ARENA_NEW(diagram->arena, Vertex);
    *vertex = (Vertex){.kind = kind,
                       .label = *name ? name : unnamed[kind],
                       .position = element->position,
                       .number = (Index)diagram->vertices.count,
                       .owner = diagram->owner,
                       .depth = diagram->owner ? diagram->owner->depth + 1 : 1,
                       .container = container};
    VEC_PUSH(diagram->arena, &diagram->vertices, vertex);
    name_vertex(diagram, copy, element, vertex);
    diagram->copied_count += copy->user != NULL;
    return vertex;
}

static const XmlElement *tagged_owner(Xmi *xmi, const XmlElement *vertex)
{
    const XmiObjects tags = xmi_values(xmi, vertex, "taggedValue");
    for (size_t i = 0; i < tags.count; i++) {
        const char *tag = xmi_text(tags.items[i], "tag");
        const XmlElement *owner = tag && string_equal(tag, "owner")
                                      ? xmi_value_or_proxy(xmi, tags.items[i], "value")
                                      : NULL;
        if (owner && uml_is_state(owner) && owner->parent == vertex->parent)
            return owner;
    }
    return NULL;
}

/* What is drawn directly in it. What belongs further in is kept for its owner. */
static XmiObjects drawn_in(UmlDiagram *diagram, Copy *copy, const XmlElement *element)
{
    const Index own = xmi_find(&copy->owners, element);
    XmiObjects drawn = own == NO_INDEX ? (XmiObjects){0} : copy->owned.items[own];
    const XmiObjects contents = xmi_contents(diagram->xmi, element);
    for (size_t i = 0; i < contents.count; i++) {
        const XmlElement *owner = tagged_owner(diagram->xmi, contents.items[i]);
        const Interned group =
            owner ? xmi_intern(diagram->arena, &copy->owners, owner) : (Interned){0};
        if (group.is_new)
            VEC_PUSH(diagram->arena, &copy->owned, (XmiObjects){0});
        XmiObjects *place = owner ? &copy->owned.items[group.index] : &drawn;
        VEC_PUSH(diagram->arena, place, contents.items[i]);
    }
    return drawn;
}

static void read_inside(UmlDiagram *diagram, Copy *copy, const XmlElement *owner,
                        ChartState *state);

static Copy *read_copy(UmlDiagram *diagram, const Copy *user, const XmlElement *machine,
                       ChartState *state)
{
    Copy *copy = ARENA_NEW(diagram->arena, Copy);
    *copy = (Copy){machine, user, user ? user->depth + 1 : 0};
    VEC_PUSH(diagram->arena, &diagram->copies, copy);
    if (xmi_value_or_proxy(diagram->xmi, machine, "extendedStateMachine"))
        diag_warning(diagram->diag, machine->position,
                     "this machine extends another; what it inherits is left out");
    const XmlElement *top = xmi_value(diagram->xmi, machine, "top");
    read_inside(diagram, copy, top ? top : machine, state);
    return copy;
}

static bool can_copy(UmlDiagram *diagram, const Copy *copy, const XmlElement *submachine,
                     Position at)
{
    const Copy *outer = copy;
    while (outer->user && outer->machine != submachine)
        outer = outer->user;
    if (outer->machine == submachine)
        diag_error(diagram->diag, at, "the machine '%s' is a submachine of itself",
                   xmi_name(diagram->xmi, submachine));
    else if (copy->depth == UML_MAX_SUBMACHINE_DEPTH)
        diag_error(diagram->diag, at, "submachines are nested more than %d deep",
                   UML_MAX_SUBMACHINE_DEPTH);
    else if (diagram->copied_count > UML_MAX_COPIED_VERTICES)
        diag_error(diagram->diag, at, "the copies of submachines have more than %d vertices",
                   UML_MAX_COPIED_VERTICES);
    else
        return true;
    diag_hint(diagram->diag, "make this a simple state");
    return false;
}

/* Transitions reach its entry and exit points through references, or in some tools directly. */
static void read_submachine(UmlDiagram *diagram, Copy *copy, const XmlElement *element,
                            ChartState *state)
{
    Xmi *xmi = diagram->xmi;
    const XmlElement *submachine = xmi_value(xmi, element, "submachine");
    if (!xmi_require(xmi, submachine) || !can_copy(diagram, copy, submachine, element->position))
        return;
    const Copy *inner = read_copy(diagram, copy, submachine, state);
    const XmiObjects references = xmi_values(xmi, element, "connection");
    for (size_t i = 0; i < references.count; i++)
        name_vertex(diagram, copy, references.items[i],
                    copy_vertex(inner, xmi_value(xmi, references.items[i], "entry exit")));
    const XmiObjects points = xmi_values(xmi, submachine, "connectionPoint");
    for (size_t i = 0; i < points.count; i++)
        name_vertex(diagram, copy, points.items[i], copy_vertex(inner, points.items[i]));
}

static void read_state(UmlDiagram *diagram, Copy *copy, const XmlElement *element, Vertex *vertex)
{
    ChartState *state = chart_add_state(diagram->chart, vertex->container,
                                        vertex->kind == VERTEX_FINAL ? STATE_FINAL : STATE_SIMPLE,
                                        vertex->label, vertex->position);
    vertex->state = state;
    state->is_anonymous = is_old_region(element);
    diagram_add_behaviours(diagram, &state->entry, element, "entry");
    const size_t entry_count = state->entry.count;
    diagram_add_behaviours(diagram, &state->entry, element, "doActivity");
    if (state->entry.count > entry_count)
        diag_note(diagram->diag, VEC_LAST(&state->entry).snippet.position,
                  "the activity of '%s' is read as running once, after its entry", state->label);
    diagram_add_behaviours(diagram, &state->exit, element, "exit");
    diagram_add_deferred(diagram, state, element);
    if (xmi_value_or_proxy(diagram->xmi, element, "stateInvariant"))
        diag_note(diagram->diag, state->position, "the invariant of '%s' is not used",
                  state->label);
    if (vertex->depth > UML_MAX_STATE_DEPTH) {
        diag_error(diagram->diag, state->position, "states are nested more than %d deep",
                   UML_MAX_STATE_DEPTH);
        return;
    }
    diagram->owner = vertex;
    read_submachine(diagram, copy, element, state);
    read_inside(diagram, copy, element, state);
    diagram->owner = vertex->owner;
}

static void read_vertices(UmlDiagram *diagram, Copy *copy, const XmiObjects *elements,
                          ChartState *container)
{
    for (size_t i = 0; i < elements->count; i++) {
        const XmlElement *element = elements->items[i];
        if (xmi_is(element, "SynchState StubState")) {
            diag_error(diagram->diag, element->position, "UML 1's %s is not supported",
                       xmi_type(element));
            diag_hint(diagram->diag, "draw it with a guard, or with an entry or exit point");
        } else if (xmi_is(element, STATE_TYPES " " PSEUDOSTATE_TYPES)) {
            Vertex *vertex = add_vertex(diagram, copy, element, container);
            if (vertex->kind <= VERTEX_FINAL)
                read_state(diagram, copy, element, vertex);
        }
    }
}

static size_t count_states(const XmiObjects *elements)
{
    size_t count = 0;
    for (size_t i = 0; i < elements->count; i++)
        count += uml_is_state(elements->items[i]) || is_old_region(elements->items[i]);
    return count;
}

/* The root cannot have regions itself. */
static ChartState *make_parallel(UmlDiagram *diagram, ChartState *state)
{
    if (state->parent) {
        state->kind = STATE_PARALLEL;
        return state;
    }
    ChartState *all =
        chart_add_state(diagram->chart, state, STATE_PARALLEL, "regions", state->position);
    all->is_anonymous = true;
    return all;
}

static ChartState *add_region(UmlDiagram *diagram, ChartState *parallel, const XmlElement *region)
{
    const char *name = xmi_name(diagram->xmi, region);
    ChartState *state = chart_add_state(diagram->chart, parallel, STATE_COMPOSITE,
                                        *name ? name : "Region", region->position);
    state->is_anonymous = true;
    return state;
}

static void read_inside(UmlDiagram *diagram, Copy *copy, const XmlElement *owner, ChartState *state)
{
    const XmiObjects contents = drawn_in(diagram, copy, owner);
    XmiObjects regions = {0};
    size_t filled_count = 0;
    for (size_t i = 0; i < contents.count; i++) {
        if (!xmi_is(contents.items[i], "Region region"))
            continue;
        const XmiObjects inside = xmi_contents(diagram->xmi, contents.items[i]);
        filled_count += count_states(&inside) > 0;
        VEC_PUSH(diagram->arena, &regions, contents.items[i]);
    }
    const bool is_parallel =
        filled_count > 1 || (xmi_flag(owner, "isConcurrent") && count_states(&contents) > 0);
    if (is_parallel)
        state = make_parallel(diagram, state);
    for (size_t i = 0; i < regions.count; i++) {
        const XmiObjects inside = xmi_contents(diagram->xmi, regions.items[i]);
        read_vertices(diagram, copy, &inside,
                      is_parallel && count_states(&inside) > 0
                          ? add_region(diagram, state, regions.items[i])
                          : state);
    }
    read_vertices(diagram, copy, &contents, state);
}

void diagram_read_vertices(UmlDiagram *diagram, const XmlElement *machine)
{
    read_copy(diagram, NULL, machine, diagram->chart->root);
}
