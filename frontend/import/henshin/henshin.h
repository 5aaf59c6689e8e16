/* Henshin's graph transformation rules, with their Ecore metamodel and a start instance. */
#ifndef FRONTEND_IMPORT_HENSHIN_HENSHIN_H
#define FRONTEND_IMPORT_HENSHIN_HENSHIN_H

#include "frontend/import/reader.h"

extern const Reader henshin_reader;

#endif
