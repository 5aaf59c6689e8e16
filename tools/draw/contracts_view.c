/* Visual contracts: the object diagram before, an arrow, the object diagram after. Invisible edges
 * to and from the arrow keep the two sides apart. Those of one object meet at a port of its own,
 * which keeps the rows in the same order on both sides. A link runs through a node that is its
 * label. */
#include "tools/draw/views.h"

#include "frontend/semantics/describe.h"
#include "tools/draw/card.h"
#include "tools/draw/diagram.h"
#include "tools/draw/wording.h"

enum { TITLE_WIDTH = 100, TRANSITIONS_SHOWN = 12 };

#define CONTRACT_STYLE                                                                             \
    "style=rounded,filled;penwidth=1;labeljust=l;margin=12;fillcolor=" FILL_SHADE                  \
    ";color=" FRAME_GREY ";"
#define SIDE_STYLE                                                                                 \
    "style=rounded,filled;penwidth=1;labeljust=l;margin=12;fontsize=10;fontcolor=" INK_QUIET       \
    ";fillcolor=white;color=" FRAME_GREY ";"
#define LINK_LABEL_STYLE "shape=plaintext;fontsize=10;margin=0.03;width=0;height=0;"
#define ARROW_STYLE                                                                                \
    "shape=rarrow;fixedsize=shape;width=0.55;height=0.45;style=filled;color=" INK_BLUE             \
    ";fillcolor=" INK_BLUE ";"

static const struct {
    const char *remark, *ink, *fill, *edge;
    Border border;
} looks[] = {
    [ROLE_KEPT] = {NULL, NULL, FILL_BLUE, "", BORDER_SOLID},
    [ROLE_CREATED] = {"new", INK_GREEN, FILL_GREEN,
                      "penwidth=1.6;arrowsize=0.7;color=" INK_GREEN ";", BORDER_THICK},
    [ROLE_DELETED] = {"deleted", INK_RED, FILL_RED, "color=" INK_RED ";", BORDER_SOLID},
    [ROLE_FORBIDDEN] = {NULL, INK_QUIET, FILL_GREY, "style=dashed;color=" INK_QUIET ";",
                        BORDER_DASHED},
};

typedef enum { BEFORE, AFTER } Side;

typedef struct {
    Picture *picture;
    const Model *model;
    const Operation *operation;
    const Case *which;
    Diagram diagram;
    Index frame, arrow;
    IndexVec rows; /* the objects, from the top */
} Contract;

static bool shows(Side side, Role role)
{
    return role == ROLE_KEPT || (role == ROLE_CREATED) == (side == AFTER);
}

/* «new, each line», or NULL. */
static const char *remark_of(Arena *arena, Role role, const char *group)
{
    const char *word = looks[role].remark;
    if (!word && !group)
        return NULL;
    return string_format(arena, "«%s%s%s»", word ? word : "", word && group ? ", " : "",
                         group ? group : "");
}

static Label object_label(const Contract *contract, const DiagramObject *object, Side side)
{
    Arena *arena = contract->picture->arena;
    const char *class = contract->model->classes.items[object->local->type->class].name;
    Card card = {.remark = remark_of(arena, object->role, object->group),
                 .heading =
                     string_format(arena, "%s : %s%s", object->name, class, object->multiplicity),
                 .face = FACE_UNDERLINED,
                 .ink = looks[object->role].ink,
                 .fill = looks[object->role].fill,
                 .border = looks[object->role].border,
                 .is_stacked = object->stands_for_many};
    for (size_t i = 0; i < object->slots.count; i++) {
        const DiagramSlot *slot = &object->slots.items[i];
        const bool stands_out = slot->role != object->role && slot->role != ROLE_DELETED;
        if (shows(side, slot->role))
            VEC_PUSH(arena, &card.lines,
                     (CardLine){slot->text, stands_out ? looks[slot->role].ink : NULL,
                                stands_out && slot->role == ROLE_CREATED ? FACE_BOLD : FACE_PLAIN});
    }
    return card_label(arena, &card);
}

static Card conditions_note(const Contract *contract)
{
    Arena *arena = contract->picture->arena;
    const Model *model = contract->model;
    const IndexVec *transitions = &contract->operation->transitions;
    Card note = {0};
    for (size_t i = 0; i < contract->diagram.conditions.count; i++)
        card_add(arena, &note, contract->diagram.conditions.items[i]);
    for (size_t i = 0; i < contract->diagram.definitions.count; i++)
        VEC_PUSH(arena, &note.lines, (CardLine){contract->diagram.definitions.items[i], INK_QUIET});
    for (size_t i = 0; i < transitions->count && i < TRANSITIONS_SHOWN; i++) {
        const Transition *transition = &model->transitions.items[transitions->items[i]];
        const char *guard =
            transition->when
                ? string_format(arena, ", when %s", wording_of_expr(arena, model, transition->when))
            : transition->is_else ? ", else"
                                  : "";
        card_add(arena, &note,
                 string_format(arena, "%s: in %s%s", transition->name,
                               model->states.items[transition->sources.items[0]].label, guard));
    }
    if (transitions->count > TRANSITIONS_SHOWN)
        card_add(arena, &note,
                 string_format(arena, "and %zu more", transitions->count - TRANSITIONS_SHOWN));
    return note;
}

