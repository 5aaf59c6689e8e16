/* Domains are the sets of a union-find structure; the smaller of two is merged into the larger. */
#include "frontend/import/domain.h"

#include "base/sort.h"
#include "base/utf8.h"
#include "frontend/language/lexer.h"

static const char some_text[] = "some text";

typedef VEC(int64_t) Integers;

/* How far steps in one direction lead. */
typedef struct {
    int64_t largest, total;
    bool varies;
} Steps;

struct DomainNode {
    Index parent;
    size_t weight;
    unsigned traits;
    Integers constants;
    Integers samples; /* once it is closed */
    StringVec symbols;
    Steps up, down;
    int64_t factor;
    const char *type_name; /* once it has been given one */
};

static int64_t capped(int64_t growth)
{
    return MIN(growth, DOMAIN_MOST_GROWTH);
}

ImportDomains domains_new(Arena *arena)
{
    return (ImportDomains){.arena = arena, .types = doc_map(arena)};
}

static DomainNode *find(ImportDomains *domains, Index domain)
{
    if (!domains || domain == NO_INDEX)
        return NULL;
    while (domains->nodes.items[domain].parent != domain)
        domain = domains->nodes.items[domain].parent;
    return &domains->nodes.items[domain];
}

Index domain_new(ImportDomains *domains)
{
    if (!domains)
        return NO_INDEX;
    const Index domain = (Index)domains->nodes.count;
    VEC_PUSH(domains->arena, &domains->nodes,
             (DomainNode){.parent = domain, .weight = 1, .factor = 1});
    return domain;
}

Index domain_of_integer(ImportDomains *domains, int64_t constant)
{
    const Index domain = domain_new(domains);
    if (domains)
        VEC_PUSH(domains->arena, &domains->nodes.items[domain].constants, constant);
    return domain;
}

Index domain_of_symbol(ImportDomains *domains, const char *symbol)
{
    const Index domain = domain_new(domains);
    if (domains)
        VEC_PUSH(domains->arena, &domains->nodes.items[domain].symbols, symbol);
    return domain;
}

Index domain_of_enumeration(ImportDomains *domains, const StringVec *literals)
{
    Index domain = domain_new(domains);
    for (size_t i = 0; i < literals->count; i++)
        domain = domain_join(domains, domain, domain_of_symbol(domains, literals->items[i]));
    if (literals->count > 0)
        domain_mark(domains, domain, DOMAIN_CLOSED);
    return domain;
}

static Steps both_steps(Steps a, Steps b)
{
    return (Steps){MAX(a.largest, b.largest), capped(a.total + b.total), a.varies || b.varies};
}

Index domain_join(ImportDomains *domains, Index a, Index b)
{
    DomainNode *first = find(domains, a);
    DomainNode *second = find(domains, b);
    if (!first || !second || first == second)
        return first ? a : b;
    DomainNode *kept = first->weight >= second->weight ? first : second;
    DomainNode *merged = kept == first ? second : first;
    merged->parent = kept->parent;
    kept->weight += merged->weight;
    kept->traits |= merged->traits;
    kept->up = both_steps(kept->up, merged->up);
    kept->down = both_steps(kept->down, merged->down);
    kept->factor = capped(kept->factor * merged->factor);
    VEC_APPEND(domains->arena, &kept->constants, &merged->constants);
    VEC_APPEND(domains->arena, &kept->symbols, &merged->symbols);
    return kept->parent;
}

void domain_mark(ImportDomains *domains, Index domain, DomainTrait trait)
{
    DomainNode *node = find(domains, domain);
    if (node)
        node->traits |= trait;
}

static Steps one_step(int64_t step)
{
    return (Steps){MAX(step, 1), MAX(step, 1), step == 0};
}

void domain_rise(ImportDomains *domains, Index domain, int64_t step)
{
    DomainNode *node = find(domains, domain);
    if (node)
        node->up = both_steps(node->up, one_step(step));
}

void domain_fall(ImportDomains *domains, Index domain, int64_t step)
{
    DomainNode *node = find(domains, domain);
    if (node)
        node->down = both_steps(node->down, one_step(step));
}

void domain_multiply(ImportDomains *domains, Index domain, int64_t factor)
{
    DomainNode *node = find(domains, domain);
    if (node)
        node->factor = capped(node->factor * (factor == 0 ? DOMAIN_LEAST_REACH : factor));
}

/* An argument needs a value that nothing is compared with, and two in all to tell apart. */
static void complete_symbols(ImportDomains *domains, DomainNode *node)
{
    Interner distinct = {0};
    for (size_t i = 0; i < node->symbols.count; i++)
        intern_string(domains->arena, &distinct, node->symbols.items[i]);
    if ((node->traits & DOMAIN_ARGUMENT) && !(node->traits & DOMAIN_CLOSED)) {
        do
            intern_fresh_name(domains->arena, &distinct, some_text, " ");
        while (distinct.keys.count < 2);
    }
    node->symbols.count = 0;
    for (Index i = 0; i < distinct.keys.count; i++) {
        VEC_PUSH(domains->arena, &node->symbols, intern_string_at(&distinct, i));
        intern_string(domains->arena, &domains->names, intern_string_at(&distinct, i));
    }
}

