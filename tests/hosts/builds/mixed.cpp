// Joins the builds of lanes.cpp in one program.
namespace tour_sse2 {
void visit_hosts();
}
namespace tour_avx2 {
void visit_hosts();
}
namespace tour_one_wide {
void visit_hosts();
}

namespace tour {

void visit_hosts() {
    tour_sse2::visit_hosts();
    tour_avx2::visit_hosts();
    tour_one_wide::visit_hosts();
}

} // namespace tour
