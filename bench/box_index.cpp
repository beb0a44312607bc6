// The box index beside Embree, for rays and building, and beside Box2D's and Bullet's trees.
#include "harness/row.hpp"
#include "scenes.hpp"

#include <onager/broadphase/box_index.hpp>

#include <benchmark/benchmark.h>

#ifdef ONAGER_HAVE_EMBREE
#include <embree3/rtcore.h>
#endif
#ifdef ONAGER_HAVE_BOX2D
#include <box2d/b2_dynamic_tree.h>
#endif
#ifdef ONAGER_HAVE_BULLET
#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#endif

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace {

using bench::scenes::boxes;
using onager::aabb;

/// Too many for a branch predictor to learn.
[[maybe_unused]] constexpr std::size_t query_count = 32'768;

[[maybe_unused]] glm::vec3 in_3d(glm::vec2 v, float z) {
    return {v, z};
}
[[maybe_unused]] glm::vec3 in_3d(glm::vec3 v, float) {
    return v;
}

template <class V>
onager::box_index<V> index_of(const boxes<V>& scene) {
    onager::box_index<V> index;
    benchmark::DoNotOptimize(index.build(scene));
    return index;
}

/// A side that writes one answer for each query.
template <class Query, class Answer, class Ask>
BENCH_LOOP void answer_all(const std::vector<Query>& queries, std::vector<Answer>& answers,
                           const Ask& ask) {
    std::transform(queries.begin(), queries.end(), answers.begin(), ask);
}

/// Sides that answer the same queries, and must agree exactly.
template <class Query, class Answer>
class quiz {
public:
    explicit quiz(std::vector<Query> queries)
        : queries_{std::make_shared<std::vector<Query>>(std::move(queries))} {}

    /// The first side to be added is ours.
    template <class Ask>
    void add(std::string name, Ask ask) {
        auto answers =
            answers_.emplace_back(std::make_shared<std::vector<Answer>>(queries_->size()));
        sides_.push_back({std::move(name), [queries = queries_, answers, ask] {
                              answer_all(*queries, *answers, ask);
                          }});
    }

    [[nodiscard]] bench::contest contest() const {
        const auto same_answers = [sides = sides_, answers = answers_] {
            for (const bench::contender& side : sides) {
                side.pass();
            }
            return std::all_of(answers.begin() + 1, answers.end(),
                               [&](const auto& theirs) { return *theirs == *answers[0]; });
        };
        return {queries_->size(), sides_[0], {sides_.begin() + 1, sides_.end()}, same_answers};
    }

private:
    std::shared_ptr<std::vector<Query>> queries_;
    std::vector<bench::contender> sides_;
    std::vector<std::shared_ptr<std::vector<Answer>>> answers_;
};

#ifdef ONAGER_HAVE_EMBREE

template <class V>
struct segment {
    V from;
    V to;
};

/// Segments between two random points of the box around the scene's centres.
template <class V>
std::vector<segment<V>> segments_in(const boxes<V>& scene) {
    aabb<V> all{scene[0].center(), scene[0].center()};
    for (const aabb<V>& box : scene) {
        all = onager::merge(all, box.center());
    }
    bench::draws random{21};
    const auto point = [&] { return all.min + all.size() * random.vector<V>(0, 1); };
    return bench::many(query_count, [&] { return segment<V>{point(), point()}; });
}

/// The boxes as user geometry, on one thread. A 2D scene is a thin slab around its rays.
template <class V>
class embree_scene {
public:
    embree_scene(boxes<V> scene, RTCBuildQuality quality, RTCSceneFlags flags)
        : boxes_{std::move(scene)} {
        rtcSetSceneBuildQuality(scene_, quality);
        rtcSetSceneFlags(scene_, flags);
        rtcSetGeometryBuildQuality(geometry_, quality);
        rtcSetGeometryUserPrimitiveCount(geometry_, static_cast<unsigned>(boxes_.size()));
        rtcSetGeometryUserData(geometry_, boxes_.data());
        rtcSetGeometryBoundsFunction(geometry_, bound, nullptr);
        rtcSetGeometryIntersectFunction(geometry_, intersect);
        rtcAttachGeometry(scene_, geometry_);
        build();
    }
    embree_scene(const embree_scene&) = delete;
    embree_scene& operator=(const embree_scene&) = delete;
    ~embree_scene() {
        rtcReleaseGeometry(geometry_);
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    void build() {
        rtcCommitGeometry(geometry_);
        rtcCommitScene(scene_);
    }

    /// The time of the first hit, or -1. Embree is asked for no normal, point or choice among ties.
    [[nodiscard]] float cast(const segment<V>& s) const {
        const glm::vec3 from = in_3d(s.from, 0);
        const glm::vec3 motion = in_3d(s.to - s.from, 0);
        query context{{}, s.from, s.to - s.from};
        rtcInitIntersectContext(&context.base);
        RTCRayHit ray;
        ray.ray = {from.x, from.y, from.z, 0, motion.x, motion.y, motion.z, 0, 1, ~0U, 0, 0};
        ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene_, &context.base, &ray);
        return ray.hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : ray.ray.tfar;
    }

private:
    struct query {
        RTCIntersectContext base;
        V from;
        V motion;
    };

    /// Embree's traversal rounds, so it needs a little room to find every hit.
    static void bound(const RTCBoundsFunctionArguments* call) {
        const aabb<V>& box = static_cast<const aabb<V>*>(call->geometryUserPtr)[call->primID];
        const glm::vec3 lo = in_3d(box.min, 0) - 0x1p-5F;
        const glm::vec3 hi = in_3d(box.max, 0) + 0x1p-5F;
        *call->bounds_o = {lo.x, lo.y, lo.z, 0, hi.x, hi.y, hi.z, 0};
    }

    static void intersect(const RTCIntersectFunctionNArguments* call) {
        const aabb<V>& box = static_cast<const aabb<V>*>(call->geometryUserPtr)[call->primID];
        const auto& asked = *reinterpret_cast<const query*>(call->context);
        auto& ray = *reinterpret_cast<RTCRayHit*>(call->rayhit);
        float enter = 0;
        float leave = ray.ray.tfar;
        for (glm::length_t axis = 0; axis < V::length(); ++axis) {
            const float to_min = (box.min[axis] - asked.from[axis]) / asked.motion[axis];
            const float to_max = (box.max[axis] - asked.from[axis]) / asked.motion[axis];
            enter = std::max(enter, std::min(to_min, to_max));
            leave = std::min(leave, std::max(to_min, to_max));
        }
        if (enter > leave) return;
        ray.ray.tfar = enter;
        ray.hit.geomID = call->geomID;
        ray.hit.primID = call->primID;
    }

    boxes<V> boxes_;
    RTCDevice device_ = rtcNewDevice("threads=1");
    RTCScene scene_ = rtcNewScene(device_);
    RTCGeometry geometry_ = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_USER);
};

