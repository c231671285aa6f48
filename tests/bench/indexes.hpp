// Box2D's and Chipmunk's spatial indexes over a scene's boxes, behind the same few calls.
// Visitors get candidates, and make the exact test themselves.
#pragma once

#include "scene.hpp"
#include "setting.hpp"

#include <box2d/b2_dynamic_tree.h>
#include <chipmunk/chipmunk.h>

// How far to stretch a box. Its first stretch is cut to a share of that: boxes that all left their stretched
// bounds in the same frame would make a tree's first rounds unlike its steady state.
inline aabb2d_vec lead_of(const Scene &scene, uint32_t i, int frames_ahead, bool is_first) {
    if (i >= scene.dynamic_count) return {0, 0};
    const float frames = float(frames_ahead) * (is_first ? float(scramble(i) % 64 + 1) / 64 : 1);
    const aabb2d_vec velocity = scene.velocity(i);
    return {velocity.x * frames, velocity.y * frames};
}

// The tree has a built-in margin, so it is kept in the scene's units before scaling.
class Box2dIndex {
  public:
    Box2dIndex(const Scene &indexed, const Setting &tuning)
        : scene(indexed), setting(tuning), to_tree(1 / indexed.spec.scale), proxies(indexed.count()),
          fat_boxes(indexed.count()) {}

    void insert(uint32_t i) {
        stretch(i, !is_settled);
        proxies[i] = tree.CreateProxy(in_tree(fat_boxes[i]), &fat_boxes[i]);
    }

    void remove(uint32_t i) { tree.DestroyProxy(proxies[i]); }
    void settle() { is_settled = true; }
    const aabb2d_box &fat_box(uint32_t i) const { return fat_boxes[i]; }

    // True when the box had left its stretched bounds.
    bool update(uint32_t i) {
        const aabb2d_box &box = scene.boxes[i], &fat = fat_boxes[i];
        if ((fat.min.x <= box.min.x) & (fat.min.y <= box.min.y) & (box.max.x <= fat.max.x) & (box.max.y <= fat.max.y))
            return false;
        remove(i);
        insert(i);
        return true;
    }

    template <class Visit> void query(const aabb2d_box &box, Visit visit) const {
        Callback<Visit> callback{*this, visit};
        tree.Query(&callback, in_tree(box));
    }

    // The visitor returns the time of the nearest hit so far.
    template <class Visit> void cast(aabb2d_vec origin, aabb2d_vec delta, Visit visit) const {
        Callback<Visit> callback{*this, visit};
        const b2Vec2 from(origin.x, origin.y), to(origin.x + delta.x, origin.y + delta.y);
        tree.RayCast(&callback, {to_tree * from, to_tree * to, 1});
    }

  private:
    template <class Visit> struct Callback {
        const Box2dIndex &index;
        Visit &visit;

        bool QueryCallback(int32 proxy) {
            visit(index.index_of(proxy));
            return true;
        }
        float RayCastCallback(const b2RayCastInput &, int32 proxy) { return float(visit(index.index_of(proxy))); }
    };

    uint32_t index_of(int32 proxy) const {
        return uint32_t(static_cast<const aabb2d_box *>(tree.GetUserData(proxy)) - fat_boxes.data());
    }

    b2AABB in_tree(const aabb2d_box &box) const {
        return {to_tree * b2Vec2(box.min.x, box.min.y), to_tree * b2Vec2(box.max.x, box.max.y)};
    }

    void stretch(uint32_t i, bool is_first) {
        const aabb2d_box &box = scene.boxes[i];
        const aabb2d_vec lead = lead_of(scene, i, setting.frames_ahead, is_first);
        const float margin = i < scene.dynamic_count ? float(setting.margin) * scene.spec.scale : 0;
        fat_boxes[i] = {{box.min.x - margin + b2Min(lead.x, 0.0f), box.min.y - margin + b2Min(lead.y, 0.0f)},
                        {box.max.x + margin + b2Max(lead.x, 0.0f), box.max.y + margin + b2Max(lead.y, 0.0f)}};
    }

    const Scene &scene;
    const Setting setting;
    const float to_tree;
    b2DynamicTree tree;
    std::vector<int32> proxies;
    std::vector<aabb2d_box> fat_boxes;
    bool is_settled = false;
};

