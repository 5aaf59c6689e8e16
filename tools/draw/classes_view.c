/* The class diagram. The model itself is drawn like a class too, with its variables and operations,
 * so that an abstract data type has a picture as well. */
#include "tools/draw/views.h"

#include "frontend/semantics/bounds.h"
#include "tools/draw/card.h"
#include "tools/draw/wording.h"

/* UML marks what is private with a minus. */
static const char *member_line(Arena *arena, const Model *model, const char *name, const Type *type,
                               bool hidden)
{
    return string_format(arena, "%s%s: %s", hidden ? "− " : "", name,
                         type_string(arena, model, type));
}

static Label class_label(Arena *arena, const Model *model, Index index, Mark mark)
{
    const Class *class = &model->classes.items[index];
    Card card = {.remark =
                     string_format(arena, "%s%sat most %zu", class->is_abstract ? "abstract, " : "",
                                   class->hidden ? "hidden, " : "", class->max),
                 .heading = mark_text(arena, mark, class->name),
                 .face = class->is_abstract ? FACE_ITALIC : FACE_BOLD,
                 .fill = FILL_BLUE,
                 .border = mark == MARK_UNCOVERED ? BORDER_DASHED : BORDER_SOLID};
    for (size_t i = 0; i < class->fields.count; i++) {
        const Field *field = &model->fields.items[class->fields.items[i]];
        if (field->owner == index && !field_is_link(field))
            card_add(arena, &card,
                     member_line(arena, model, field->name, field->type, field->hidden));
    }
    return card_label(arena, &card);
}

static bool extends_directly(const Model *model, Index class, Index ancestor)
{
    const IndexVec *ancestors = &model->classes.items[class].ancestors;
    for (size_t i = 0; i < ancestors->count; i++) {
        const Index between = ancestors->items[i];
        if (between != class && between != ancestor && class_is_a(model, between, ancestor))
            return false;
    }
    return class != ancestor;
}

/* A class's node has the class's index. */
static void draw_relations(Picture *picture, const Model *model)
{
    for (Index i = 0; i < model->classes.count; i++) {
        const IndexVec *ancestors = &model->classes.items[i].ancestors;
        for (size_t k = 0; k < ancestors->count; k++)
            if (extends_directly(model, i, ancestors->items[k]))
                picture_edge(picture, ancestors->items[k], i, NO_LABEL,
                             "dir=back;arrowtail=empty;arrowsize=1.4;weight=4;");
    }
    for (size_t i = 0; i < model->fields.count; i++) {
        const Field *field = &model->fields.items[i];
        if (!field_is_link(field))
            continue;
        const char *text =
            string_format(picture->arena, "%s%s\n%s", field->hidden ? "− " : "", field->name,
                          field_is_ordered(field) ? "0..* {ordered}"
                          : field_is_many(field)  ? "0..*"
                                                  : "0..1");
        picture_edge(picture, field->owner, field->type->class, (Label){LABEL_EDGE, text},
                     "arrowhead=vee;");
    }
}

static Card model_card(Arena *arena, const Model *model)
{
    Card card = {"«model»", model->name, FACE_BOLD, .fill = FILL_SHADE, .border = BORDER_SOLID};
    for (size_t i = 0; i < model->variables.count; i++) {
        const Variable *variable = &model->variables.items[i];
        const char *name = wording_of_signature(arena, model, variable->name, &variable->params);
        card_add(arena, &card, member_line(arena, model, name, variable->type, variable->hidden));
    }
    for (size_t i = 0, shown = 0; i < model->operations.count; i++) {
        const Operation *operation = &model->operations.items[i];
        if (operation->is_internal)
            continue;
        const char *text = wording_of_signature(arena, model, operation->name, &operation->params);
        VEC_PUSH(
            arena, &card.lines,
            (CardLine){wording_of_actor(arena, operation, text), .starts_section = shown++ == 0});
    }
    return card;
}

static Card types_card(Arena *arena, const Model *model)
{
    Card card = {NULL, "types", FACE_BOLD, .fill = FILL_SHADE, .border = BORDER_SOLID};
    for (size_t i = 0; i < model->types.count; i++) {
        const Type *type = model->types.items[i];
        card_add(arena, &card,
                 string_format(arena, "%s = %s", type->name, describe_extent(arena, model, type)));
    }
    return card;
}

Picture draw_classes(Arena *arena, const Model *model, const Coverage *coverage)
{
    Picture picture = picture_new(arena, model->name);
    picture.style = "nodesep=0.5;ranksep=0.35;";
    picture.node_style = "shape=plain;";
    for (Index i = 0; i < model->classes.count; i++)
        picture_node(&picture, NO_INDEX, class_label(arena, model, i, coverage->classes[i]), "");
    draw_relations(&picture, model);
    const Card own = model_card(arena, model), types = types_card(arena, model);
    const Index first = picture_node(&picture, NO_INDEX, card_label(arena, &own), "");
    if (types.lines.count > 0)
        picture_edge(&picture, first,
                     picture_node(&picture, NO_INDEX, card_label(arena, &types), ""), NO_LABEL,
                     "style=invis;");
    if (coverage->suite && model->classes.count > 0)
        picture_caption(&picture, "✓ solid: a test has such an object      ? dashed: none has");
    return picture;
}
