/* The network that the program plays with: weights.bin, which `noughts train` made. */
#pragma once

#include "search/ultimate/network.h"

const struct network *weights_built_in(void);
