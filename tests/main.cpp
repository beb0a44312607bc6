#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include "support.hpp"

void test::on_assert(const char* message) noexcept {
    if (assertion_counter != nullptr) {
        ++*assertion_counter;
    } else {
        FAIL_CHECK("ONAGER_ASSERT: " << doctest::String{message});
    }
}
