#include "mtcore/hunt/edits.h"

#include <inttypes.h>

#define TYPED_SECTIONS ":types :constants :objects"
#define CONNECTIVES "and or not imply exists forall when"

enum { MUTATION_TRIES = 50 };

static const Sexpr AND_WORD = {.word = "and"}, OR_WORD = {.word = "or"};
static const Sexpr TRUE_FORMULA = {.items = &AND_WORD, .count = 1};
static const Sexpr FALSE_FORMULA = {.items = &OR_WORD, .count = 1};

/* Removes all that cannot do without the name. False if that is the whole. */
static bool remove_name(Arena *arena, Sexpr *sexpr, const char *name)
{
    if (sexpr->word || sexpr_head_is(sexpr, "domain problem :domain"))
        return !sexpr_is_word(sexpr, name);
    const bool has_spare_parts =
        sexpr_head_is(sexpr, "define and or :init :predicates :functions " TYPED_SECTIONS);
    for (size_t i = sexpr->count; i-- > 0;) {
        Sexpr item = sexpr->items[i];
        if (!sexpr_mentions(&item, name))
            continue;
        if (remove_name(arena, &item, name))
            *sexpr = sexpr_replacing(arena, sexpr, i, item);
        else if (has_spare_parts)
            *sexpr = sexpr_without(arena, sexpr, i);
        else if (sexpr_head_is(sexpr, ":action :goal"))
            *sexpr = sexpr_replacing(arena, sexpr, i, TRUE_FORMULA);
        else
            return false;
    }
    return true;
}

static Sexpr without_name(Arena *arena, Sexpr files, const char *name)
{
    remove_name(arena, &files, name);
    return files;
}

static Sexpr without_types(Arena *arena, const Sexpr *sexpr)
{
    if (sexpr->word)
        return *sexpr;
    Sexprs items = {0};
    for (size_t i = 0; i < sexpr->count; i++) {
        const Sexpr *item = &sexpr->items[i];
        if (sexpr_is_word(item, "-") && !sexpr_head_is(sexpr, ":functions"))
            i++;
        else if (!sexpr_head_is(item, ":types"))
            VEC_PUSH(arena, &items, without_types(arena, item));
    }
    return sexpr_list(&items);
}

/* In its declaration and in all its atoms; the first argument is 1. */
static Sexpr without_argument(Arena *arena, const Sexpr *sexpr, const char *predicate,
                              size_t number)
{
    if (sexpr->word)
        return *sexpr;
    const bool is_atom = string_equal(sexpr_head(sexpr), predicate);
    Sexprs items = {0};
    for (size_t i = 0, names = 0; i < sexpr->count; i++) {
        if (is_atom && sexpr_is_typed_name(sexpr, i) && names++ == number) {
            const Sexpr arguments = {.items = sexpr->items + 1, .count = sexpr->count - 1};
            const Sexpr rest = sexpr_without(arena, &arguments, i - 1);
            items.count = 1;
            VEC_APPEND(arena, &items, &rest);
            break;
        }
        const Sexpr item = without_argument(arena, &sexpr->items[i], predicate, number);
        const bool merges_facts = sexpr_head_is(sexpr, ":init") && items.count > 0 &&
                                  sexpr_equal(&item, &VEC_LAST(&items));
        if (!merges_facts)
            VEC_PUSH(arena, &items, item);
    }
    return sexpr_list(&items);
}

static const Sexpr *find_section(const Sexpr *files, const char *head)
{
    static const Sexpr none = {0};
    for (const Sexpr *file = files->items; file < files->items + files->count; file++)
        for (size_t i = 0; i < file->count; i++)
            if (sexpr_head_is(&file->items[i], head))
                return &file->items[i];
    return &none;
}

static void add_names(Arena *arena, const Sexpr *section, StringVec *names)
{
    for (size_t i = 1; i < section->count; i++) {
        const Sexpr *item = &section->items[i];
        if (sexpr_is_typed_name(section, i))
            VEC_PUSH(arena, names, item->word ? item->word : sexpr_head(item));
    }
}

/* It stands before its own dash, and nowhere else. */
static bool is_unused_type(const Sexpr *sexpr, const char *type)
{
    for (size_t i = 0; i < sexpr->count; i++) {
        const Sexpr *item = &sexpr->items[i];
        const bool declares = sexpr_head_is(sexpr, ":types") && sexpr_is_typed_name(sexpr, i);
        if (!declares && (sexpr_is_word(item, type) || !is_unused_type(item, type)))
            return false;
    }
    return true;
}

static void drop_sections(Arena *arena, const Sexpr *parent, size_t place, Sexprs *replacements)
{
    const Sexpr *file = &parent->items[place];
    for (size_t i = 2; sexpr_head_is(file, "define") && i < file->count; i++)
        if (sexpr_head_is(&file->items[i], ":action :derived"))
            VEC_PUSH(arena, replacements, sexpr_without(arena, file, i));
}

static bool is_variable_list(const Sexpr *parent, size_t place)
{
    return place > 0 && sexpr_is_word(&parent->items[place - 1], ":parameters");
}

static void drop_parts(Arena *arena, const Sexpr *parent, size_t place, Sexprs *replacements)
{
    const Sexpr *list = &parent->items[place];
    const bool has_variables = is_variable_list(parent, place);
    if (!has_variables && !sexpr_head_is(list, "and or :init"))
        return;
    for (size_t i = has_variables ? 0 : 1; i < list->count; i++)
        if (sexpr_is_typed_name(list, i))
            VEC_PUSH(arena, replacements, sexpr_without(arena, list, i));
}

