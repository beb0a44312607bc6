// A platform's macros, defined before Onager's headers or, with MACROS_AFTER, after them.
#include "standard_headers.hpp"

#ifdef MACROS_AFTER
#include <onager/onager.hpp>
#endif

#ifdef _WIN32
#include <windows.h>
// MinGW leaves these two out of C++, and Microsoft's header does not.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#else
#include "macros.hpp"
#endif

#include "tour/tour.hpp"

#if !defined(min) || !defined(max) || !defined(near) || !defined(ERROR)
#error "The host's macros must still be there"
#endif

namespace {
struct point {
    float x, y;
};
struct rectangle {
    float x, y, w, h;
};
} // namespace

void tour::visit_hosts() {
    visit_vector<point>("a point among macros");
    convert_rectangle<point>(rectangle{1, 2, 3, 4});
#ifdef _WIN32
    visit_rectangle<POINT>(RECT{1, 2, 4, 6});
#endif
}
