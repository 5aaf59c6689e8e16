/* Connects the tests generated from list.yaml to the gap buffer. */
#include "list_adapter.h"

#include "gap_list.h"

#include <stdlib.h>

struct Sut {
    GapList list;
};

Sut *sut_open(void)
{
    Sut *sut = calloc(1, sizeof(Sut));
    gap_list_init(&sut->list, "XXX");
    return sut;
}

void sut_close(Sut *sut)
{
    free(sut);
}

static Datum element(char letter)
{
    return letter ? text((char[]){letter, '\0'}) : nothing();
}

Reply call_append(Sut *sut, const char *e, int64_t at)
{
    return gap_list_insert(&sut->list, (int)at, e[0]) ? accepted() : refused(NULL);
}

Reply call_remove(Sut *sut, int64_t at)
{
    char removed = '\0';
    return gap_list_remove(&sut->list, (int)at, &removed) ? returning(element(removed))
                                                          : refused(NULL);
}

void sut_observe(Sut *sut, Snapshot *seen)
{
    has_variable(seen, "length", integer(gap_list_length(&sut->list)));
    for (int i = 1; i <= GAP_LIST_CAPACITY; i++)
        has_variable(seen, formatted("ith(%d)", i), element(gap_list_at(&sut->list, i)));
}

/* The buffer has no holes, so it cannot be put in a state that breaks the model's invariant. */
void sut_set_state(Sut *sut, const Snapshot *state)
{
    char elements[GAP_LIST_CAPACITY + 1] = "";
    for (int i = 0; i < datum_at(&state->variables, "length")->integer; i++)
        elements[i] = datum_at(&state->variables, formatted("ith(%d)", i + 1))->text[0];
    gap_list_init(&sut->list, elements);
}
