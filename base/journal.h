/* An append-only file of results, one JSON object a line, from which a long run can be resumed.
 * A line that was cut short, by a kill or a full disk, is removed when the journal is next opened.
 * While it is open, no other process can open it. */
#ifndef BASE_JOURNAL_H
#define BASE_JOURNAL_H

#include "base/diag.h"
#include "base/doc.h"

typedef struct Journal Journal;

/* Given each entry in turn. The entry is gone when it returns. */
typedef void JournalReader(void *context, const Doc *entry);

typedef struct {
    const char *path;
    const char *kind; /* "campaign": stands in the first line, with the format number */
    int64_t format;
    JournalReader *read; /* NULL to discard whatever the file holds */
    void *context;
} JournalOptions;

/* Makes the file and its folder if need be. NULL after reporting why not: for one, that it is of
 * another kind or format. Close it before its arena is destroyed. */
Journal *journal_open(Arena *arena, const JournalOptions *options, Diagnostics *diag);

/* Removes all entries. */
void journal_clear(Journal *journal);

/* Any thread may call this; the arena lends scratch space. After a failure nothing more is written,
 * and journal_close() reports it. */
bool journal_append(Journal *journal, Arena *arena, const Doc *entry);

bool journal_close(Journal *journal, Diagnostics *diag);

#endif
