// From C++11: the world lives in a vector, descs start as {}, and lambdas without captures are callbacks.
#define AABB2D_IMPLEMENTATION
#include "aabb2d.h"

#include <cstdio>
#include <vector>

namespace {

enum Stuff : uint32_t { paper, steel };

// The block holds no pointer to itself, so the compiler's own copy of this class is a snapshot.
class World {
  public:
    explicit World(int max_colliders) {
        aabb2d_world_desc desc{};
        desc.max_colliders = max_colliders;
        const size_t size = aabb2d_world_size(&desc);
        block.resize((size + 7) / 8);
        aabb2d_world_init(block.data(), size, &desc);
    }

    aabb2d_world *get() { return reinterpret_cast<aabb2d_world *>(block.data()); }

    aabb2d_id add(int32_t kind, const aabb2d_shape &shape, Stuff stuff) {
        aabb2d_collider_desc desc{};
        desc.kind = kind;
        desc.shape = shape;
        desc.tag = stuff;
        return aabb2d_add(get(), &desc);
    }

  private:
    std::vector<uint64_t> block;
};

} // namespace

int main() {
    World range(16);
    for (const float x : {100.0f, 200.0f, 400.0f})
        range.add(AABB2D_KIND_STATIC, aabb2d_shape_rect(x, -50, 1, 100), paper);
    range.add(AABB2D_KIND_STATIC, aabb2d_shape_rect(300, -50, 1, 100), steel);
    const aabb2d_id bullet = range.add(AABB2D_KIND_ACTOR, aabb2d_shape_rect(-4, -1, 4, 2), steel);
    World before = range;

    std::vector<aabb2d_hit> hits(8);
    aabb2d_move_desc shot{};
    shot.hits = hits.data();
    shot.hit_capacity = static_cast<int32_t>(hits.size());
    shot.respond = [](const aabb2d_world *world, const aabb2d_item *obstacle, void *) -> int32_t {
        return aabb2d_tag(world, obstacle->id) == paper ? AABB2D_RESPONSE_CROSS : AABB2D_RESPONSE_STOP;
    };
    const aabb2d_move_result result = aabb2d_move(range.get(), bullet, {10000, 0}, &shot);
    hits.resize(static_cast<size_t>(result.listed_count));

    for (const aabb2d_hit &hit : hits) {
        std::printf("x = %g: %s\n", hit.point.x,
                    hit.response == AABB2D_RESPONSE_CROSS ? "through paper" : "stopped by steel");
    }
    const float saved_x = aabb2d_position(before.get(), bullet).x;
    std::printf("The bullet is at %g, and in the copy still at %g.\n", result.position.x, saved_x);
    return hits.size() == 3 && result.position.x == 300 && saved_x == 0 ? 0 : 1;
}
