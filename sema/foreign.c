/* Names and syntax that belong to libraries and dialects which simtcc lacks. Using one is no slip, so it is refused by
 * name, and only in code that is reachable. */
#include <fnmatch.h>
#include <string.h>

#include "sema/analysis.h"

typedef struct {
    const char *pattern, *feature;
} Row;

static const Row LIBRARIES[] = {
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
    {"@(cudaGraph[A-Z]*|cudaMemAllocNode*|cudaDevice*GraphMem*)", "this part of CUDA's graphs"},
    {"@(cudaIpc*|cuda*External*)", "sharing memory between processes"},
    {"@(__nv_fp[468]*|__nv_cvt_*fp[468]*)", "8-bit floating point"},
    {"@(_mm?([0-9][0-9][0-9])_*|__m@(64|128|256|512)*|__rdtscp)", "this x86 intrinsic"},
};

static const Row KEYWORDS[] = {
    {"@(concept|requires|consteval|constinit|char8_t|co_@(await|return|yield))", "C++20"},
    {"@(_Float[0-9]*|__float128|_Complex|__complex__|_Atomic|_Generic|__label__)", "this extension of gcc"},
};

/* The tokens on either side of a syntax error. */
static const struct {
    const char *before, *after, *feature;
} SYNTAX[] = {
    {"<=", ">", "C++20 ('<=>')"},
    {"using", "enum", "C++20 ('using enum')"},
    {"]", "<", "C++20 (a lambda with template parameters)"},
    {"explicit", "(", "C++20 ('explicit' with a condition)"},
    {")", "try", "a 'try' around member initialisers"},
    {"goto", "*", "a computed goto"},
    {"=", "&&", "the address of a label"},
    {"{", "&&", "the address of a label"},
};

static const char *find(Sema *sema, const Row *rows, int count, const Name *name)
{
    for (int i = 0; i < count; i++)
        if (fnmatch(rows[i].pattern, name->text, FNM_EXTMATCH) == 0)
            return arena_format(sema->arena, "%s ('%s')", rows[i].feature, name->text);
    return NULL;
}

static const char *find_keyword(Sema *sema, const Name *name)
{
    return find(sema, KEYWORDS, ARRAY_COUNT(KEYWORDS), name);
}

const char *foreign_feature(Sema *sema, const Id *id)
{
    const Entity *space = id->qualifier && id->qualifier->kind == SCOPE_NAMESPACE ? id->qualifier->entity : NULL;
    if (space && space->is_bundled && space->name)
        return arena_format(sema->arena, "'%s::%s'", sema_entity_name(sema, space), id->name->text);
    if (id->qualifier && id->qualifier != sema->global)
        return NULL;
    const char *library = find(sema, LIBRARIES, ARRAY_COUNT(LIBRARIES), id->name);
    return library ? library : find_keyword(sema, id->name);
}

const char *foreign_syntax(Sema *sema, int position)
{
    if (!position || sema->tokens[position].kind == TOKEN_END)
        return NULL;
    const Name *before = sema->tokens[position - 1].spelling, *after = sema->tokens[position].spelling;
    for (int i = 0; i < ARRAY_COUNT(SYNTAX); i++)
        if (strcmp(before->text, SYNTAX[i].before) == 0 && strcmp(after->text, SYNTAX[i].after) == 0)
            return SYNTAX[i].feature;
    if (position > 3 && sema->tokens[position].kind == TOKEN_ELLIPSIS &&
        sema->tokens[position - 3].kind == TOKEN_OPERATOR)
        return "multiple inheritance from a pack";
    const char *keyword = find_keyword(sema, after);
    return keyword ? keyword : find_keyword(sema, before);
}
