/* Default bounds, for formats whose integers and strings have none.
 *
 * Values that meet, in a comparison, a calculation or an assignment, belong to one domain. A domain
 * collects the constants that it meets and how it is calculated with. Its type is the smallest that
 * holds those constants and leaves room to step past them. */
#ifndef FRONTEND_IMPORT_DOMAIN_H
#define FRONTEND_IMPORT_DOMAIN_H

#include "base/diag.h"
#include "base/doc.h"
#include "base/intern.h"
#include "frontend/import/snippet.h"

enum {
    DOMAIN_LEAST_REACH = 3,    /* a counter can go at least this far from 0 */
    DOMAIN_MOST_GROWTH = 1000, /* repeated steps and factors widen a range only up to here */
    DOMAIN_MOST_SAMPLES = 32,
};

typedef enum {
    DOMAIN_ORDERED = 1,    /* compared by size, so the neighbours of its constants matter */
    DOMAIN_NULLABLE = 2,   /* of symbols */
    DOMAIN_ARGUMENT = 4,   /* tests choose some of its values */
    DOMAIN_CLOSED = 8,     /* a declared enumeration */
    DOMAIN_MEASURED = 16,  /* its constants are data, such as balances, rather than thresholds */
    DOMAIN_INSPECTED = 32, /* of text: its length or its characters matter */
    DOMAIN_COMPUTED = 64,  /* of text: it is put together, or changed */
    DOMAIN_DIVIDED = 128,  /* or taken apart into bits */
} DomainTrait;

typedef struct DomainNode DomainNode;

typedef struct {
    Arena *arena;
    VEC(DomainNode) nodes;
    Interner names; /* all that expressions can name: symbols first, as they cannot be renamed */
    bool takes_numerals; /* as in a Translator */
    bool are_calculated; /* some integers with default bounds do more than count */
    Doc *types;          /* the description's `types` */
} ImportDomains;

ImportDomains domains_new(Arena *arena);

/* These accept NULL for `domains` and NO_INDEX for a domain, and then do nothing. */
Index domain_new(ImportDomains *domains);
Index domain_of_integer(ImportDomains *domains, int64_t constant);
Index domain_of_symbol(ImportDomains *domains, const char *symbol);
Index domain_of_enumeration(ImportDomains *domains, const StringVec *literals);
Index domain_join(ImportDomains *domains, Index a, Index b);
void domain_mark(ImportDomains *domains, Index domain, DomainTrait trait);

/* Its values are added to, subtracted from or multiplied. 0 stands for an amount that varies. */
void domain_rise(ImportDomains *domains, Index domain, int64_t step);
void domain_fall(ImportDomains *domains, Index domain, int64_t step);
void domain_multiply(ImportDomains *domains, Index domain, int64_t factor);

/* When all is joined and marked: completes the lists of symbols, and reserves them in `names`. */
void domains_close(ImportDomains *domains);

/* What is given a type. */
typedef struct {
    const char *name;      /* as --range knows it */
    const char *type_name; /* for a list of symbols; NULL to have one made up */
    Position position;
    SnippetSort sort; /* SORT_BOOL, SORT_INTEGER or SORT_SYMBOL */
    Index domain;
    bool is_argument;
    bool is_optional; /* of a boolean or an integer */
} Quantity;

/* Its type in the model language. A note states the bounds or samples, unless
 * they were declared. */
Doc *domain_type(ImportDomains *domains, const Quantity *quantity, Diagnostics *diag);

/* A sequence of such values, as long as the integers of the domain `length` get. */
Doc *domain_sequence_type(ImportDomains *domains, const Quantity *item, Index length,
                          Diagnostics *diag);

#endif
