#pragma once

#include "stress/tester.hpp"

namespace solitaire {

/// Drops cases for as long as the solver still fails in the same way, within about 20 seconds of
/// its time.
Failure shrink(Tester& tester, Failure failure);

}  // namespace solitaire