static void sort_distinct(Arena *arena, Integers *integers)
{
    VEC_SORT(arena, integers, sort_compare_int64, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < integers->count; i++)
        if (kept == 0 || integers->items[i] != integers->items[kept - 1])
            integers->items[kept++] = integers->items[i];
    integers->count = kept;
}

/* 1, 2, 5, 10, 20, ...: the largest that does not exceed the limit. */
static int64_t round_number(int64_t limit)
{
    int64_t power = 1;
    while (power * 10 <= limit)
        power *= 10;
    return power * (power * 5 <= limit ? 5 : power * 2 <= limit ? 2 : 1);
}

/* Amounts that are added to data are few and round. Otherwise every value of the range could occur,
 * in each object. */
static void choose_amounts(Arena *arena, DomainNode *node)
{
    const int64_t highest = VEC_LAST(&node->constants);
    const int64_t unit = round_number(highest / 4);
    VEC_PUSH(arena, &node->samples, 0);
    VEC_PUSH(arena, &node->samples, unit);
    VEC_PUSH(arena, &node->samples, (highest / unit + 1) * unit);
}

/* Turns the constants into the values that are worth trying. */
static void complete_constants(Arena *arena, DomainNode *node)
{
    Integers *values = &node->constants;
    const size_t count = values->count;
    const bool is_argument = node->traits & DOMAIN_ARGUMENT;
    int64_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t constant = values->items[i];
        highest = MAX(highest, constant);
        if (is_argument && (node->traits & DOMAIN_ORDERED)) {
            VEC_PUSH(arena, values, constant - 1);
            VEC_PUSH(arena, values, constant + 1);
        }
    }
    VEC_PUSH(arena, values, 0);
    if (is_argument)
        VEC_PUSH(arena, values, highest + 1);
    if (is_argument && (node->up.varies || node->down.varies)) {
        VEC_PUSH(arena, values, 1);
        VEC_PUSH(arena, values, 2);
    }
    sort_distinct(arena, values);
    if ((node->traits & DOMAIN_MEASURED) && (node->up.varies || node->down.varies))
        choose_amounts(arena, node);
    else
        node->samples = *values;
}

void domains_close(ImportDomains *domains)
{
    for (Index i = 0; i < domains->nodes.count; i++) {
        DomainNode *node = &domains->nodes.items[i];
        if (node->parent != i)
            continue;
        for (size_t k = 0;
             (node->traits & (DOMAIN_INSPECTED | DOMAIN_COMPUTED)) && k < node->symbols.count; k++)
            VEC_PUSH(domains->arena, &node->constants,
                     (int64_t)utf8_length(node->symbols.items[k]));
        complete_constants(domains->arena, node);
        complete_symbols(domains, node);
    }
}

/* How far from 0 the values may go on one side, where the constants reach `extent`. There is room
 * for one step past them, and for taking every step once. */
static int64_t reach(int64_t extent, Steps steps, int64_t factor, int64_t largest_argument)
{
    if (steps.largest > 0) {
        const int64_t step = MAX(steps.largest, steps.varies ? largest_argument : 0);
        extent = MAX(MAX(extent + step, steps.total), DOMAIN_LEAST_REACH);
    }
    return MAX(extent, capped(extent * factor));
}

static Doc *range_type(Arena *arena, const DomainNode *node, const Quantity *quantity,
                       Diagnostics *diag)
{
    const int64_t highest = VEC_LAST(&node->constants);
    const int64_t lo = -reach(-node->constants.items[0], node->down, node->factor, 0);
    const int64_t hi = reach(MAX(highest, 1), node->up, node->factor, highest);
    const char *range = string_format(arena, "%lld..%lld", (long long)lo, (long long)hi);
    diag_note(diag, quantity->position, "'%s' has no bounds; it is given %s", quantity->name,
              range);
    diag_hint(diag, "change them with --range %s=LO..HI", quantity->name);
    return doc_string(arena, range);
}

/* If there are too many, they are thinned out evenly. */
static Doc *sampled_type(Arena *arena, const DomainNode *node, const Quantity *quantity,
                         Diagnostics *diag)
{
    const Integers *values = &node->samples;
    const size_t count = MIN(values->count, DOMAIN_MOST_SAMPLES);
    Doc *type = doc_map(arena);
    doc_put_string(type, "range",
                   string_format(arena, "%lld..%lld", (long long)values->items[0],
                                 (long long)VEC_LAST(values)));
    Doc *samples = doc_put_list(type, "samples");
    Text listed = text_new(arena);
    for (size_t i = 0; i < count; i++) {
        const int64_t sample = values->items[count > 1 ? i * (values->count - 1) / (count - 1) : 0];
        doc_push(samples, doc_integer(arena, sample));
        text_format(&listed, "%s%lld", i > 0 ? ", " : "", (long long)sample);
    }
    diag_note(diag, quantity->position, "'%s' has no bounds; it is tried with %s", quantity->name,
              text_string(&listed));
    return type;
}

