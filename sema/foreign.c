/* Names that belong to libraries which simtcc lacks. Using one is no misspelling, so it is refused by the library's
 * name, and only in code that is reachable. */
#include <fnmatch.h>

#include "sema/analysis.h"

static const struct {
    const char *pattern, *feature;
} FOREIGN[] = {
    {"@(thrust|THRUST_*)", "Thrust"},
    {"@(cub|CUB_*)", "CUB"},
    {"@(cutlass|cute)", "CUTLASS"},
    {"@(cufft[A-Z]*|CUFFT_*)", "cuFFT"},
    {"@(cusparse[A-Z]*|CUSPARSE_*)", "cuSPARSE"},
    {"@(cusolver[A-Z]*|CUSOLVER_*)", "cuSOLVER"},
    {"@(cudnn[A-Z]*|CUDNN_*)", "cuDNN"},
    {"@(nccl[A-Z]*|NCCL_*)", "NCCL"},
    {"@(npp[is][A-Z]*|Npp[0-9iS]*|NPP_*)", "NPP"},
    {"@(nvrtc[A-Z]*|NVRTC_*)", "NVRTC"},
    {"@(cublas[A-Z]*|CUBLAS_*)", "this part of cuBLAS"},
    {"@(curand[A-Z_]*|CURAND_*)", "this part of cuRAND"},
    {"@(cu[A-Z][a-z]*[A-Z]*|cuInit|CU[a-z][a-z]*|CU_*)", "CUDA's driver API"},
    {"@(tex*Lod|tex*Grad|cuda*Mipmapped*)", "mipmapping"},
    {"@(surface|surfCubemap*|cudaBindSurface*)", "this part of surface memory"},
    {"@(cudaGraphics*|cudaGL*)", "sharing with OpenGL"},
    {"@(__nv_fp[468]*|__nv_cvt_*fp[468]*)", "8-bit floating point"},
    {"@(_mm?([0-9][0-9][0-9])_*|__m@(64|128|256|512)*|__rdtsc*)", "x86 intrinsic code"},
};

const char *foreign_feature(Sema *sema, const Id *id)
{
    const Entity *space = id->qualifier && id->qualifier->kind == SCOPE_NAMESPACE ? id->qualifier->entity : NULL;
    if (space && space->is_bundled && space->name)
        return arena_format(sema->arena, "'%s::%s'", sema_entity_name(sema, space), id->name->text);
    for (int i = 0; (!id->qualifier || id->qualifier == sema->global) && i < ARRAY_COUNT(FOREIGN); i++)
        if (fnmatch(FOREIGN[i].pattern, id->name->text, FNM_EXTMATCH) == 0)
            return arena_format(sema->arena, "%s ('%s')", FOREIGN[i].feature, id->name->text);
    return NULL;
}
