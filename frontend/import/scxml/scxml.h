/* W3C's State Chart XML. */
#ifndef FRONTEND_IMPORT_SCXML_SCXML_H
#define FRONTEND_IMPORT_SCXML_SCXML_H

#include "frontend/import/reader.h"

extern const Reader scxml_reader;

#endif