/* A plain list would take these for numbers, truths or null. */
static Doc *list_of_texts(const ImportDomains *domains, const StringVec *symbols)
{
    Doc *list = doc_strings(domains->arena, symbols);
    for (size_t i = 0; !domains->takes_numerals && i < symbols->count; i++) {
        int64_t number = 0;
        if (integer_from_text(symbols->items[i], &number) ||
            word_is_any(symbols->items[i], "true false null")) {
            Doc *type = doc_map(domains->arena);
            doc_put(type, "string", list);
            return type;
        }
    }
    return list;
}

static bool is_any_text(const DomainNode *node)
{
    const bool is_chosen = (node->traits & DOMAIN_ARGUMENT) && !(node->traits & DOMAIN_CLOSED);
    return (node->traits & DOMAIN_COMPUTED) || (is_chosen && (node->traits & DOMAIN_INSPECTED));
}

static Doc *text_type(Arena *arena, const DomainNode *node, const Quantity *quantity,
                      Diagnostics *diag)
{
    const int64_t longest = MAX(VEC_LAST(&node->constants), 1);
    const int64_t most = MAX(reach(longest, node->up, 1, longest), DOMAIN_LEAST_REACH);
    Doc *type = doc_at(doc_map(arena), quantity->position);
    doc_put_string(type, "type", "string");
    doc_put_integer(type, "max", most);
    diag_note(diag, quantity->position, "'%s' is text; it is given at most %lld characters",
              quantity->name, (long long)most);
    diag_hint(diag, "change that with --max %s=N", quantity->name);
    if (!(node->traits & DOMAIN_NULLABLE) || quantity->is_argument)
        return type;
    Doc *optional = doc_map(arena);
    doc_put(optional, "optional", type);
    return optional;
}

static Doc *listed_type(ImportDomains *domains, DomainNode *node, const Quantity *quantity,
                        Diagnostics *diag)
{
    Arena *arena = domains->arena;
    if (is_any_text(node))
        return text_type(arena, node, quantity, diag);
    if (node->symbols.count == 0)
        VEC_PUSH(arena, &node->symbols, some_text);
    if (!node->type_name) {
        const char *wanted =
            quantity->type_name
                ? quantity->type_name
                : string_format(arena, "%s_values", string_slug(arena, quantity->name, '_'));
        node->type_name = intern_fresh_name(arena, &domains->names, wanted, "_");
        doc_put(domains->types, node->type_name,
                doc_at(list_of_texts(domains, &node->symbols), quantity->position));
        if (!(node->traits & DOMAIN_CLOSED))
            diag_note(diag, quantity->position, "'%s' is text; it is limited to '%s'",
                      quantity->name, string_join(arena, &node->symbols, "', '"));
    }
    const bool is_optional = (node->traits & DOMAIN_NULLABLE) && !quantity->is_argument;
    return doc_string(
        arena, string_format(arena, "%s%s", is_optional ? "optional " : "", node->type_name));
}

static bool is_calculated(const DomainNode *node)
{
    const bool has_steps = node->up.largest > 0 || node->down.largest > 0;
    return node->factor > 1 || node->up.varies || node->down.varies ||
           (node->traits & DOMAIN_DIVIDED) || (has_steps && (node->traits & DOMAIN_ARGUMENT));
}

Doc *domain_type(ImportDomains *domains, const Quantity *quantity, Diagnostics *diag)
{
    Arena *arena = domains->arena;
    DomainNode *node = find(domains, quantity->domain);
    Doc *type = !node || quantity->sort == SORT_BOOL ? doc_string(arena, "bool")
                : quantity->sort == SORT_SYMBOL      ? listed_type(domains, node, quantity, diag)
                : quantity->is_argument              ? sampled_type(arena, node, quantity, diag)
                                                     : range_type(arena, node, quantity, diag);
    if (quantity->is_optional && quantity->sort != SORT_SYMBOL)
        type = doc_string(arena, string_format(arena, "optional %s", type->string));
    if (node && quantity->sort == SORT_INTEGER) {
        (quantity->is_argument ? doc_get(type, "range") : type)->is_guessed = true;
        domains->are_calculated |= is_calculated(node);
    }
    return doc_at(type, quantity->position);
}

Doc *domain_sequence_type(ImportDomains *domains, const Quantity *item, Index length,
                          Diagnostics *diag)
{
    const DomainNode *node = find(domains, length);
    const int64_t most = reach(MAX(VEC_LAST(&node->constants), 1), node->up, 1, 0);
    Doc *type = doc_at(doc_map(domains->arena), item->position);
    doc_put(type, "seq", domain_type(domains, item, diag));
    doc_put_integer(type, "max", most);
    if (node->up.largest > 0)
        diag_note(diag, item->position, "'%s' may have any length; it is given at most %lld",
                  item->name, (long long)most);
    return type;
}