// Its objects are the addresses of the scene's boxes.
class ChipmunkIndex {
  public:
    ChipmunkIndex(const Scene &indexed, const Setting &tuning, const ChipmunkIndex *statics = nullptr)
        : scene(indexed), setting(tuning), index(create(statics ? statics->index.get() : nullptr), cpSpatialIndexFree) {
        if (setting.frames_ahead) cpBBTreeSetVelocityFunc(index.get(), velocity_of);
    }

    void insert(uint32_t i) { cpSpatialIndexInsert(activate(), object(i), i); }
    void remove(uint32_t i) { cpSpatialIndexRemove(activate(), object(i), i); }
    void update(uint32_t i) { cpSpatialIndexReindexObject(activate(), object(i), i); }
    void update_all() { cpSpatialIndexReindex(activate()); }

    void settle() {
        if (setting.method == Method::chipmunk_tree) cpBBTreeOptimize(activate());
        is_settled = true;
    }

    template <class Visit> void query(const aabb2d_box &box, Visit visit) const {
        Callback<Visit> callback{scene.boxes.data(), visit};
        cpSpatialIndexQuery(index.get(), &callback, bounds_of(box), Callback<Visit>::on_box, &callback);
    }

    // The visitor returns the time of the nearest hit so far.
    template <class Visit> void cast(aabb2d_vec origin, aabb2d_vec delta, Visit visit) const {
        Callback<Visit> callback{scene.boxes.data(), visit};
        const cpVect from = cpv(origin.x, origin.y), to = cpvadd(from, cpv(delta.x, delta.y));
        cpSpatialIndexSegmentQuery(index.get(), &callback, from, to, 1, Callback<Visit>::on_ray, &callback);
    }

    // Updates every box, and visits the candidate pairs, those with statics too.
    template <class Visit> void update_and_pair(Visit visit) {
        Callback<Visit> callback{scene.boxes.data(), visit};
        cpSpatialIndexReindexQuery(activate(), Callback<Visit>::on_pair, &callback);
    }

  private:
    template <class Visit> struct Callback {
        const aabb2d_box *first;
        Visit &visit;

        uint32_t index_of(const void *box) const { return uint32_t(static_cast<const aabb2d_box *>(box) - first); }

        static cpCollisionID on_box(void *, void *box, cpCollisionID id, void *data) {
            const auto *self = static_cast<const Callback *>(data);
            self->visit(self->index_of(box));
            return id;
        }
        static cpFloat on_ray(void *, void *box, void *data) {
            const auto *self = static_cast<const Callback *>(data);
            return self->visit(self->index_of(box));
        }
        static cpCollisionID on_pair(void *a, void *b, cpCollisionID id, void *data) {
            const auto *self = static_cast<const Callback *>(data);
            self->visit(self->index_of(a), self->index_of(b));
            return id;
        }
    };

    static cpBB bounds_of(const aabb2d_box &box) { return cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y); }
    static cpBB object_bounds(void *box) { return bounds_of(*static_cast<const aabb2d_box *>(box)); }

    static cpBB transposed_bounds(void *box) {
        const cpBB bounds = object_bounds(box);
        return cpBBNew(bounds.b, bounds.l, bounds.t, bounds.r);
    }

    // The tree stretches a box by a tenth of this. It passes no context, hence `active`.
    static cpVect velocity_of(void *box) {
        const auto i = uint32_t(static_cast<const aabb2d_box *>(box) - active->scene.boxes.data());
        const aabb2d_vec lead = lead_of(active->scene, i, active->setting.frames_ahead, !active->is_settled);
        return cpv(10 * lead.x, 10 * lead.y);
    }

    cpSpatialIndex *create(cpSpatialIndex *statics) const {
        if (setting.method == Method::chipmunk_tree) return cpBBTreeNew(object_bounds, statics);
        if (setting.method == Method::chipmunk_sweep)
            return cpSweep1DNew(setting.sweeps_y ? transposed_bounds : object_bounds, statics);
        const int buckets = setting.buckets * int(statics ? scene.dynamic_count : scene.count());
        return cpSpaceHashNew(double(setting.cell) * scene.spec.scale, buckets, object_bounds, statics);
    }

    cpSpatialIndex *activate() {
        active = this;
        return index.get();
    }

    void *object(uint32_t i) const { return const_cast<aabb2d_box *>(&scene.boxes[i]); }

    static inline const ChipmunkIndex *active = nullptr;
    const Scene &scene;
    const Setting setting;
    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex *)> index;
    bool is_settled = false;
};
