// aabb2d worlds, in memory of their own.
#pragma once

#include "scene.hpp"

#include <memory>
#include <stdexcept>

// Left uncleared, so that the pages of a roomy array cost nothing until they are used.
template <class Type> std::unique_ptr<Type[]> uncleared(size_t count) {
    return std::unique_ptr<Type[]>(new Type[count]);
}

// A default world: only its capacity and gravity are set.
class World {
  public:
    explicit World(size_t max_colliders, aabb2d_vec gravity = {0, 0}) {
        aabb2d_world_desc desc{};
        desc.max_colliders = int32_t(max_colliders);
        desc.gravity = gravity;
        const size_t size = aabb2d_world_size(&desc);
        memory = uncleared<uint64_t>(size / 8 + 1);
        world = aabb2d_world_init(memory.get(), size, &desc);
        if (!world) throw std::runtime_error("aabb2d_world_init refused a world");
    }

    operator aabb2d_world *() const { return world; }

    // A refused call is quick, and must not pass for a fast one.
    void check() const {
        if (const char *error = aabb2d_last_error(world)) throw std::runtime_error(error);
    }

  private:
    std::unique_ptr<uint64_t[]> memory;
    aabb2d_world *world;
};

// A world that follows a scene. Each collider's tag is its index there.
class SceneWorld : public World {
  public:
    explicit SceneWorld(const Scene &followed) : World(followed.count()), scene(followed), ids(followed.count()) {}

    void add(uint32_t i, bool is_trigger = false) {
        const aabb2d_vec size = scene.size(i);
        aabb2d_collider_desc desc{};
        desc.kind = i < scene.dynamic_count ? AABB2D_KIND_ACTOR : AABB2D_KIND_STATIC;
        desc.shape = aabb2d_shape_rect(0, 0, size.x, size.y);
        desc.position = scene.boxes[i].min;
        desc.is_trigger = is_trigger;
        desc.tag = i;
        ids[i] = aabb2d_add(*this, &desc);
    }

    void add_all() {
        for (uint32_t i = 0; i < scene.count(); i++) add(i);
    }

    // Lays the frame's movers out as the arrays that a game would keep.
    void gather_movers() {
        mover_ids.resize(scene.movers.size());
        positions.resize(scene.movers.size());
        for (size_t k = 0; k < positions.size(); k++) {
            mover_ids[k] = ids[scene.movers[k]];
            positions[k] = scene.boxes[scene.movers[k]].min;
        }
    }

    // The gathered ids of replaced boxes are stale by the time they are moved, and so are skipped.
    void apply_frame() {
        for (const uint32_t i : scene.replaced) aabb2d_remove(*this, ids[i]);
        for (const uint32_t i : scene.replaced) add(i);
        aabb2d_set_positions(*this, mover_ids.data(), positions.data(), int(positions.size()));
    }

  private:
    const Scene &scene;
    std::vector<aabb2d_id> ids, mover_ids;
    std::vector<aabb2d_vec> positions;
};