static const char *transition_effect(Arena *arena, const Model *model, const Transition *transition)
{
    Transition effect = *transition;
    effect.event = NO_INDEX;
    effect.when = NULL;
    effect.is_else = false;
    StringVec targets = {0};
    for (size_t i = 0; i < transition->targets.count; i++)
        VEC_PUSH(arena, &targets, model->states.items[transition->targets.items[i]].label);
    return string_format(arena, "%s: %s%s %s", transition->name, targets.count ? "to " : "stays",
                         string_join(arena, &targets, ", "),
                         wording_of_transition(arena, model, &effect, ", "));
}

static Card effects_note(const Contract *contract)
{
    Arena *arena = contract->picture->arena;
    const Model *model = contract->model;
    const Case *which = contract->which;
    const IndexVec *transitions = &contract->operation->transitions;
    Card note = {0};
    if (which->choices.names.count > 0)
        card_add(arena, &note, wording_of_choices(arena, model, &which->choices));
    for (size_t i = 0; i < which->ensures.count; i++)
        card_add(arena, &note, wording_of_assignment(arena, model, &which->ensures.items[i]));
    for (size_t i = 0; i < transitions->count && i < TRANSITIONS_SHOWN; i++)
        card_add(arena, &note,
                 transition_effect(arena, model, &model->transitions.items[transitions->items[i]]));
    if (which->returns.count > 0)
        card_add(arena, &note, wording_of_results(arena, model, &which->returns));
    if (which->error)
        VEC_PUSH(arena, &note.lines,
                 (CardLine){string_format(arena, "refused with %s",
                                          which->codes.count > 1
                                              ? string_join(arena, &which->codes, " or ")
                                              : which->error),
                            INK_RED, FACE_BOLD});
    return note;
}

/* What an object leads to follows it, or else their edges to the arrow would have to cross. */
static void add_rows_from(Contract *contract, Index object)
{
    const Diagram *diagram = &contract->diagram;
    if (index_vec_find(&contract->rows, object) != NO_INDEX)
        return;
    VEC_PUSH(contract->picture->arena, &contract->rows, object);
    for (size_t i = 0; i < diagram->links.count; i++) {
        const DiagramLink *link = &diagram->links.items[i];
        if (link->from == object &&
            (link->role != ROLE_CREATED || diagram->objects.items[link->to].role == ROLE_CREATED))
            add_rows_from(contract, link->to);
    }
}

/* An invisible column of ports: one for each object, and the last for the notes. */
static Label ports_label(Arena *arena, size_t object_count)
{
    Text table = text_new(arena);
    text_add(&table, "<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"1\">");
    for (size_t row = 0; row <= object_count; row++)
        text_format(&table, "<TR><TD PORT=\"row%zu\"></TD></TR>", row);
    text_add(&table, "</TABLE>");
    return (Label){LABEL_MARKUP, text_string(&table)};
}

static Index add_to_side(const Contract *contract, Side side, Index cluster, size_t row,
                         Label label, const char *style)
{
    const Index node = picture_node(contract->picture, cluster, label, style);
    picture_edge(contract->picture, side == BEFORE ? node : contract->arrow,
                 side == BEFORE ? contract->arrow : node, NO_LABEL,
                 string_format(contract->picture->arena, "style=invis;%s=row%zu;",
                               side == BEFORE ? "headport" : "tailport", row));
    return node;
}

static void draw_links(const Contract *contract, Side side, Index cluster, const Index *nodes)
{
    Arena *arena = contract->picture->arena;
    for (size_t i = 0; i < contract->diagram.links.count; i++) {
        const DiagramLink *link = &contract->diagram.links.items[i];
        if (!shows(side, link->role) || nodes[link->from] == NO_INDEX ||
            nodes[link->to] == NO_INDEX)
            continue;
        const char *text = contract->model->fields.items[link->field].name;
        const char *remark = remark_of(arena, link->role, link->group);
        if (remark)
            text = string_format(arena, "%s\n%s", remark, text);
        const char *style = string_format(arena, "weight=8;%s", looks[link->role].edge);
        const Index label =
            picture_node(contract->picture, cluster, (Label){LABEL_CENTRED, text},
                         string_format(arena, LINK_LABEL_STYLE "fontcolor=%s;",
                                       looks[link->role].ink ? looks[link->role].ink : INK));
        picture_edge(contract->picture, nodes[link->from], label, NO_LABEL,
                     string_format(arena, "%sarrowhead=none;", style));
        picture_edge(contract->picture, label, nodes[link->to], NO_LABEL, style);
    }
}

