// alloca, which <stdlib.h> declares.
#pragma once
#include <stdlib.h>
