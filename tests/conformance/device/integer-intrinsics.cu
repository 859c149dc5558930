// The integer intrinsics, packed ones included, give a GPU's bits.
#include "digest.h"

#define DIGEST_PACKED(name, ...) DIGEST(name##2, __VA_ARGS__), DIGEST(name##4, __VA_ARGS__)

__global__ void all()
{
    DIGEST(__popc, a.i()), DIGEST(__popcll, a.ll());
    DIGEST(__clz, a.i()), DIGEST(__clzll, a.ll());
    DIGEST(__ffs, a.i()), DIGEST(__ffsll, a.ll());
    DIGEST(__brev, a.i()), DIGEST(__brevll, a.ll());
    DIGEST(__mulhi, a.i(), b.i());
    DIGEST(__umulhi, a.i(), b.i());
    DIGEST(__mul24, a.i(), b.i());
    DIGEST(__umul24, a.i(), b.i());
    DIGEST(__hadd, a.i(), b.i());
    DIGEST(__rhadd, a.i(), b.i());
    DIGEST(__uhadd, a.i(), b.i());
    DIGEST(__urhadd, a.i(), b.i());
    DIGEST(__mul64hi, a.ll(), b.ll()), DIGEST(__umul64hi, a.ll(), b.ll());
    DIGEST(min, a.i(), b.u()), DIGEST(max, a.ll(), b.ll());
    DIGEST(__sad, a.i(), b.i(), c.u()), DIGEST(__usad, a.u(), b.u(), c.u());
    DIGEST(__byte_perm, a.u(), b.u(), c.u());
    DIGEST(__fns, a.u(), b.small() % 32, int(c.small() % 13) - 6);
    DIGEST(__funnelshift_l, a.u(), b.u(), c.small()), DIGEST(__funnelshift_lc, a.u(), b.u(), c.small());
    DIGEST(__funnelshift_r, a.u(), b.u(), c.small()), DIGEST(__funnelshift_rc, a.u(), b.u(), c.small());
    DIGEST(__dp4a, a.i(), b.i(), c.i()), DIGEST(__dp4a, a.u(), b.u(), c.u());
    DIGEST(__dp2a_lo, a.i(), b.i(), c.i()), DIGEST(__dp2a_lo, a.u(), b.u(), c.u());
    DIGEST(__dp2a_hi, a.i(), b.i(), c.i()), DIGEST(__dp2a_hi, a.u(), b.u(), c.u());
    DIGEST_PACKED(__vabs, a.u());
    DIGEST_PACKED(__vabsss, a.u());
    DIGEST_PACKED(__vneg, a.u());
    DIGEST_PACKED(__vnegss, a.u());
    DIGEST_PACKED(__vadd, a.u(), b.u());
    DIGEST_PACKED(__vaddss, a.u(), b.u());
    DIGEST_PACKED(__vaddus, a.u(), b.u());
    DIGEST_PACKED(__vsub, a.u(), b.u());
    DIGEST_PACKED(__vsubss, a.u(), b.u());
    DIGEST_PACKED(__vsubus, a.u(), b.u());
    DIGEST_PACKED(__vhaddu, a.u(), b.u());
    DIGEST_PACKED(__vavgs, a.u(), b.u());
    DIGEST_PACKED(__vavgu, a.u(), b.u());
    DIGEST_PACKED(__vmins, a.u(), b.u());
    DIGEST_PACKED(__vmaxu, a.u(), b.u());
    DIGEST_PACKED(__vabsdiffs, a.u(), b.u());
    DIGEST_PACKED(__vabsdiffu, a.u(), b.u());
    DIGEST_PACKED(__vsads, a.u(), b.u());
    DIGEST_PACKED(__vsadu, a.u(), b.u());
    DIGEST_PACKED(__vseteq, a.u(), b.u());
    DIGEST_PACKED(__vsetlts, a.u(), b.u());
    DIGEST_PACKED(__vsetgeu, a.u(), b.u());
    DIGEST_PACKED(__vcmpne, a.u(), b.u());
    DIGEST_PACKED(__vcmples, a.u(), b.u());
    DIGEST_PACKED(__vcmpgtu, a.u(), b.u());
}

int main()
{
    all<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
