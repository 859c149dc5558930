// Every family of cuBLAS's routines, on small integers so that any order of summing gives the same result.
#include <cublasLt.h>
#include <cublas_v2.h>
#include <stdio.h>

template <class T> T *sequence(int n, int first = 1)
{
    T *values;
    cudaMallocManaged(&values, n * sizeof(T));
    for (int i = 0; i < n; i++)
        values[i] = (T)(float)((first + i) % 7 - 2);
    return values;
}

template <class T> void show(const char *name, cublasStatus_t status, const T *values, int n)
{
    cudaDeviceSynchronize();
    printf("%s %s:", name, cublasGetStatusName(status) + 14);
    for (int i = 0; i < n; i++)
        printf(" %g", (float)values[i] + 0.0f);
    printf("\n");
}

const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
const float two = 2, one = 1, zero = 0;
cublasHandle_t handle;

void vectors()
{
    float *x = sequence<float>(12), *y = sequence<float>(12, 3), number;
    int index;
    show("axpy", cublasSaxpy(handle, 3, &two, x, 2, y, -1), y, 4);
    show("scal", cublasSscal(handle, 2, &two, y, 3), y, 4);
    show("copy", cublasScopy(handle, 3, x, -2, y, 1), y, 4);
    show("dot", cublasSdot(handle, 5, x, 1, y, 2, &number), &number, 1);
    show("nrm2", cublasSnrm2(handle, 2, x + 4, 1, &number), &number, 1);
    show("asum", cublasSasum(handle, 12, x, 1, &number), &number, 1);
    show("amax", cublasIsamax(handle, 12, x, 1, &index), &index, 1);
    show("amin", cublasIsamin(handle, 12, x, 1, &index), &index, 1);
    show("gemv", cublasSgemv(handle, N, 2, 3, &two, x, 4, x, 2, &one, y, 1), y, 4);
    show("gemv T", cublasSgemv(handle, T, 2, 3, &one, x, 2, x + 3, -1, &zero, y, 2), y, 6);
    show("ger", cublasSger(handle, 2, 2, &two, x + 2, 1, x + 3, 2, y, 3), y, 6);
    show("geam", cublasSgeam(handle, T, N, 2, 3, &one, x, 3, &zero, NULL, 2, y, 2), y, 6);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
    show("device alpha", cublasSscal(handle, 3, x + 4, y, 1), y, 4);
    cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
    float host[3];
    show("get", cublasGetVector(3, sizeof(float), x, 2, host, 1), host, 3);
}

void products()
{
    float *a = sequence<float>(24), *b = sequence<float>(24, 4), *c = sequence<float>(12);
    for (int form = 0; form < 4; form++)
        show("gemm", cublasSgemm(handle, form & 1 ? T : N, form & 2 ? T : N, 2, 3, 4, &one, a, 4, b, 5, &one, c, 3), c,
             9);
    show("column", cublasSgemm(handle, T, T, 3, 1, 2, &one, a, 2, b, 3, &zero, c, 3), c, 4);
    show("no terms", cublasSgemm(handle, N, N, 2, 1, 0, &one, a, 2, b, 1, &two, c, 2), c, 3);
    show("short ld", cublasSgemm(handle, N, N, 2, 3, 4, &one, a, 1, b, 4, &one, c, 2), c, 0);
    show("strided", cublasSgemmStridedBatched(handle, N, T, 2, 2, 3, &one, a, 2, 6, b, 2, 0, &zero, c, 2, 4, 3), c, 12);
    float **lists;
    cudaMallocManaged(&lists, 6 * sizeof *lists);
    lists[0] = a + 5, lists[1] = a, lists[2] = b, lists[3] = b + 1, lists[4] = c + 4, lists[5] = c;
    show("batched", cublasSgemmBatched(handle, N, N, 2, 2, 2, &two, lists, 2, lists + 2, 2, &zero, lists + 4, 2, 2), c,
         8);

    double *wide = sequence<double>(16), half_of = 0.5;
    show("double", cublasDgemm(handle, N, N, 2, 2, 3, &half_of, wide, 2, wide + 6, 3, &half_of, wide + 12, 2),
         wide + 12, 4);
    __half *h = sequence<__half>(16), unit = 1.0f;
    show("half", cublasHgemm(handle, T, N, 2, 2, 3, &unit, h, 3, h + 6, 3, &unit, h + 12, 2), h + 12, 4);
    __nv_bfloat16 *brain = sequence<__nv_bfloat16>(12);
    show("mixed",
         cublasGemmEx(handle, N, N, 2, 2, 3, &one, brain, CUDA_R_16BF, 2, brain + 6, CUDA_R_16BF, 3, &zero, c,
                      CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
         c, 4);
    signed char *bytes = sequence<signed char>(32);
    int *sums = sequence<int>(16), three = 3, none = 0;
    show("integer",
         cublasGemmEx(handle, T, N, 4, 4, 4, &three, bytes, CUDA_R_8I, 4, bytes + 16, CUDA_R_8I, 4, &none, sums,
                      CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT),
         sums, 8);
}

void product_with_epilogue()
{
    float *a = sequence<float>(16), *b = sequence<float>(16, 5), *bias = sequence<float>(4), *d = sequence<float>(16);
    cublasLtHandle_t light;
    cublasLtMatmulDesc_t product;
    cublasLtMatrixLayout_t square;
    cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_RELU_BIAS;
    cublasLtCreate(&light);
    cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &T, sizeof T);
    cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
    cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
    cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 4, 4, 4);
    show("light",
         cublasLtMatmul(light, product, &one, a, square, b, square, &two, a, square, d, square, NULL, NULL, 0, 0), d,
         16);
    cublasLtMatrixLayoutDestroy(square);
    cublasLtMatmulDescDestroy(product);
    cublasLtDestroy(light);
}

int main()
{
    cublasCreate(&handle);
    vectors();
    products();
    product_with_epilogue();
    return cublasDestroy(handle);
}
