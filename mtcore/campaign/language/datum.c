#include "mtcore/campaign/language/datum.h"

#include <inttypes.h>
#include <strings.h>

PhraseDatum datum_truth(bool truth)
{
    return (PhraseDatum){DATUM_TRUTH, truth};
}

PhraseDatum datum_number(int64_t number)
{
    return (PhraseDatum){DATUM_NUMBER, number};
}

PhraseDatum datum_read(const char *text)
{
    if (string_equal(text, "true") || string_equal(text, "false"))
        return datum_truth(*text == 't');
    const char first_digit = text[*text == '-'];
    const bool is_plain = (first_digit >= '1' && first_digit <= '9') || string_equal(text, "0");
    int64_t number;
    if (is_plain && string_to_integer(text, &number))
        return datum_number(number);
    return (PhraseDatum){DATUM_TEXT, .text = text};
}

const char *datum_string(Arena *arena, PhraseDatum datum)
{
    switch (datum.kind) {
    case DATUM_TRUTH: return datum.number ? "true" : "false";
    case DATUM_NUMBER: return string_format(arena, "%" PRId64, datum.number);
    case DATUM_TEXT: break;
    }
    return datum.text;
}

bool datum_equal(PhraseDatum a, PhraseDatum b)
{
    if (a.kind != b.kind)
        return false;
    return a.kind == DATUM_TEXT ? strcasecmp(a.text, b.text) == 0 : a.number == b.number;
}
