// std::array, which is a range too, and brings in std::sample, std::merge and std::distance.
#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>

using namespace std;

#include "tour/tour.hpp"

void tour::visit_hosts() {
    visit_vector<std::array<float, 2>>("std::array<float, 2>");
    visit_vector<std::array<double, 3>>("std::array<double, 3>");
}
