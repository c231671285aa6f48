// Box2D's dynamic tree, holding pointers and taking lambdas.
#pragma once

#include "aabb2d.h"

#include <box2d/b2_dynamic_tree.h>

inline b2Vec2 to_box2d(aabb2d_vec v) { return {v.x, v.y}; }

inline b2Transform identity() {
    b2Transform transform;
    transform.SetIdentity();
    return transform;
}

// The bounds of a box that travels between two points.
inline b2AABB swept_bounds(b2Vec2 from, b2Vec2 to, b2Vec2 half) {
    return {b2Min(from, to) - half, b2Max(from, to) + half};
}

inline b2AABB widened(const b2AABB &box, float margin) {
    return {box.lowerBound - b2Vec2(margin, margin), box.upperBound + b2Vec2(margin, margin)};
}

template <class Item> class Tree {
  public:
    int32 insert(const b2AABB &bounds, Item *item) { return tree.CreateProxy(bounds, item); }

    // Box2D's own margin suits metres, so the caller chooses one. True if the proxy had to move.
    bool update(int32 proxy, const b2AABB &bounds, float margin, b2Vec2 ahead = {0, 0}) {
        if (tree.GetFatAABB(proxy).Contains(bounds)) return false;
        tree.MoveProxy(proxy, widened(bounds, margin), 1 / b2_aabbMultiplier * ahead);
        return true;
    }

    const b2AABB &fat_bounds(int32 proxy) const { return tree.GetFatAABB(proxy); }

    template <class Visit> void query(const b2AABB &bounds, Visit visit) const {
        Callback<Visit> callback{tree, visit};
        tree.Query(&callback, bounds);
    }

    // The visitor returns the fraction of the ray that is still of interest.
    template <class Visit> void cast(const b2RayCastInput &ray, Visit visit) const {
        Callback<Visit> callback{tree, visit};
        tree.RayCast(&callback, ray);
    }

  private:
    template <class Visit> struct Callback {
        const b2DynamicTree &tree;
        Visit &visit;

        Item &item(int32 proxy) const { return *static_cast<Item *>(tree.GetUserData(proxy)); }
        float RayCastCallback(const b2RayCastInput &ray, int32 proxy) const { return visit(item(proxy), ray); }

        bool QueryCallback(int32 proxy) const {
            visit(item(proxy));
            return true;
        }
    };

    b2DynamicTree tree;
};
