#include "mtcore/hunt/sexpr_edit.h"

#include <assert.h>
#include <string.h>

Sexpr sexpr_parse(Arena *arena, const char *text)
{
    Diagnostics diag = diag_new(arena);
    const Sexpr *list = sexpr_read(arena, source_from_string(arena, "text", text), &diag);
    assert(list);
    return *list;
}

static void print(Text *out, const Sexpr *sexpr)
{
    text_add(out, sexpr->word ? sexpr->word : "(");
    for (size_t i = 0; i < sexpr->count; i++) {
        text_add(out, i > 0 ? " " : "");
        print(out, &sexpr->items[i]);
    }
    text_add(out, sexpr->word ? "" : ")");
}

const char *sexpr_string(Arena *arena, const Sexpr *sexpr)
{
    Text text = text_new(arena);
    print(&text, sexpr);
    return text_string(&text);
}

bool sexpr_head_is(const Sexpr *sexpr, const char *heads)
{
    const char *head = sexpr_head(sexpr);
    while (*heads) {
        const size_t length = strcspn(heads, " ");
        if (strncmp(heads, head, length) == 0 && !head[length])
            return true;
        heads += length + (heads[length] == ' ');
    }
    return false;
}

bool sexpr_equal(const Sexpr *a, const Sexpr *b)
{
    if (a->word || b->word)
        return b->word && sexpr_is_word(a, b->word);
    bool is_equal = a->count == b->count;
    for (size_t i = 0; i < a->count && is_equal; i++)
        is_equal = sexpr_equal(&a->items[i], &b->items[i]);
    return is_equal;
}

bool sexpr_mentions(const Sexpr *sexpr, const char *word)
{
    for (size_t i = 0; i < sexpr->count; i++)
        if (sexpr_mentions(&sexpr->items[i], word))
            return true;
    return sexpr_is_word(sexpr, word);
}

const Sexpr *sexpr_field(const Sexpr *action, const char *keyword)
{
    for (size_t i = 2; i + 1 < action->count; i += 2)
        if (sexpr_is_word(&action->items[i], keyword))
            return &action->items[i + 1];
    return NULL;
}

Sexpr sexpr_replacing(Arena *arena, const Sexpr *list, size_t place, Sexpr item)
{
    Sexpr *items = ARENA_COPY(arena, Sexpr, list->items, list->count);
    items[place] = item;
    return (Sexpr){.items = items, .count = list->count};
}

Sexpr sexpr_appending(Arena *arena, const Sexpr *list, Sexpr item)
{
    Sexprs items = {0};
    VEC_APPEND(arena, &items, list);
    VEC_PUSH(arena, &items, item);
    return sexpr_list(&items);
}

bool sexpr_is_typed_name(const Sexpr *list, size_t place)
{
    const Sexpr *item = &list->items[place];
    return !sexpr_is_word(item, "-") && !(place > 0 && sexpr_is_word(item - 1, "-")) &&
           !(item->word && *item->word == ':');
}

Sexpr sexpr_without(Arena *arena, const Sexpr *list, size_t place)
{
    const bool is_last_of_its_type = place + 2 < list->count &&
                                     sexpr_is_word(&list->items[place + 1], "-") &&
                                     (place == 0 || !sexpr_is_typed_name(list, place - 1));
    const size_t end = place + (is_last_of_its_type ? 3 : 1);
    Sexprs items = {0};
    for (size_t i = 0; i < list->count; i++)
        if (i < place || i >= end)
            VEC_PUSH(arena, &items, list->items[i]);
    return sexpr_list(&items);
}

void sexpr_add_variants(Arena *arena, const Sexpr *list, SexprEdit *edit, Sexprs *variants)
{
    for (size_t place = 0; place < list->count; place++) {
        Sexprs replacements = {0};
        edit(arena, list, place, &replacements);
        sexpr_add_variants(arena, &list->items[place], edit, &replacements);
        for (size_t i = 0; i < replacements.count; i++)
            VEC_PUSH(arena, variants, sexpr_replacing(arena, list, place, replacements.items[i]));
    }
}