static void simplify_formula(Arena *arena, const Sexpr *parent, size_t place, Sexprs *replacements)
{
    const Sexpr *formula = &parent->items[place];
    const bool has_prelude = sexpr_head_is(formula, "exists forall when");
    for (size_t i = has_prelude ? 2 : 1; sexpr_head_is(formula, CONNECTIVES) && i < formula->count;
         i++)
        if (!sexpr_head_is(formula, "and") || formula->count == 2)
            VEC_PUSH(arena, replacements, formula->items[i]);
    const bool is_body = place == 2 && sexpr_head_is(parent, "exists forall");
    if (is_body && !(formula->count == 1 && sexpr_head_is(formula, "and or"))) {
        VEC_PUSH(arena, replacements, TRUE_FORMULA);
        VEC_PUSH(arena, replacements, FALSE_FORMULA);
    }
}

static Sexpr number_word(Arena *arena, int64_t number)
{
    return sexpr_word(string_format(arena, "%" PRId64, number));
}

static bool is_amount(const Sexpr *parent, size_t place)
{
    int64_t number;
    const char *word = parent->items[place].word;
    return place == 2 && (sexpr_head_is(parent, "increase") ||
                          (sexpr_head_is(parent, "=") && word && string_to_integer(word, &number) &&
                           !sexpr_mentions(parent, "total-cost")));
}

static void lower_cost(Arena *arena, const Sexpr *parent, size_t place, Sexprs *replacements)
{
    if (is_amount(parent, place) && !sexpr_is_word(&parent->items[place], "1"))
        VEC_PUSH(arena, replacements, number_word(arena, 1));
}

static void add_without_names(Arena *arena, const Sexpr *files, const char *head, Sexprs *variants)
{
    StringVec names = {0};
    add_names(arena, find_section(files, head), &names);
    for (size_t i = 0; i < names.count; i++)
        if (!string_equal(head, ":types") || is_unused_type(files, names.items[i]))
            VEC_PUSH(arena, variants, without_name(arena, *files, names.items[i]));
}

Sexprs edits_simplifying(Arena *arena, const Sexpr *files)
{
    Sexprs variants = {0};
    sexpr_add_variants(arena, files, drop_sections, &variants);
    static const char *const sections[] = {":functions", ":predicates", ":objects", ":constants",
                                           ":types"};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        add_without_names(arena, files, sections[i], &variants);
    if (find_section(files, ":types")->count > 1)
        VEC_PUSH(arena, &variants, without_types(arena, files));
    sexpr_add_variants(arena, files, drop_parts, &variants);
    sexpr_add_variants(arena, files, simplify_formula, &variants);
    const Sexpr *predicates = find_section(files, ":predicates");
    for (size_t p = 1; p < predicates->count; p++)
        for (size_t i = 1, number = 1; i < predicates->items[p].count; i++)
            if (sexpr_is_typed_name(&predicates->items[p], i))
                VEC_PUSH(
                    arena, &variants,
                    without_argument(arena, files, sexpr_head(&predicates->items[p]), number++));
    sexpr_add_variants(arena, files, lower_cost, &variants);
    return variants;
}

static void add_wrapped(Arena *arena, const Sexpr *formula, Sexprs *replacements)
{
    static const char *const frames[][2] = {
        {"(not ", ")"},         {"(not (not ", "))"},     {"(or ", " (or))"},
        {"(imply (and) ", ")"}, {"(forall (?any) ", ")"}, {"(exists (?any) ", ")"},
        {"(when (and) ", ")"},
    };
    const char *text = sexpr_string(arena, formula);
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        VEC_PUSH(
            arena, replacements,
            sexpr_parse(arena, string_format(arena, "%s%s%s", frames[i][0], text, frames[i][1])));
}

static Sexprs mutations_of(Arena *arena, const Sexpr *parent, size_t place, Random *random)
{
    const Sexpr *sexpr = &parent->items[place];
    Sexprs replacements = {0};
    drop_parts(arena, parent, place, &replacements);
    simplify_formula(arena, parent, place, &replacements);
    if (is_amount(parent, place))
        VEC_PUSH(arena, &replacements, number_word(arena, random_below(random, 20)));
    if (sexpr_head_is(sexpr, "and or :init") && sexpr->count > 1)
        VEC_PUSH(arena, &replacements,
                 sexpr_appending(arena, sexpr,
                                 sexpr->items[1 + random_below(random, sexpr->count - 1)]));
    if (sexpr_head_is(sexpr, "and") && sexpr->count > 1)
        VEC_PUSH(arena, &replacements, sexpr_replacing(arena, sexpr, 0, OR_WORD));
    if (sexpr_head_is(parent, "and or") && place > 0)
        add_wrapped(arena, sexpr, &replacements);
    return replacements;
}

/* Walks down at random, and changes where it stops. False if nothing can be changed there. */
static bool mutate_within(Arena *arena, Sexpr *list, Random *random)
{
    const size_t place = random_below(random, list->count);
    Sexpr item = list->items[place];
    if (item.count == 0 || random_chance(random, 35)) {
        const Sexprs replacements = mutations_of(arena, list, place, random);
        if (replacements.count == 0)
            return false;
        item = replacements.items[random_below(random, replacements.count)];
    } else if (!mutate_within(arena, &item, random)) {
        return false;
    }
    *list = sexpr_replacing(arena, list, place, item);
    return true;
}

Sexpr edit_mutating(Arena *arena, const Sexpr *files, Random *random)
{
    Sexpr mutant = *files;
    for (size_t tries = 0; tries < MUTATION_TRIES; tries++)
        if (mutate_within(arena, &mutant, random))
            break;
    return mutant;
}
