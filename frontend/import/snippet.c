#include "frontend/import/snippet.h"

#include "base/utf8.h"
#include "frontend/language/lexer.h"

bool snippet_is_empty(const Snippet *snippet)
{
    const char *at = utf8_after_blanks(snippet->text ? snippet->text : "");
    while (*at == ';')
        at = utf8_after_blanks(at + 1);
    return *at == '\0';
}

SnippetSort sort_of_primitive(Arena *arena, const char *type_name)
{
    static const struct {
        const char *names;
        SnippetSort sort;
    } primitives[] = {
        {"bool boolean eboolean ebooleanobject", SORT_BOOL},
        {"int integer long short byte unsigned natural unlimitednatural biginteger uint int8 int16 "
         "int32 int64 uint8 uint16 uint32 uint64 eint elong eshort ebyte eintegerobject "
         "elongobject ebiginteger",
         SORT_INTEGER},
        {"string str char character text estring echar", SORT_SYMBOL},
    };
    const char *name = string_lower(arena, type_name);
    /* Tools wrap the name into an id: EAJava_int, int_id, uint8_t. */
    const StringVec words = string_split(arena, name, '_');
    if (words.count == 2 && string_starts_with(name, "ea"))
        name = words.items[1];
    else if (words.count == 2 && word_is_any(words.items[1], "t id"))
        name = words.items[0];
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (word_is_any(name, primitives[i].names))
            return primitives[i].sort;
    return SORT_OTHER;
}

bool primitive_is_real(Arena *arena, const char *type_name)
{
    return word_is_any(string_lower(arena, type_name),
                       "real float double decimal bigdecimal efloat edouble efloatobject "
                       "edoubleobject ebigdecimal");
}
