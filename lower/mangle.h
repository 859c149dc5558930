/* Symbol names. They follow the Itanium C++ ABI wherever g++ could name the same thing, and they are the same in both
 * passes over a file and in every compilation of it. */
#ifndef SIMTCC_LOWER_MANGLE_H
#define SIMTCC_LOWER_MANGLE_H

#include "sema/tree.h"

/* For the entities of one pass. Start one as (Mangler){.compilation = compilation}. */
typedef struct {
    Compilation *compilation;
    Map ranks;     /* Entity -> 1 + how many earlier entities are spelled like it */
    Map spellings; /* Name -> how many entities are spelled so */
} Mangler;

typedef struct {
    const char *text;
    bool is_private; /* it involves something that no other unit can name */
} Symbol;

/* The ABI has several symbols for a constructor or a destructor. Without virtual bases, the last two do the same. */
typedef enum { VARIANT_DELETING, VARIANT_COMPLETE, VARIANT_BASE } Variant;

Symbol mangle_function(Mangler *mangler, const Function *function, Variant variant);
Symbol mangle_variable(Mangler *mangler, const Variable *variable);
Symbol mangle_type(Mangler *mangler, const Type *type);
Symbol mangle_vtable(Mangler *mangler, const Class *record);

#endif
