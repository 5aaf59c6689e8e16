/* Operators on text, which is a collection of code points. What needs Unicode's tables is exact for
 * ASCII, and beyond that an approximation: any result at all. */
#include "base/unicode.h"
#include "frontend/export/smt/domain.h"
#include "frontend/export/smt/operators.h"
#include "frontend/export/smt/order.h"
#include "frontend/export/smt/regex.h"

enum { LAST_ASCII = 0x7F, LAST_SPACE = 0x3000, LONGEST_CASE_MAPPING = 3, MOST_DIGITS = 19 };

static Term code_of(TermPool *pool, const Entry *character)
{
    return symbolic_as_number(pool, character->item).value;
}

static Term is_code(TermPool *pool, const Entry *character, char code)
{
    return smt_equal(pool, code_of(pool, character), smt_number(pool, code));
}

const Symbolic *encode_character(const Operands *call)
{
    Collection text = collection_new(VALUE_SYMBOL);
    collection_add(call->pool, &text, (Entry){TERM_TRUE, encode_item(call)});
    return symbolic_collection(call->pool, &text);
}

static Term stands_at(TermPool *pool, const Collection *part, const Collection *whole, size_t place)
{
    Term stands = TERM_TRUE;
    for (size_t i = 0; i < part->entries.count && stands != TERM_FALSE; i++) {
        const Entry *own = &part->entries.items[i];
        const Entry *other =
            place + i < whole->entries.count ? &whole->entries.items[place + i] : NULL;
        const Term is_there =
            other ? smt_and(pool, other->present, symbolic_equal(pool, own->item, other->item))
                  : TERM_FALSE;
        stands = smt_and(pool, stands, smt_implies(pool, own->present, is_there));
    }
    return stands;
}

static Term ends_at(TermPool *pool, const Collection *part, const Collection *whole, size_t place)
{
    const size_t left = whole->entries.count - place;
    const Collection rest = {TERM_TRUE, VALUE_SYMBOL, {whole->entries.items + place, left}, left};
    return collection_equal(pool, part, &rest);
}

const Symbolic *encode_search(const Operands *call)
{
    TermPool *pool = call->pool;
    const bool part_is_first = call->op == OP_SUBSTRING;
    const Collection whole = compact_operand(call, part_is_first),
                     part = compact_operand(call, !part_is_first);
    const size_t last = call->op == OP_STARTS_WITH ? 0 : whole.entries.count;
    Term is_found = TERM_FALSE;
    for (size_t place = 0; place <= last; place++)
        is_found =
            smt_or(pool, is_found,
                   (call->op == OP_ENDS_WITH ? ends_at : stands_at)(pool, &part, &whole, place));
    return symbolic_truth(pool, is_found);
}

const Symbolic *encode_text_order(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection a = collection_operand(call, 0), b = collection_operand(call, 1);
    const Symbolic *x = symbolic_collection(pool, &a), *y = symbolic_collection(pool, &b);
    return symbolic_truth(pool, call->op == OP_BEFORE ? symbolic_before(pool, x, y)
                                                      : smt_not(pool, symbolic_before(pool, y, x)));
}

const Symbolic *encode_case(const Operands *call)
{
    TermPool *pool = call->pool;
    const Wide first = call->op == OP_LOWER ? 'A' : 'a',
               shift = call->op == OP_LOWER ? 'a' - 'A' : 'A' - 'a';
    Collection text = compact_operand(call, 0);
    VEC_DETACH(pool->arena, &text.entries);
    Term is_beyond_ascii = TERM_FALSE;
    for (size_t i = 0; i < text.entries.count; i++) {
        Entry *entry = &text.entries.items[i];
        const Term code = code_of(pool, entry);
        const Term is_ascii = smt_at_most(pool, code, smt_number(pool, LAST_ASCII));
        is_beyond_ascii =
            smt_or(pool, is_beyond_ascii, smt_and_not(pool, entry->present, is_ascii));
        const Term changed =
            smt_narrow(pool, smt_add(pool, code, smt_number(pool, shift)), 'A', 'z');
        entry->item = symbolic_number(
            pool, smt_if(pool, smt_within(pool, code, first, first + 'z' - 'a'), changed, code));
    }
    const Symbolic *exact = symbolic_collection(pool, &text);
    if (is_beyond_ascii == TERM_FALSE)
        return exact;
    encoder_approximate(call->encoder, is_beyond_ascii);
    const Collection any = any_text(call->encoder, LONGEST_CASE_MAPPING * text.entries.count);
    return symbolic_if(pool, is_beyond_ascii, symbolic_collection(pool, &any), exact);
}

static IndexVec runs_of_spaces(Arena *arena)
{
    IndexVec ends = {0};
    for (Index code = 1; code <= LAST_SPACE + 1; code++)
        if (unicode_is_space(code) != (ends.count % 2 == 1))
            VEC_PUSH(arena, &ends, code - ends.count % 2);
    return ends;
}

