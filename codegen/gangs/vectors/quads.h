/* Loads and stores of a few neighbouring elements for each lane. A quad is four words, which move as four packets. */
#ifndef SIMTCC_CODEGEN_GANGS_VECTORS_QUADS_H
#define SIMTCC_CODEGEN_GANGS_VECTORS_QUADS_H

SIMT_VECTOR(simt_quad, int, 4)

#define SIMT_UNPACK_LOW(lane) ((lane) / 4 * 4 + (lane) % 4 / 2 + (lane) % 2 * SIMT_LANES)
#define SIMT_UNPACK_HIGH(lane) (SIMT_UNPACK_LOW(lane) + 2)
#define SIMT_QUAD(lane) (*(simt_quad_at *)at[lane])

SIMT_INLINE simt_packet_bytes simt_two_quads(const char *low, const char *high)
{
    return (simt_packet_bytes)__builtin_shufflevector(*(const simt_quad_at *)low, *(const simt_quad_at *)high,
                                                      SIMT_BOTH(SIMT_SAME));
}

#define simt_shuffle_quads(low, high, ...) \
    ((simt_i32)__builtin_shufflevector(simt_two_quads(low, high), (simt_packet_bytes){0}, __VA_ARGS__))

#define SIMT_TRIPLE_BYTE(byte) ((byte) / 3 % SIMT_LANES * 4 + (byte) % 3)
#define SIMT_TRIPLE_WORD(word) \
    SIMT_TRIPLE_BYTE(4 * (word)), SIMT_TRIPLE_BYTE(4 * (word) + 1), SIMT_TRIPLE_BYTE(4 * (word) + 2), \
        SIMT_TRIPLE_BYTE(4 * (word) + 3)

/* Three bytes for each lane, end to end. */
SIMT_INLINE void simt_store_triples(char *first, simt_i32 a, simt_i32 b, simt_i32 c)
{
    simt_packet_bytes bytes = (simt_packet_bytes)((a & 255) | (b & 255) << 8 | c << 16);
    simt_i32 words = (simt_i32)__builtin_shufflevector(bytes, bytes, SIMT_BOTH(SIMT_TRIPLE_WORD));
    __builtin_memcpy(first, &words, 3 * SIMT_LANES);
}

/* Within each four lanes. */
SIMT_INLINE void simt_transpose(simt_i32 *rows)
{
    _Pragma("GCC unroll 2") for (int round = 0; round < 2; round++)
    {
        simt_i32 a = rows[0], b = rows[1], c = rows[2], d = rows[3];
        rows[0] = __builtin_shufflevector(a, c, SIMT_BOTH(SIMT_UNPACK_LOW));
        rows[1] = __builtin_shufflevector(a, c, SIMT_BOTH(SIMT_UNPACK_HIGH));
        rows[2] = __builtin_shufflevector(b, d, SIMT_BOTH(SIMT_UNPACK_LOW));
        rows[3] = __builtin_shufflevector(b, d, SIMT_BOTH(SIMT_UNPACK_HIGH));
    }
}

SIMT_INLINE void simt_load_quads(char *const *at, simt_i32 *words)
{
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) words[row] =
        __builtin_shufflevector(SIMT_QUAD(row), SIMT_QUAD(row + SIMT_LANES - 4), SIMT_BOTH(SIMT_SAME));
    simt_transpose(words);
}

SIMT_INLINE void simt_store_quads(char *const *at, simt_i32 *words)
{
    simt_transpose(words);
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) SIMT_QUAD(row) =
        __builtin_shufflevector(words[row], words[row], 0, 1, 2, 3);
#if SIMT_LANES == 8
    _Pragma("GCC unroll 4") for (int row = 0; row < 4; row++) SIMT_QUAD(row + 4) = simt_high(words[row]);
#endif
}

#endif
