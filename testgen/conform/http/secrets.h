/* The headers that the user gives. Their values may be tokens, which a server may echo. So the rest
 * of the program sees "<Name>" in their place, and they come back only in what is sent. */
#ifndef TESTGEN_CONFORM_HTTP_SECRETS_H
#define TESTGEN_CONFORM_HTTP_SECRETS_H

#include "base/doc.h"

enum { SECRET_LEAST_BYTES = 4 }; /* a shorter text is in many replies by chance */

typedef struct {
    const char *text, *stand_in;
    bool is_public;
} Secret;

typedef VEC(Secret) Secrets;

/* Each value, and the credentials within one, as in "Bearer TOKEN" and "session=TOKEN". */
Secrets secrets_of_headers(Arena *arena, const StringVec *headers);

/* What the model itself says or sends is no secret, and must be compared as it is. */
void secrets_note_public(Secrets *secrets, const Doc *doc);

const char *secrets_conceal_text(Arena *arena, const Secrets *secrets, const char *text);
Doc *secrets_conceal(Arena *arena, const Secrets *secrets, const Doc *doc);
Doc *secrets_reveal(Arena *arena, const Secrets *secrets, const Doc *doc);

/* A word for a shell that takes the value from the environment: "X-Api-Key: $X_API_KEY". */
const char *secret_header_for_shell(Arena *arena, const char *header);

#endif
