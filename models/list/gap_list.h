/* A list of characters in a gap buffer, as editors keep their text: the free room lies where the
 * last change was made. Positions count from 1. */
#ifndef GAP_LIST_H
#define GAP_LIST_H

#include <stdbool.h>

enum { GAP_LIST_CAPACITY = 5 };

typedef struct {
    char cells[GAP_LIST_CAPACITY];
    int before, after; /* how many elements lie on each side of the gap */
} GapList;

void gap_list_init(GapList *list, const char *elements);
int gap_list_length(const GapList *list);
char gap_list_at(const GapList *list, int position); /* '\0' where there is none */
bool gap_list_insert(GapList *list, int position, char element);
bool gap_list_remove(GapList *list, int position, char *removed);

#endif
