#include "handles_adapter.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 1000 };

struct Sut {
    enum { CLOSED, PLAIN, RED } handles[MOST];
    int count, twins, row_count, path;
    int64_t rows[2];
};

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

Sut *sut_open(void)
{
    static Sut sut;
    sut = (Sut){.twins = 2, .path = 1};
    return &sut;
}

void sut_close(Sut *sut)
{
    (void)sut;
}

static long handle_named(const Sut *sut, const char *name, const char *fault)
{
    const long meant = strtol(name + 1, NULL, 10);
    long handle = has_fault(fault) ? 0 : meant;
    while (sut->handles[handle] != sut->handles[meant])
        handle++;
    return handle;
}

Reply call_move(Sut *sut, const char *f)
{
    sut->path = 3 - (f[1] - '0');
    return accepted();
}

Reply call_open(Sut *sut)
{
    sut->handles[++sut->count] = PLAIN;
    return accepted();
}

Reply call_close(Sut *sut, const char *h)
{
    sut->handles[handle_named(sut, h, "close")] = CLOSED;
    return accepted();
}

Reply call_paint(Sut *sut, const char *h)
{
    sut->handles[handle_named(sut, h, "paint")] = RED;
    return accepted();
}

Reply call_free(Sut *sut)
{
    if (has_fault("abort"))
        abort();
    if (has_fault("exit"))
        exit(0);
    if (sut->twins < 2)
        return refused(NULL);
    sut->twins--;
    return accepted();
}

static bool has_row(const Sut *sut, int64_t row)
{
    return (sut->row_count > 0 && sut->rows[0] == row) || sut->row_count == 2;
}

Reply call_add_row(Sut *sut, int64_t text_)
{
    if (has_row(sut, text_))
        return refused(NULL);
    sut->rows[1] = sut->rows[0];
    sut->rows[0] = text_;
    sut->row_count++;
    return accepted();
}

Reply call_drop_row(Sut *sut, int64_t text_)
{
    if (!has_row(sut, text_))
        return refused(NULL);
    sut->rows[0] = sut->rows[sut->rows[0] == text_];
    sut->row_count--;
    return accepted();
}

Reply call_issue(Sut *sut)
{
    return returning(object(formatted("%d", has_fault("issue") ? 0 : ++sut->count)));
}

Reply call_refusals(Sut *sut)
{
    (void)sut;
    return prestate_refused_with(
        "422", RECORD_OF(field("field", integer(has_fault("refusals") ? 999 : 1))));
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    HAS_OBJECT(seen, formatted("/%d", sut->path), "File", field("path", integer(sut->path)));
    for (int i = 0; i <= sut->count; i++)
        if (sut->handles[i] != CLOSED)
            HAS_OBJECT(seen, formatted("h%d", i), "Handle",
                       field("red", boolean(sut->handles[i] == RED)));
    for (int i = 0; i < sut->twins; i++)
        has_bare_object(seen, formatted("t%d", i), "Twin");
    for (int i = 0; i < sut->row_count; i++)
        HAS_OBJECT(seen, formatted("row%d", i), "Row", field("id", integer(sut->rows[i])));
}
