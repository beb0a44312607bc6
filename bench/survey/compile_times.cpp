// What it costs to include a part of Onager, beside GLM's own main header.
#include "../harness/row.hpp"

#include <cstdlib>

namespace bench {
namespace {

bool compile(const std::string& header) {
    const std::string command = "'" BENCH_COMPILER "' -std=c++17 '@" BENCH_INCLUDE_FLAGS
                                "' -x c++ -c /dev/null -o /dev/null -include " +
                                header;
    return std::system(command.c_str()) == 0;
}

bool add_header(const std::string& name) {
    return add_row("compile time, " + name, {1 / 1.5}, [name]() -> contest {
        const auto ours = [name] { return compile("onager/" + name); };
        const auto glm = [] { return compile("glm/glm.hpp"); };
        return {1, {"", ours}, {{"glm/glm.hpp", glm}}, [=] { return ours() && glm(); }};
    });
}

const bool added =
    add_header("ballistics.hpp") && add_header("geometry.hpp") && add_header("filtering.hpp");

} // namespace
} // namespace bench