/// Reads the time and the index, which is what Embree gives. With `Whole`, it also pays for the
/// normal and the point.
template <bool Whole = false, class V>
float first_time(const onager::box_index<V>& index, const segment<V>& s) {
    const auto hit = index.cast_segment(s.from, s.to);
    if (!hit) return -1;
    if constexpr (Whole) {
        benchmark::DoNotOptimize(hit);
    } else {
        benchmark::DoNotOptimize(std::size_t{hit->index});
    }
    return hit->t;
}

template <bool Whole = false, class V>
bench::contest rays(const boxes<V>& scene) {
    quiz<segment<V>, float> sides{segments_in(scene)};
    sides.add("box_index", [index = index_of(scene)](const segment<V>& s) {
        return first_time<Whole>(index, s);
    });
    for (const auto quality : {RTC_BUILD_QUALITY_MEDIUM, RTC_BUILD_QUALITY_HIGH}) {
        const auto peer = std::make_shared<embree_scene<V>>(scene, quality, RTC_SCENE_FLAG_NONE);
        sides.add(quality == RTC_BUILD_QUALITY_HIGH ? "Embree, high quality" : "Embree",
                  [peer](const segment<V>& s) { return peer->cast(s); });
    }
    return sides.contest();
}

/// Both sides rebuild in memory that they already hold.
template <class V>
bench::contest building(const boxes<V>& scene) {
    const auto index = std::make_shared<onager::box_index<V>>();
    const auto peer =
        std::make_shared<embree_scene<V>>(scene, RTC_BUILD_QUALITY_LOW, RTC_SCENE_FLAG_DYNAMIC);
    const auto build = [=] { benchmark::DoNotOptimize(index->build(scene)); };
    const auto same_answers = [=] {
        build();
        peer->build();
        const auto segments = segments_in(scene);
        return std::all_of(segments.begin(), segments.end(), [&](const segment<V>& s) {
            return first_time(*index, s) == peer->cast(s);
        });
    };
    return {scene.size(),
            {"box_index", build},
            {{"Embree, low quality", [=] { peer->build(); }}},
            same_answers};
}

#endif

#ifdef ONAGER_HAVE_BULLET

/// Sums up a set of indices, whatever their order.
std::uint64_t mark_of(std::uint64_t index) {
    return (index + 1) * (index + 0x1'0000'0001U);
}

template <class V>
btDbvtVolume volume_of(const aabb<V>& box) {
    const glm::vec3 lo = in_3d(box.min, 0);
    const glm::vec3 hi = in_3d(box.max, 1);
    return btDbvtVolume::FromMM({lo.x, lo.y, lo.z}, {hi.x, hi.y, hi.z});
}

