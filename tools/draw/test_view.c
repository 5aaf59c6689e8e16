/* A test as a film strip: a frame for each state, headed by the call that led to it, with what that
 * call changed in bold. The strip is cut into rows. */
#include "tools/draw/views.h"

#include "frontend/semantics/describe.h"
#include "tools/draw/card.h"
#include "tools/draw/wording.h"

enum { FRAMES_IN_A_ROW = 3, HEADING_WIDTH = 44 };

static Interner line_set(Arena *arena, const StringVec *lines)
{
    Interner set = {0};
    for (size_t i = 0; i < lines->count; i++)
        intern_string(arena, &set, lines->items[i]);
    return set;
}

static void add_state(Arena *arena, const Model *model, Card *frame, State before, State after)
{
    const StringVec old_lines = describe_state(arena, model, before, HIDDEN_INCLUDED);
    const StringVec lines = describe_state(arena, model, after, HIDDEN_INCLUDED);
    const Interner old = line_set(arena, &old_lines);
    for (size_t i = 0; i < lines.count; i++) {
        const bool is_new = intern_find_string(&old, lines.items[i]) == NO_INDEX;
        VEC_PUSH(arena, &frame->lines,
                 (CardLine){lines.items[i], is_new ? INK_GREEN : NULL,
                            is_new ? FACE_BOLD : FACE_PLAIN, .starts_section = i == 0});
    }
    if (lines.count == 0)
        VEC_PUSH(arena, &frame->lines, (CardLine){"(empty)", INK_QUIET, .starts_section = true});
}

static Card step_frame(Arena *arena, const Model *model, const Test *test, size_t at)
{
    const Step *step = &test->steps.items[at];
    const bool is_last = at + 1 == test->steps.count;
    Card frame = {
        string_format(arena, "step %zu%s", at + 1, is_last ? ": the call under test" : ""),
        wrap_lines(arena,
                   wording_of_actor(arena, &model->operations.items[step->call.operation],
                                    describe_call(arena, model, &step->call)),
                   HEADING_WIDTH),
        is_last ? FACE_BOLD : FACE_PLAIN, .fill = is_last ? FILL_AMBER : FILL_BLUE,
        .border = is_last ? BORDER_THICK : BORDER_SOLID};
    const char *outcome = describe_outcome(arena, model, &step->outcome);
    if (outcome[0])
        VEC_PUSH(arena, &frame.lines,
                 (CardLine){outcome, step->outcome.refused ? INK_RED : INK_BLUE, FACE_ITALIC});
    add_state(arena, model, &frame, test_state_before(test, at), step->outcome.state);
    for (size_t i = 0; i < step->outcome.deleted.count; i++)
        VEC_PUSH(arena, &frame.lines,
                 (CardLine){object_name(arena, model, step->outcome.deleted.items[i]), INK_RED,
                            FACE_STRUCK});
    return frame;
}

static Card start_frame(Arena *arena, const Model *model, const Test *test)
{
    Card frame = {.heading = test->is_artificial ? "state that is set" : "initial state",
                  .fill = FILL_SHADE,
                  .border = BORDER_SOLID};
    add_state(arena, model, &frame, test->start, test->start);
    return frame;
}

static void draw_row(Picture *picture, const Model *model, const Test *test, size_t first)
{
    Arena *arena = picture->arena;
    const Label more = {LABEL_CENTRED, " … "};
    const size_t first_node = picture->nodes.count, end = first + FRAMES_IN_A_ROW;
    if (first > 0)
        picture_node(picture, NO_INDEX, more, "");
    for (size_t i = first; i < end && i <= test->steps.count; i++) {
        const Card frame =
            i == 0 ? start_frame(arena, model, test) : step_frame(arena, model, test, i - 1);
        picture_node(picture, NO_INDEX, card_label(arena, &frame), "");
    }
    if (end <= test->steps.count)
        picture_node(picture, NO_INDEX, more, "");
    for (Index node = (Index)first_node + 1; node < picture->nodes.count; node++)
        picture_edge(picture, node - 1, node, NO_LABEL, "");
}

Picture draw_test(Arena *arena, const Model *model, const Test *test)
{
    Picture picture = picture_new(arena, test->name);
    picture.style = ROWS_UPWARDS "ranksep=0.4;";
    picture.node_style = "shape=plain;";
    picture.edge_style = "penwidth=2;color=" INK_BLUE ";";
    for (size_t row = test->steps.count / FRAMES_IN_A_ROW + 1; row-- > 0;)
        draw_row(&picture, model, test, row * FRAMES_IN_A_ROW);
    picture_caption(&picture, test->name);
    return picture;
}