static void draw_side(const Contract *contract, Side side, const Card *note)
{
    Picture *picture = contract->picture;
    const Diagram *diagram = &contract->diagram;
    const Index cluster =
        picture_cluster(picture, contract->frame,
                        (Label){LABEL_CENTRED, side == BEFORE ? "before" : "after"}, SIDE_STYLE);
    const size_t nodes_before = picture->nodes.count;
    Index *nodes = ARENA_ARRAY(picture->arena, Index, diagram->objects.count);
    for (size_t row = 0; row < contract->rows.count; row++) {
        const Index i = contract->rows.items[row];
        const DiagramObject *object = &diagram->objects.items[i];
        nodes[i] = shows(side, object->role) ? add_to_side(contract, side, cluster, row,
                                                           object_label(contract, object, side), "")
                                             : NO_INDEX;
    }
    draw_links(contract, side, cluster, nodes);
    if (note->lines.count > 0)
        add_to_side(contract, side, cluster, diagram->objects.count,
                    card_label(picture->arena, note),
                    "shape=note;margin=0.06,0.02;height=0;style=filled;fillcolor=" FILL_AMBER
                    ";color=" FRAME_GREY ";");
    if (picture->nodes.count == nodes_before)
        add_to_side(contract, side, cluster, diagram->objects.count,
                    (Label){LABEL_CENTRED, side == BEFORE           ? "any state"
                                           : diagram->objects.count ? "nothing of it"
                                                                    : "no change"},
                    "fontsize=10;fontcolor=" INK_QUIET ";");
}

static const char *contract_title(Arena *arena, const Model *model, const Operation *operation,
                                  const Case *which)
{
    const char *title = wording_of_actor(
        arena, operation, wording_of_signature(arena, model, operation->name, &operation->params));
    if (operation->by != BY_TEST && operation->latest != TIME_NEVER)
        title = string_format(arena, "%s, within %s", title,
                              describe_duration(arena, operation->latest));
    const bool is_outcome =
        outcome_name(operation, (Index)(which - operation->cases.items)) != NULL;
    return which->name ? string_format(arena, "%s, %s %s", title, is_outcome ? "outcome" : "case",
                                       which->name)
                       : title;
}

static void draw_contract(Picture *picture, const Model *model, const Operation *operation,
                          const Case *which, Mark mark)
{
    Arena *arena = picture->arena;
    const char *title = contract_title(arena, model, operation, which);
    const Card heading = {.heading = wrap_lines(arena, mark_text(arena, mark, title), TITLE_WIDTH),
                          .face = FACE_BOLD,
                          .is_flush_left = true};
    Contract contract = {picture, model, operation, which,
                         diagram_of(arena, model, operation, which)};
    for (Index i = 0; i < contract.diagram.objects.count; i++)
        add_rows_from(&contract, i);
    contract.frame =
        picture_cluster(picture, NO_INDEX, card_label(arena, &heading),
                        string_format(arena, CONTRACT_STYLE "%s", mark_box_style(mark)));
    contract.arrow = picture_node(picture, contract.frame,
                                  ports_label(arena, contract.diagram.objects.count), ARROW_STYLE);
    const Card conditions = conditions_note(&contract), effects = effects_note(&contract);
    draw_side(&contract, BEFORE, &conditions);
    draw_side(&contract, AFTER, &effects);
}

Picture draw_contracts(Arena *arena, const Model *model, Index operation, const Coverage *coverage)
{
    Picture picture = picture_new(arena, model->name);
    picture.style = ROWS_UPWARDS "nodesep=0.2;ranksep=0.22;";
    picture.node_style = "shape=plain;";
    picture.edge_style = "arrowhead=vee;";
    for (size_t i = model->operations.count; i-- > 0;) {
        const Operation *drawn = &model->operations.items[i];
        if (operation == NO_INDEX ? drawn->is_internal : operation != i)
            continue;
        for (size_t k = drawn->cases.count; k-- > 0;)
            draw_contract(&picture, model, drawn, &drawn->cases.items[k], coverage->cases[i][k]);
    }
    if (coverage->suite && operation == NO_INDEX)
        picture_caption(&picture, MARK_LEGEND);
    return picture;
}
