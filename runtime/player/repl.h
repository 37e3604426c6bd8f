#pragma once

#include "runtime/api/zmeta.h"

namespace zmeta::player {

// Reads, runs and prints until the input ends. On a terminal, lines can be edited and recalled,
// and their history is kept in ~/.zmeta_history.
void RunRepl(zmeta_state* state);

}  // namespace zmeta::player
