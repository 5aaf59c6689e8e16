/* UML in XMI 1.x and 2.x: state machines, and class diagrams with OCL contracts. */
#ifndef FRONTEND_IMPORT_UML_UML_H
#define FRONTEND_IMPORT_UML_UML_H

#include "frontend/import/reader.h"

/* It takes any XML, and says so if there is no UML in it. */
extern const Reader uml_reader;

#endif
