/* GraphWalker's two formats. Each is read into Graphs, which graphs.c turns into one machine. */
#ifndef FRONTEND_IMPORT_GRAPHWALKER_GRAPHWALKER_H
#define FRONTEND_IMPORT_GRAPHWALKER_GRAPHWALKER_H

#include "frontend/import/reader.h"

extern const Reader graphwalker_json_reader, graphwalker_graphml_reader;

#endif
