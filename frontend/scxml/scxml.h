/* W3C's State Chart XML. */
#ifndef FRONTEND_SCXML_SCXML_H
#define FRONTEND_SCXML_SCXML_H

#include "frontend/reader.h"

extern const Reader scxml_reader;

#endif
