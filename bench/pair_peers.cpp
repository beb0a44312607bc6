// The engines' broad phases, a uniform grid and the nested loops, as finders of exact pairs.
#include "pair_peers.hpp"

#ifdef ONAGER_HAVE_BULLET
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#endif
#ifdef ONAGER_HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif
#ifdef ONAGER_HAVE_BOX2D
#include <box2d/b2_dynamic_tree.h>
#endif

#include <numeric>

namespace bench::pairs {
namespace {

template <class Finder, class V>
step start(const frame<V>& scene, float setting) {
    return [finder = std::make_shared<Finder>(scene, setting)](pair_vector& out) {
        finder->find(out);
    };
}

/// Numbers that an engine can be given pointers to.
std::vector<std::uint32_t> numbers_below(std::uint32_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

[[maybe_unused]] std::uint32_t number_at(const void* pointer) {
    return *static_cast<const std::uint32_t*>(pointer);
}

#ifdef ONAGER_HAVE_BULLET
btVector3 corner(glm::vec2 v, float z) {
    return {v.x, v.y, z};
}
btVector3 corner(glm::vec3 v, float) {
    return {v.x, v.y, v.z};
}

/// The setting is the margin by which boxes are fattened. Negated, it also defers the collisions
/// to one pass over the whole tree.
template <class V>
class bullet_broadphase {
public:
    bullet_broadphase(const frame<V>& scene, float margin)
        : scene_{scene}, margin_{std::abs(margin)} {
        tree_.m_deferedcollide = margin < 0;
        for (std::uint32_t i = 0; i < scene.size(); ++i) {
            const int group = i < scene.split ? 2 : 1;
            proxies_.push_back(tree_.createProxy(corner(scene.boxes[i].min, 0),
                                                 corner(scene.boxes[i].max, 1), 0, &numbers_[i],
                                                 group, scene.split != 0 ? 3 - group : 1, nullptr));
        }
    }
    bullet_broadphase(const bullet_broadphase&) = delete;
    bullet_broadphase& operator=(const bullet_broadphase&) = delete;
    // destroyProxy would search every pair for each proxy.
    ~bullet_broadphase() {
        for (btBroadphaseProxy* proxy : proxies_) {
            btAlignedFree(proxy);
        }
    }

    void find(pair_vector& out) {
        gDbvtMargin = margin_;
        for (std::uint32_t i = 0; i < scene_.size(); ++i) {
            tree_.setAabb(proxies_[i], corner(scene_.boxes[i].min, 0),
                          corner(scene_.boxes[i].max, 1), nullptr);
        }
        tree_.calculateOverlappingPairs(nullptr);
        const btBroadphasePairArray& cached =
            tree_.getOverlappingPairCache()->getOverlappingPairArray();
        for (int i = 0; i < cached.size(); ++i) {
            scene_.add_if_overlapping(number_at(cached[i].m_pProxy0->m_clientObject),
                                      number_at(cached[i].m_pProxy1->m_clientObject), out);
        }
    }

private:
    const frame<V>& scene_;
    float margin_;
    std::vector<std::uint32_t> numbers_ = numbers_below(scene_.size());
    btDbvtBroadphase tree_;
    std::vector<btBroadphaseProxy*> proxies_;
};

/// The bare tree, one for each set, with no cache of pairs. The setting is the margin.
template <class V>
class bullet_tree : btDbvt::ICollide {
public:
    bullet_tree(const frame<V>& scene, float margin) : scene_{scene}, margin_{margin} {
        for (std::uint32_t i = 0; i < scene.size(); ++i) {
            leaves_.push_back(tree_of(i).insert(volume(i), &numbers_[i]));
        }
        for (btDbvt& tree : trees_) {
            tree.optimizeTopDown(8);
        }
    }

    void find(pair_vector& out) {
        out_ = &out;
        for (std::uint32_t i = 0; i < scene_.size(); ++i) {
            btDbvtVolume moved = volume(i);
            tree_of(i).update(leaves_[i], moved, margin_);
        }
        trees_[0].collideTTpersistentStack(trees_[0].m_root, tree_of(0).m_root, *this);
    }

private:
    using ICollide::Process;
    void Process(const btDbvtNode* a, const btDbvtNode* b) override {
        scene_.add_if_overlapping(number_at(a->data), number_at(b->data), *out_);
    }

    btDbvt& tree_of(std::uint32_t i) { return trees_[i < scene_.split ? 1 : 0]; }
    [[nodiscard]] btDbvtVolume volume(std::uint32_t i) const {
        return btDbvtVolume::FromMM(corner(scene_.boxes[i].min, 0), corner(scene_.boxes[i].max, 1));
    }

    const frame<V>& scene_;
    float margin_;
    std::vector<std::uint32_t> numbers_ = numbers_below(scene_.size());
    btDbvt trees_[2];
    std::vector<btDbvtNode*> leaves_;
    pair_vector* out_ = nullptr;
};
#endif

#ifdef ONAGER_HAVE_CHIPMUNK
/// The spatial hash, whose setting is its cell in usual sizes, or with 0 the sweep. Of two sets,
/// the hash holds the first and the second queries it; the sweep's queries are linear, so it holds
/// both.
class chipmunk_index {
public:
    chipmunk_index(const frame<glm::vec2>& scene, float cell)
        : scene_{scene}, held_{scene.split != 0 && cell != 0 ? scene.split : scene.size()},
          index_{cell == 0 ? cpSweep1DNew(bounds_of, nullptr)
                           : cpSpaceHashNew(static_cast<double>(cell * scene.usual_size()),
                                            static_cast<int>(4 * held_), bounds_of, nullptr),
                 cpSpatialIndexFree} {
        for (std::uint32_t i = 0; i < held_; ++i) {
            cpSpatialIndexInsert(index_.get(), box(i), i);
        }
    }

    void find(pair_vector& out) {
        out_ = &out;
        if (held_ == scene_.size()) return cpSpatialIndexReindexQuery(index_.get(), on_pair, this);
        cpSpatialIndexReindex(index_.get());
        for (std::uint32_t i = held_; i < scene_.size(); ++i) {
            cpSpatialIndexQuery(index_.get(), box(i), bounds_of(box(i)), on_pair, this);
        }
    }

private:
    using box_type = onager::aabb<glm::vec2>;

    [[nodiscard]] void* box(std::uint32_t i) const {
        return const_cast<box_type*>(&scene_.boxes[i]);
    }

    static cpBB bounds_of(void* object) {
        const box_type& box = *static_cast<box_type*>(object);
        constexpr double touch = 1e-9; // the sweep misses boxes that only touch along x
        return {static_cast<double>(box.min.x), static_cast<double>(box.min.y),
                static_cast<double>(box.max.x) + touch, static_cast<double>(box.max.y)};
    }

    static cpCollisionID on_pair(void* a, void* b, cpCollisionID id, void* data) {
        const auto& self = *static_cast<chipmunk_index*>(data);
        const auto number = [&](void* object) {
            return static_cast<std::uint32_t>(static_cast<box_type*>(object) -
                                              self.scene_.boxes.data());
        };
        const std::uint32_t split = self.scene_.split;
        if (split != 0 && (number(a) < split) == (number(b) < split)) return id;
        self.scene_.add_if_overlapping(number(a), number(b), *self.out_);
        return id;
    }

    const frame<glm::vec2>& scene_;
    std::uint32_t held_;
    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
    pair_vector* out_ = nullptr;
};
#endif

#ifdef ONAGER_HAVE_BOX2D
/// The setting scales the scene, and so in effect the tree's fixed margin.
class box2d_tree {
public:
    box2d_tree(const frame<glm::vec2>& scene, float scale) : scene_{scene}, scale_{scale} {
        for (std::uint32_t i = 0; i < (scene.split != 0 ? scene.split : scene.size()); ++i) {
            proxies_.push_back(tree_.CreateProxy(bounds(i), &numbers_[i]));
        }
    }

    void find(pair_vector& out) {
        out_ = &out;
        for (std::uint32_t i = 0; i < proxies_.size(); ++i) {
            tree_.MoveProxy(proxies_[i], bounds(i), {0, 0});
        }
        for (seeker_ = scene_.split; seeker_ < scene_.size(); ++seeker_) {
            tree_.Query(this, bounds(seeker_));
        }
    }

    bool QueryCallback(int proxy) {
        const std::uint32_t other = number_at(tree_.GetUserData(proxy));
        if (other < seeker_) scene_.add_if_overlapping(other, seeker_, *out_);
        return true;
    }

private:
    [[nodiscard]] b2AABB bounds(std::uint32_t i) const {
        const glm::vec2 low = scene_.boxes[i].min * scale_;
        const glm::vec2 high = scene_.boxes[i].max * scale_;
        return {{low.x, low.y}, {high.x, high.y}};
    }

    const frame<glm::vec2>& scene_;
    float scale_;
    std::vector<std::uint32_t> numbers_ = numbers_below(scene_.size());
    b2DynamicTree tree_;
    std::vector<int> proxies_;
    std::uint32_t seeker_ = 0;
    pair_vector* out_ = nullptr;
};
#endif

/// A dense grid, refilled each frame by a counting sort. The setting is its cell in usual sizes. A
/// pair is reported by the cell that holds the lower corner of its intersection.
template <class V>
class uniform_grid {
    using cell = glm::vec<V::length(), int>;

public:
    uniform_grid(const frame<V>& scene, float size) : scene_{scene} {
        onager::aabb<V> all = scene.boxes[0];
        for (const auto& box : scene.boxes) {
            all = onager::merge(all, box);
        }
        origin_ = all.min;
        for (scale_ = 1 / (size * scene.usual_size());; scale_ /= 2) {
            last_ = cell(all.size() * scale_);
            if (key_of(last_) < 16 * scene.boxes.size()) break;
        }
    }

    void find(pair_vector& out) {
        starts_.assign(key_of(last_) + 2, 0);
        for (std::uint32_t i = 0; i < scene_.size(); ++i) {
            for_each_cell(i, [&](std::size_t key) { ++starts_[key]; });
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(starts_.back());
        for (std::uint32_t i = scene_.size(); i-- > 0;) {
            for_each_cell(i, [&](std::size_t key) { members_[--starts_[key]] = i; });
        }
        for (std::size_t key = 0; key + 1 < starts_.size(); ++key) {
            find_in_cell(key, out);
        }
    }

private:
    void find_in_cell(std::size_t key, pair_vector& out) const {
        const std::uint32_t split = scene_.split;
        for (std::uint32_t i = starts_[key]; i < starts_[key + 1]; ++i) {
            if (split != 0 && members_[i] >= split) return;
            const auto& a = scene_.boxes[members_[i]];
            for (std::uint32_t j = i + 1; j < starts_[key + 1]; ++j) {
                const auto& b = scene_.boxes[members_[j]];
                const V corner = glm::max(a.min, b.min);
                if (glm::all(glm::lessThanEqual(corner, glm::min(a.max, b.max))) &&
                    members_[j] >= split && key_of(cell_of(corner)) == key) {
                    scene_.add(members_[i], members_[j], out);
                }
            }
        }
    }

    [[nodiscard]] cell cell_of(const V& point) const {
        return glm::clamp(cell((point - origin_) * scale_), cell(0), last_);
    }
    [[nodiscard]] std::size_t key_of(const cell& at) const {
        std::size_t key = 0;
        for (glm::length_t axis = V::length(); axis-- > 0;) {
            key = key * static_cast<std::size_t>(last_[axis] + 1) +
                  static_cast<std::size_t>(at[axis]);
        }
        return key;
    }

    template <class Visit>
    void for_each_cell(std::uint32_t i, Visit visit) const {
        const cell low = cell_of(scene_.boxes[i].min);
        const cell high = cell_of(scene_.boxes[i].max);
        constexpr glm::length_t top = V::length() - 1;
        for (int layer = low[top]; layer <= (top == 2 ? high[top] : low[top]); ++layer) {
            cell at = low;
            at[top] = layer;
            for (at.y = low.y; at.y <= high.y; ++at.y) {
                for (at.x = low.x; at.x <= high.x; ++at.x) {
                    visit(key_of(at));
                }
            }
        }
    }

    const frame<V>& scene_;
    V origin_{};
    float scale_ = 1;
    cell last_{};
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> members_;
};

} // namespace

template <class V>
std::vector<peer<V>> bullet() {
#ifdef ONAGER_HAVE_BULLET
    return {{"Bullet", {2, 4, 8, -2, -4, -8}, start<bullet_broadphase<V>, V>},
            {"Bullet, bare tree", {0.05F, 4, 8}, start<bullet_tree<V>, V>}};
#else
    return {};
#endif
}

template <class V>
std::vector<peer<V>> chipmunk() {
#ifdef ONAGER_HAVE_CHIPMUNK
    if constexpr (V::length() == 2) {
        return {{"Chipmunk hash, asserts on", {1, 2, 3, 5}, start<chipmunk_index, V>},
                {"Chipmunk sweep, asserts on", {0}, start<chipmunk_index, V>}};
    }
#endif
    return {};
}

template <class V>
std::vector<peer<V>> box2d() {
#ifdef ONAGER_HAVE_BOX2D
    if constexpr (V::length() == 2) return {{"Box2D", {1 / 32.F, 1 / 128.F}, start<box2d_tree, V>}};
#endif
    return {};
}

template <class V>
peer<V> tuned_grid() {
    return {"tuned grid", {1, 2, 3, 5, 8}, start<uniform_grid<V>, V>};
}

template <class V>
peer<V> nested_loops() {
    const auto start_loops = [](const frame<V>& scene, float) -> step {
        return [&scene](pair_vector& out) {
            for (std::uint32_t a = 0; a < (scene.split != 0 ? scene.split : scene.size()); ++a) {
                for (std::uint32_t b = std::max(a + 1, scene.split); b < scene.size(); ++b) {
                    scene.add_if_overlapping(a, b, out);
                }
            }
        };
    };
    return {"nested loops", {0}, start_loops};
}

template std::vector<peer<glm::vec2>> bullet();
template std::vector<peer<glm::vec3>> bullet();
template std::vector<peer<glm::vec2>> chipmunk();
template std::vector<peer<glm::vec3>> chipmunk();
template std::vector<peer<glm::vec2>> box2d();
template std::vector<peer<glm::vec3>> box2d();
template peer<glm::vec2> tuned_grid();
template peer<glm::vec3> tuned_grid();
template peer<glm::vec2> nested_loops();

} // namespace bench::pairs
