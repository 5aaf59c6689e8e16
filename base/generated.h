/* Files whose names we choose, in a folder that may hold the user's own. Each carries a checksum of
 * itself in a comment, so a later run replaces only what we wrote and nobody has edited.
 *
 * Release 0.1.0 wrote no checksums. Its files are known by how they begin, and since an edit would
 * not show, one that is about to change is kept beside the new one as NAME~. */
#ifndef BASE_GENERATED_H
#define BASE_GENERATED_H

#include "base/output.h"

typedef enum {
    ORIGIN_NONE, /* there is no such file, or it is empty */
    ORIGIN_OURS,
    ORIGIN_OURS_WITHOUT_CHECKSUM,
    ORIGIN_EDITED,
    ORIGIN_FOREIGN,
} Origin;

Origin generated_origin(Arena *arena, const char *path);

/* Like output_write(). Unless forced, it writes nothing if an edited or foreign file is in the way.
 */
bool generated_write(Arena *arena, const OutputFiles *files, bool force, Diagnostics *diag);

/* The paths of those that generated_write() would change or add; skeletons aside. */
StringVec generated_outdated(Arena *arena, const OutputFiles *files);

/* For a folder of results that a journal in it accounts for. Without one, none of the files in
 * "a|b" may be there, unless its results.json is ours. */
bool generated_results_fit(Arena *arena, const char *folder, const char *names, Diagnostics *diag);

#endif
