// The filtered queries on Box2D's tree and shapes.
#include "../games/field.hpp"
#include "circles.hpp"
#include "peers.hpp"

#include <algorithm>
#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

namespace {

// In the world's coordinates.
struct Prop {
    b2AABB bounds;
    uint32_t layer;
    int32_t type;
    b2CircleShape circle;
    b2PolygonShape polygon;

    explicit Prop(const Field::Prop &from) : layer(1u << from.layer_index), type(from.shape.type) {
        const aabb2d_box box = aabb2d_shape_bounds(&from.shape, from.position);
        bounds = {to_box2d(box.min), to_box2d(box.max)};
        circle.m_p = to_box2d(from.position);
        circle.m_radius = from.shape.radius;
        if (is_circle()) return;
        b2Vec2 points[b2_maxPolygonVertices];
        for (int i = 0; i < from.shape.count; i++) points[i] = to_box2d(from.position + from.shape.points[i]);
        polygon.Set(points, from.shape.count);
    }

    bool is_circle() const { return type == AABB2D_SHAPE_CIRCLE; }
    bool is_seen() const { return layer & ~Field::ignored_layers; }

    // The bounds have tested the box's own axes, which leaves the polygon's. This is quicker than b2TestOverlap.
    bool overlaps(const b2AABB &box) const {
        if (is_circle()) return circle_overlaps_box(circle.m_p, circle.m_radius, box);
        if (!b2TestOverlap(box, bounds)) return false;
        for (int i = 0; type != AABB2D_SHAPE_BOX && i < polygon.m_count; i++) {
            const b2Vec2 normal = polygon.m_normals[i];
            if (b2Dot(normal, box.GetCenter() - polygon.m_vertices[i]) >= b2Dot(b2Abs(normal), box.GetExtents()))
                return false;
        }
        return true;
    }

    float ray_time(const b2RayCastInput &ray) const {
        b2RayCastOutput hit;
        const bool hits =
            is_circle() ? circle.RayCast(&hit, ray, identity(), 0) : polygon.RayCast(&hit, ray, identity(), 0);
        return hits ? hit.fraction : ray.maxFraction;
    }

    float cast_time(b2Vec2 origin, b2Vec2 delta) const {
        if (!is_circle())
            return circle_cast_time(origin, Field::cast_radius, delta,
                                    proxy_of(polygon.m_vertices, polygon.m_count, 0));
        b2CircleShape sum = circle;
        sum.m_radius += Field::cast_radius;
        b2RayCastOutput hit;
        return sum.RayCast(&hit, {origin, origin + delta, 1}, identity(), 0) ? hit.fraction : 1;
    }
};

// Box2D's tree knows nothing of layers, so it is also tried with a tree for each.
class Box2dField : public Game {
  public:
    Box2dField(Probe probe, bool splits_layers)
        : field(probe), props(field.props.begin(), field.props.end()), trees(splits_layers ? Field::layer_count : 1) {
        for (size_t i = 0; i < props.size(); i++)
            trees[splits_layers ? field.props[i].layer_index : 0].insert(props[i].bounds, &props[i]);
        for (size_t i = 0; i < trees.size(); i++)
            if (!splits_layers || (1u << i & ~Field::ignored_layers)) searched.push_back(&trees[i]);
    }

    void prepare() override { field.aim(); }

    void run() override {
        int found = 0;
        for (Field::Query &query : field.queries) {
            query.result = ask(to_box2d(query.origin), to_box2d(query.delta));
            found += field.found(query.result);
        }
        record(found, Field::query_count);
    }

    Answer answer() const override { return field.answer(); }

  private:
    float ask(b2Vec2 origin, b2Vec2 delta) {
        if (field.probe == Probe::box) return float(list_overlaps({origin, origin + delta}));
        return field.probe == Probe::ray ? cast_ray(origin, delta) : cast_circle(origin, delta);
    }

    size_t list_overlaps(const b2AABB &box) {
        listed.clear();
        for (const Tree<Prop> *tree : searched)
            tree->query(box, [&](const Prop &prop) {
                if (prop.is_seen() && prop.overlaps(box)) listed.push_back(&prop);
            });
        return listed.size();
    }

    float cast_ray(b2Vec2 origin, b2Vec2 delta) const {
        float time = 1;
        for (const Tree<Prop> *tree : searched)
            tree->cast({origin, origin + delta, time}, [&](const Prop &prop, const b2RayCastInput &ray) {
                if (prop.is_seen()) time = prop.ray_time(ray);
                return time;
            });
        return time;
    }

    // The tree has no shape cast. Candidates are culled as in its ray cast: by the path so far, and by its line.
    float cast_circle(b2Vec2 origin, b2Vec2 delta) const {
        const b2Vec2 half(Field::cast_radius, Field::cast_radius), across = 1 / delta.Length() * delta.Skew();
        b2AABB path = swept_bounds(origin, origin + delta, half);
        float time = 1;
        for (const Tree<Prop> *tree : searched)
            tree->query(path, [&](const Prop &prop) {
                if (!prop.is_seen() || !b2TestOverlap(path, prop.bounds)) return;
                const float offset = b2Abs(b2Dot(across, prop.bounds.GetCenter() - origin));
                if (offset > b2Dot(b2Abs(across), prop.bounds.GetExtents()) + Field::cast_radius) return;
                time = std::min(time, prop.cast_time(origin, delta));
                path = swept_bounds(origin, origin + time * delta, half);
            });
        return time;
    }

    Field field;
    std::vector<Prop> props;
    std::vector<Tree<Prop>> trees;
    std::vector<const Tree<Prop> *> searched;
    std::vector<const Prop *> listed;
};

} // namespace

std::vector<Entry> box2d_fields(Probe probe) {
    return {entry<Box2dField>("Box2D, one tree", Field::query_count, probe, false),
            entry<Box2dField>("Box2D, a tree a layer", Field::query_count, probe, true)};
}
