// libcu++'s cuda::std is the bundled std, which works in kernels too.
#pragma once

namespace cuda::std
{
using namespace ::std;
}