const Symbolic *encode_strip(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection text = collection_operand(call, 0);
    const IndexVec spaces = runs_of_spaces(pool->arena);
    const size_t count = text.entries.count;
    Term *has_ink = ARENA_ARRAY(pool->arena, Term, count);
    Term *has_ink_ahead = ARENA_ARRAY(pool->arena, Term, count + 1);
    for (size_t i = count; i-- > 0;) {
        const Term code = code_of(pool, &text.entries.items[i]);
        has_ink[i] = text.entries.items[i].present;
        for (size_t k = 0; k < spaces.count; k += 2)
            has_ink[i] = smt_and_not(pool, has_ink[i],
                                     smt_within(pool, code, spaces.items[k], spaces.items[k + 1]));
        has_ink_ahead[i] = smt_or(pool, has_ink[i], has_ink_ahead[i + 1]);
    }
    Collection stripped = collection_new(VALUE_SYMBOL);
    Term has_begun = TERM_FALSE;
    for (size_t i = 0; i < count; i++) {
        has_begun = smt_or(pool, has_begun, has_ink[i]);
        const Term is_inside = smt_and(pool, has_begun, has_ink_ahead[i]);
        collection_add(pool, &stripped,
                       (Entry){smt_and(pool, text.entries.items[i].present, is_inside),
                               text.entries.items[i].item});
    }
    return symbolic_collection(pool, &stripped);
}

static void add_text_when(TermPool *pool, Collection *to, Term when, const Collection *text)
{
    for (size_t i = 0; i < text->entries.count; i++) {
        const Entry *entry = &text->entries.items[i];
        collection_add(pool, to, (Entry){smt_and(pool, when, entry->present), entry->item});
    }
}

/* For each place, whether an occurrence starts there that does not overlap the one before. */
static const Term *occurrences(TermPool *pool, const Collection *whole, const Collection *part,
                               Term *is_covered)
{
    Term *starts = ARENA_ARRAY(pool->arena, Term, whole->entries.count);
    for (size_t i = 0; i < whole->entries.count; i++) {
        starts[i] = smt_and_not(pool, stands_at(pool, part, whole, i), is_covered[i]);
        for (size_t k = i; k < i + part->entries.count && k < whole->entries.count; k++)
            is_covered[k] = smt_or(pool, is_covered[k], starts[i]);
    }
    return starts;
}

static bool is_fixed_text(const Symbolic *value)
{
    return symbolic_is_constant(value) && value->alternatives.items[0].value.kind == VALUE_SYMBOL &&
           value->alternatives.items[0].value.symbol->length > 0;
}

const Symbolic *encode_replace(const Operands *call)
{
    TermPool *pool = call->pool;
    if (!is_fixed_text(call->operands[1]))
        return NULL;
    const Collection text = compact_operand(call, 0), old = compact_operand(call, 1);
    const Collection new = collection_operand(call, 2);
    Term *is_covered = ARENA_ARRAY(pool->arena, Term, text.entries.count);
    const Term *starts = occurrences(pool, &text, &old, is_covered);
    Collection result = collection_new(VALUE_SYMBOL);
    for (size_t i = 0; i < text.entries.count; i++) {
        const Entry *entry = &text.entries.items[i];
        add_text_when(pool, &result, starts[i], &new);
        collection_add(pool, &result,
                       (Entry){smt_and_not(pool, entry->present, is_covered[i]), entry->item});
    }
    return symbolic_collection(pool, &result);
}

/* A part may start at each place, and goes on to the next separator. */
const Symbolic *encode_split(const Operands *call)
{
    TermPool *pool = call->pool;
    if (!is_fixed_text(call->operands[1]))
        return NULL;
    const Collection text = compact_operand(call, 0), separator = compact_operand(call, 1);
    const size_t count = text.entries.count, width = separator.entries.count;
    Term *is_covered = ARENA_ARRAY(pool->arena, Term, count);
    const Term *starts = occurrences(pool, &text, &separator, is_covered);
    Collection parts = collection_new(VALUE_SEQUENCE);
    for (size_t first = 0; first <= count; first += first == 0 ? width : 1) {
        Collection part = collection_new(VALUE_SYMBOL);
        Term goes_on = TERM_TRUE;
        for (size_t i = first; i < count; i++) {
            goes_on =
                smt_and_not(pool, smt_and(pool, goes_on, text.entries.items[i].present), starts[i]);
            collection_add_next(pool, &part, (Entry){goes_on, text.entries.items[i].item});
        }
        collection_add(pool, &parts,
                       (Entry){first == 0 ? TERM_TRUE : starts[first - width],
                               symbolic_collection(pool, &part)});
    }
    return symbolic_collection(pool, &parts);
}

