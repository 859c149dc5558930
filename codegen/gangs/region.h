/* A region as a loop over the gangs that cover its threads. */
#ifndef SIMTCC_CODEGEN_GANGS_REGION_H
#define SIMTCC_CODEGEN_GANGS_REGION_H

#include "codegen/gangs/lanes.h"
#include "codegen/gangs/tallies.h"

/* What one build knows of its launches. A gang lies along x, or else holds several whole rows of a narrow block. */
typedef struct Tiling {
    const Effects *effects;
    LaneKernel *lanes;
    int packet;             /* lanes */
    int most_packets;       /* that the compile time allows for each statement, over all its copies */
    BlockSize size;         /* 0 for an extent that is not known */
    bool has_whole_rows;    /* blockDim.x is a multiple of 32 */
    bool spans_blocks;      /* threadIdx.x runs from simt_span_first to simt_span_end, over several blocks */
    bool is_transposed;     /* and the kernel's x and y have changed places */
    const Tallies *tallies; /* or NULL */
    Map *remarks;           /* see Gang */
} Tiling;

/* Whether warps are gangs in blocks of this size. */
bool tiling_keeps_warps(BlockSize size);
/* See scattering_cost. */
int64_t gang_region_cost(Emitter *emitter, const Tiling *tiling, IrStmt *stmt);
void gang_emit_region(Emitter *emitter, const Tiling *tiling, IrStmt *stmt);

#endif
