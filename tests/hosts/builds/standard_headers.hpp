// The standard headers that Onager, GLM, xsimd and the tour use. They come before a host's macros
// because libstdc++ undefines `min` and `max`, which would leave nothing to survive.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <tuple>
#include <vector>
