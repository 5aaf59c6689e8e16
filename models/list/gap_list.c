#include "gap_list.h"

void gap_list_init(GapList *list, const char *elements)
{
    *list = (GapList){0};
    for (int i = 0; elements[i]; i++)
        gap_list_insert(list, i + 1, elements[i]);
}

int gap_list_length(const GapList *list)
{
    return list->before + list->after;
}

char gap_list_at(const GapList *list, int position)
{
    if (position < 1 || position > gap_list_length(list))
        return '\0';
    if (position <= list->before)
        return list->cells[position - 1];
    return list->cells[position - 1 + GAP_LIST_CAPACITY - gap_list_length(list)];
}

static void move_gap(GapList *list, int before)
{
    while (list->before > before) {
        list->before--;
        list->after++;
        list->cells[GAP_LIST_CAPACITY - list->after] = list->cells[list->before];
    }
    while (list->before < before) {
        list->cells[list->before] = list->cells[GAP_LIST_CAPACITY - list->after];
        list->before++;
        list->after--;
    }
}

bool gap_list_insert(GapList *list, int position, char element)
{
    const int length = gap_list_length(list);
    if (position < 1 || position > length + 1 || length == GAP_LIST_CAPACITY)
        return false;
    move_gap(list, position - 1);
    list->cells[list->before] = element;
    list->before++;
    return true;
}

bool gap_list_remove(GapList *list, int position, char *removed)
{
    if (position < 1 || position > gap_list_length(list))
        return false;
    move_gap(list, position);
    list->before--;
    *removed = list->cells[list->before];
    return true;
}