template <class V>
void add_bullet(quiz<aabb<V>, std::uint64_t>& sides, const boxes<V>& scene, bool top_down) {
    struct collector : btDbvt::ICollide {
        using ICollide::Process;
        void Process(const btDbvtNode* leaf) override {
            marks += mark_of(static_cast<std::uint32_t>(leaf->dataAsInt));
        }
        std::uint64_t marks = 0;
    };
    const auto tree = std::make_shared<btDbvt>();
    for (std::size_t i = 0; i < scene.size(); ++i) {
        tree->insert(volume_of(scene[i]), nullptr)->dataAsInt = static_cast<int>(i);
    }
    if (top_down) tree->optimizeTopDown(8);
    const auto stack = std::make_shared<btNodeStack>();
    sides.add(top_down ? "Bullet, rebuilt tree" : "Bullet", [=](const aabb<V>& query) {
        collector found;
        tree->collideTVNoStackAlloc(tree->m_root, volume_of(query), *stack, found);
        return found.marks;
    });
}

#ifdef ONAGER_HAVE_BOX2D
b2AABB box2d_box(const aabb<glm::vec2>& box) {
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

/// Box2D's tree holds fattened boxes, so each one that it reports is tested again.
void add_box2d(quiz<aabb<glm::vec2>, std::uint64_t>& sides, const boxes<glm::vec2>& scene) {
    struct level {
        boxes<glm::vec2> exact;
        b2DynamicTree tree;
    };
    struct collector {
        bool QueryCallback(int32 proxy) {
            const auto* box = static_cast<const aabb<glm::vec2>*>(in.tree.GetUserData(proxy));
            if (onager::overlaps(*box, query))
                marks += mark_of(static_cast<std::uint64_t>(box - in.exact.data()));
            return true;
        }
        const level& in;
        aabb<glm::vec2> query;
        std::uint64_t marks;
    };
    const auto peer = std::make_shared<level>();
    peer->exact = scene;
    for (aabb<glm::vec2>& box : peer->exact) {
        peer->tree.CreateProxy(box2d_box(box), &box);
    }
    sides.add("Box2D", [peer](const aabb<glm::vec2>& query) {
        collector found{*peer, query, 0};
        peer->tree.Query(&found, box2d_box(query));
        return found.marks;
    });
}
#endif

/// Each query has sides of up to `largest`, and lies near one of the boxes.
template <class V>
bench::contest box_queries(const boxes<V>& scene, float largest) {
    bench::draws random{22};
    quiz<aabb<V>, std::uint64_t> sides{bench::many(query_count / 4, [&] {
        const V beside = scene[random.below(static_cast<std::uint32_t>(scene.size()))].center();
        const V center = beside + random.vector<V>(-largest, largest) / 2.F;
        return bench::scenes::box_at(center, random.vector<V>(0, largest));
    })};
    sides.add("box_index", [index = index_of(scene)](const aabb<V>& query) {
        std::uint64_t marks = 0;
        index.overlapping(query, [&marks](std::uint32_t i) { marks += mark_of(i); });
        return marks;
    });
    add_bullet(sides, scene, false);
    add_bullet(sides, scene, true);
#ifdef ONAGER_HAVE_BOX2D
    if constexpr (V::length() == 2) add_box2d(sides, scene);
#endif
    return sides.contest();
}

#endif

/// Adds the rows of one scene, and gives the name of its row of rays.
template <class V>
std::string add_rows(const std::string& name, [[maybe_unused]] boxes<V> (*make)(std::size_t),
                     [[maybe_unused]] std::size_t count, [[maybe_unused]] double ray_target,
                     [[maybe_unused]] float query_size) {
    std::string ray_row = "index rays: " + name;
#ifdef ONAGER_HAVE_EMBREE
    bench::add_row(ray_row, {ray_target}, [=] { return rays(make(count)); });
    bench::add_row("index build: " + name, {1}, [=] { return building(make(count)); });
#endif
#ifdef ONAGER_HAVE_BULLET
    bench::add_row("index boxes: " + name, {2},
                   [=] { return box_queries(make(count), query_size); });
#endif
    return ray_row;
}

const bool added = [] {
    namespace scenes = bench::scenes;
    std::vector<std::string> ray_rows{add_rows("cube 10,000", scenes::cube, 10'000, 3, 400),
                                      add_rows("ground 10,000", scenes::ground, 10'000, 1, 48),
                                      add_rows("clusters 10,000", scenes::clusters, 10'000, 1, 48),
                                      add_rows("mixed 10,000", scenes::mixed, 10'000, 1, 48)};
    add_rows("cube 100,000", scenes::cube, 100'000, 3, 400);
#ifdef ONAGER_HAVE_EMBREE
    bench::add_row("index rays: cube 10,000, with normal and point", {1},
                   [] { return rays<true>(scenes::cube(10'000)); });
#endif
    return bench::add_mean("index rays: mean of four scenes", 2, std::move(ray_rows));
}();

} // namespace