const Symbolic *encode_join(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection separator = collection_operand(call, 0), parts = collection_operand(call, 1);
    Collection joined = collection_new(VALUE_SYMBOL);
    Term has_begun = TERM_FALSE;
    for (size_t i = 0; i < parts.entries.count; i++) {
        const Entry *entry = &parts.entries.items[i];
        const Collection part = symbolic_as_collection(pool, entry->item, VALUE_SYMBOL);
        encoder_fault(call->encoder, smt_and_not(pool, entry->present, part.when));
        add_text_when(pool, &joined, smt_and(pool, has_begun, entry->present), &separator);
        add_text_when(pool, &joined, entry->present, &part);
        has_begun = smt_or(pool, has_begun, entry->present);
    }
    return symbolic_collection(pool, &joined);
}

static Collection decimal(TermPool *pool, Term number)
{
    const Term is_negative = smt_less(pool, number, smt_number(pool, 0));
    const TermNode node = term_node(pool, number);
    const Term size = smt_narrow(pool, smt_if(pool, is_negative, smt_negate(pool, number), number),
                                 0, wide_max(node.hi, -node.lo));
    Term rests[MOST_DIGITS] = {size};
    for (size_t i = 1; i < MOST_DIGITS; i++)
        rests[i] = smt_divide(pool, rests[i - 1], smt_number(pool, 10));
    Collection text = collection_new(VALUE_SYMBOL);
    collection_add(pool, &text, (Entry){is_negative, symbolic_constant(pool, value_integer('-'))});
    for (size_t i = MOST_DIGITS; i-- > 0;) {
        const Term digit = smt_modulo(pool, rests[i], smt_number(pool, 10));
        const Term is_shown = i == 0 ? TERM_TRUE : smt_less(pool, smt_number(pool, 0), rests[i]);
        collection_add(
            pool, &text,
            (Entry){is_shown, symbolic_number(pool, smt_add(pool, digit, smt_number(pool, '0')))});
    }
    return text;
}

const Symbolic *encode_str(const Operands *call)
{
    TermPool *pool = call->pool;
    const Symbolic *value = call->operands[0];
    const Number number = symbolic_as_number(pool, value);
    encoder_fault(call->encoder, symbolic_is(value, NULL_VALUE));
    const Collection digits = decimal(pool, number.value);
    return symbolic_if(pool, number.when, symbolic_collection(pool, &digits), value);
}

/* Of text that is a sign and at most MOST_DIGITS digits. */
static Term value_of_digits(TermPool *pool, const Collection *text)
{
    Term size = smt_number(pool, 0), is_negative = TERM_FALSE;
    for (size_t i = 0; i < text->entries.count && i <= MOST_DIGITS; i++) {
        const Entry *entry = &text->entries.items[i];
        const Term code = code_of(pool, entry);
        const Term digit = smt_narrow(pool, smt_subtract(pool, code, smt_number(pool, '0')), 0, 9);
        const Term longer = smt_add(pool, smt_multiply(pool, size, smt_number(pool, 10)), digit);
        size = smt_if(pool, smt_and(pool, entry->present, smt_within(pool, code, '0', '9')), longer,
                      size);
        is_negative = i == 0 ? is_code(pool, entry, '-') : is_negative;
    }
    return smt_if(pool, is_negative, smt_negate(pool, size), size);
}

/* Blanks, underscores, other scripts' digits and long runs of zeros are left to chance. */
const Symbolic *encode_parse_int(const Operands *call)
{
    TermPool *pool = call->pool;
    const Collection text = compact_operand(call, 0);
    const Term is_plain = text_matches(pool, &text, "[-+]?[0-9]{1,19}");
    const Term is_no_number = text_matches(pool, &text, "[-+]*|.*[!-*,./:-^`-~].*");
    if (is_plain == NO_INDEX || is_no_number == NO_INDEX)
        return encoder_escape(call->encoder, TERM_TRUE);
    const Term is_unclear = smt_not(pool, smt_or(pool, is_plain, is_no_number));
    encoder_approximate(call->encoder, is_unclear);
    encoder_fault(call->encoder,
                  smt_or(pool, is_no_number, smt_and(pool, is_unclear, any_truth(call->encoder))));
    return checked_number(call, smt_if(pool, is_plain, value_of_digits(pool, &text),
                                       smt_new_number(pool, INT64_MIN, INT64_MAX)));
}

const Symbolic *encode_pattern_test(const Operands *call)
{
    if (!symbolic_is_constant(call->operands[1]))
        return NULL;
    const Collection text = collection_operand(call, 0);
    const char *pattern = call->operands[1]->alternatives.items[0].value.symbol->text;
    const Term matches = text_matches(call->pool, &text, pattern);
    encoder_approximate(call->encoder, matches == NO_INDEX ? TERM_TRUE : TERM_FALSE);
    return symbolic_truth(call->pool, matches == NO_INDEX ? any_truth(call->encoder) : matches);
}
