/* All of sema, for its own files and for the parser. C++'s rules call on each other in every direction. */
#ifndef SIMTCC_SEMA_ANALYSIS_H
#define SIMTCC_SEMA_ANALYSIS_H

#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/names.h"
#include "sema/statements.h"
#include "sema/templates.h"
#include "sema/types.h"

#endif
