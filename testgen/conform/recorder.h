/* Writes what a live system did as a trace for `replay`. Lines go out as they come, so that a run
 * of any length fits, and the file is left as it was until there is a first line. */
#ifndef TESTGEN_CONFORM_RECORDER_H
#define TESTGEN_CONFORM_RECORDER_H

#include "base/diag.h"
#include "base/doc.h"

typedef struct Recorder Recorder;

Recorder *recorder_new(Arena *arena, const char *path);

/* A request of the line protocol, with its reply. Both must live until the next flush, and until
 * then an observed state joins their line, which is returned. */
Doc *recorder_note(Recorder *recorder, const Doc *request, const Doc *reply);
void recorder_flush(Recorder *recorder);

/* The line for such a request by itself, and a way to write it as it is. */
Doc *recorded_line(Arena *arena, const Doc *request, const Doc *reply);
void recorder_add(Recorder *recorder, Doc *line);

/* False after reporting that the file could not be written. */
bool recorder_close(Recorder *recorder, Diagnostics *diag);

#endif
