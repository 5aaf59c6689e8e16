#include "store_adapter.h"

#include <stdlib.h>
#include <string.h>

struct Sut {
    Datum kept;
};

Sut *sut_open(void)
{
    static Sut sut;
    sut.kept = RECORD_OF(field("number", integer(0)), field("money", prestate_decimal(0, 0)),
                         field("word", text("")), field("names", prestate_record()),
                         field("pairs", empty_set()), field("entries", empty_list()));
    return &sut;
}

void sut_close(Sut *sut)
{
    (void)sut;
}

static Reply keep(Sut *sut, const char *name, Datum it, Datum spoilt)
{
    const char *fault = getenv("SPOILT");
    sut->kept.items[datum_at(&sut->kept, name) - sut->kept.items] =
        field(name, fault && strcmp(fault, name) == 0 ? spoilt : it);
    return returning(RECORD_OF(field("it", RECORD_OF(field("kept", it)))));
}

Reply call_number(Sut *sut, int64_t it)
{
    return keep(sut, "number", integer(it), integer((int32_t)it));
}

Reply call_money(Sut *sut, int64_t it)
{
    return keep(sut, "money", prestate_decimal(it * 10, 3), prestate_decimal(it / 100, 0));
}

Reply call_word(Sut *sut, const char *it)
{
    return keep(sut, "word", text(it), text(it + strspn(it, " ")));
}

Reply call_names(Sut *sut, Datum it)
{
    return keep(sut, "names", it, prestate_record());
}

Reply call_pairs(Sut *sut, Datum it)
{
    return keep(sut, "pairs", it, it);
}

Reply call_entries(Sut *sut, Datum it)
{
    Datum reversed = empty_list();
    for (size_t i = it.count; i-- > 0;)
        prestate_append(&reversed, it.items[i]);
    return keep(sut, "entries", reversed, it);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    seen->variables = sut->kept;
}
