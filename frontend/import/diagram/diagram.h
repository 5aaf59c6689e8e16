/* State diagrams in PlantUML and Mermaid, alone in a file or in the code blocks of Markdown. */
#ifndef FRONTEND_IMPORT_DIAGRAM_DIAGRAM_H
#define FRONTEND_IMPORT_DIAGRAM_DIAGRAM_H

#include "frontend/import/reader.h"

extern const Reader diagram_reader;

#endif
