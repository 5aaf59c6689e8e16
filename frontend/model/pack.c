/* A number is written in groups of seven bits, the lowest first; the eighth bit says that more
 * follow. A value is a byte with its kind and its number, or if that is too large a mark, and then
 * the number. Signs are folded in: 0, -1, 1, -2, ... A map passes for a sequence, since the store
 * knows which it is. */
#include "frontend/model/pack.h"

enum { GROUP_BITS = 7, MORE = 1 << GROUP_BITS, KIND_BITS = 3, LARGE = 255 >> KIND_BITS };
enum { MOST_VALUE_BYTES = 11, BUFFER_BYTES = 256 };

_Static_assert(VALUE_SEQUENCE < 1 << KIND_BITS, "every kind must fit into its bits");

static uint8_t *put_number(uint8_t *at, uint64_t number)
{
    for (; number >= MORE; number >>= GROUP_BITS)
        *at++ = (uint8_t)(number | MORE);
    *at++ = (uint8_t)number;
    return at;
}

static uint8_t *put_value(uint8_t *at, Value value)
{
    const uint64_t bits = value.kind == VALUE_SYMBOL ? value.symbol->id
                          : value_has_items(value)   ? value.sequence->id
                                                     : (uint64_t)value.integer;
    const uint64_t number = bits << 1 ^ -(bits >> 63);
    const ValueKind kind = value.kind == VALUE_MAP ? VALUE_SEQUENCE : value.kind;
    *at++ = (uint8_t)(MIN(number, LARGE) << KIND_BITS | kind);
    return number < LARGE ? at : put_number(at, number);
}

void pack_number(Text *out, uint64_t number)
{
    uint8_t buffer[MOST_VALUE_BYTES];
    text_add_bytes(out, (const char *)buffer, (size_t)(put_number(buffer, number) - buffer));
}

void pack_indices(Text *out, const IndexVec *indices)
{
    pack_number(out, indices->count);
    for (size_t i = 0; i < indices->count; i++)
        pack_number(out, indices->items[i]);
}

void pack_values(Text *out, const Value *values, size_t count)
{
    uint8_t buffer[BUFFER_BYTES];
    for (size_t i = 0; i < count;) {
        uint8_t *end = buffer;
        while (i < count && end + MOST_VALUE_BYTES <= buffer + BUFFER_BYTES)
            end = put_value(end, values[i++]);
        text_add_bytes(out, (const char *)buffer, (size_t)(end - buffer));
    }
}

static uint64_t take_number(const uint8_t **at)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += GROUP_BITS) {
        const uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte % MORE) << shift;
        if (byte < MORE)
            return number;
    }
}

void unpack_values(const Store *store, const void *bytes, Value *values, size_t count)
{
    const uint8_t *at = bytes;
    for (size_t i = 0; i < count; i++) {
        const uint8_t head = *at++;
        const uint64_t number = head >> KIND_BITS < LARGE ? head >> KIND_BITS : take_number(&at);
        const uint64_t bits = number >> 1 ^ -(number & 1);
        values[i] = (Value){.kind = (ValueKind)(head % (1 << KIND_BITS)), .integer = (int64_t)bits};
        if (values[i].kind == VALUE_SYMBOL) {
            values[i].symbol = store->symbols.items[bits];
        } else if (values[i].kind == VALUE_SEQUENCE) {
            values[i].sequence = store->sequences.items[bits];
            values[i].kind = values[i].sequence->values ? VALUE_MAP : VALUE_SEQUENCE;
        }
    }
}
