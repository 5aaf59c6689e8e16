/* What the main that speaks the line protocol must know of a model, to turn a request into the
 * values that the emitted tests would pass. It is plain data, in rows:
 *
 *     ["operation", name, method, [[parameter, identifier, TYPE]...], [code...]]
 *     ["variable", name, TYPE]
 *     ["field", class, name, TYPE]
 *
 * A TYPE is one of ["plain"], ["long"], ["big"] (past 53 bits), ["decimal", scale], ["object"],
 * ["list", TYPE], ["set", TYPE], ["map", TYPE], ["pairs", TYPE, TYPE], ["record", [name, TYPE]...].
 */
#ifndef TESTGEN_EMIT_INTERFACE_H
#define TESTGEN_EMIT_INTERFACE_H

#include "testgen/emit/printer.h"

/* An expression of the printer's language for each row; the operations come first, in order. */
StringVec interface_rows(const TestPrinter *printer);

#endif
