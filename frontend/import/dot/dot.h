/* State machines and Mealy machines that are drawn in Graphviz's DOT language. */
#ifndef FRONTEND_IMPORT_DOT_DOT_H
#define FRONTEND_IMPORT_DOT_DOT_H

#include "frontend/import/reader.h"

extern const Reader dot_reader;

#endif
