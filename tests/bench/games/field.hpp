// Filtered rays, box queries and circle casts in a field of boxes, circles and polygons.
#pragma once

#include "parts.hpp"

// The props lie on four layers, and the queries ignore two of them. Every frame asks new questions.
class Field {
  public:
    static constexpr int prop_count = 2000, query_count = 1000, layer_count = 4;
    static constexpr uint32_t ignored_layers = 0b1010;
    static constexpr float side = 1800, ray_length = 320, cast_length = 96, cast_radius = 8, box_side = 64;

    struct Prop {
        aabb2d_shape shape;
        aabb2d_vec position;
        int layer_index;
    };

    struct Query {
        aabb2d_vec origin, delta; // a box spans from the origin to their sum
        float result;             // the time of the first hit, or 1; or how many a box overlaps
    };

    explicit Field(Probe chosen) : probe(chosen), queries(query_count) {
        for (int i = 0; i < prop_count; i++) props.push_back({any_shape(), any_point(), i % layer_count});
    }

    void aim() {
        for (Query &query : queries) {
            query.origin = any_point();
            query.delta = probe == Probe::box ? aabb2d_vec{box_side, box_side}
                                              : random.heading(probe == Probe::ray ? ray_length : cast_length);
        }
    }

    // What a result adds to the figure, which is things found for each query.
    int found(float result) const { return probe == Probe::box ? int(result) : result < 1; }

    Answer answer() const {
        Answer all;
        for (const Query &query : queries) all.values.push_back(query.result);
        return all;
    }

    const Probe probe;
    std::vector<Prop> props;
    std::vector<Query> queries;

  private:
    aabb2d_vec any_point() { return {random.between(0, side), random.between(0, side)}; }

    aabb2d_shape any_shape() {
        const Figure figures[] = {Figure::box, Figure::box, Figure::circle, Figure::polygon};
        const Figure figure = figures[random.below(std::size(figures))];
        const aabb2d_vec half = {random.between(5, 15), random.between(8, 15)};
        const aabb2d_shape shape = shape_of(figure, half);
        return figure == Figure::polygon ? aabb2d_shape_rotated(&shape, random.between(0, full_turn)) : shape;
    }

    Random random{308};
};

class FieldQueries : public Game {
  public:
    explicit FieldQueries(Probe probe) : field(probe) {
        for (const Field::Prop &prop : field.props) {
            const aabb2d_collider_desc desc =
                collider(AABB2D_KIND_STATIC, prop.shape, prop.position, 1u << prop.layer_index);
            aabb2d_add(world, &desc);
        }
        aabb2d_update(world, dt);
        world.check();
        filter.ignore = Field::ignored_layers;
    }

    void prepare() override { field.aim(); }

    void run() override {
        int found = 0;
        for (Field::Query &query : field.queries) {
            query.result = ask(query.origin, query.delta);
            found += field.found(query.result);
        }
        record(found, Field::query_count);
    }

    Answer answer() const override { return field.answer(); }

  private:
    float ask(aabb2d_vec origin, aabb2d_vec delta) {
        if (field.probe == Probe::box)
            return float(
                aabb2d_query_box(world, {origin, origin + delta}, &filter, items, int(std::size(items)), nullptr));
        aabb2d_hit hit;
        const bool hits = field.probe == Probe::ray ? aabb2d_cast_ray(world, origin, delta, &filter, &hit)
                                                    : aabb2d_cast_shape(world, &circle, origin, delta, &filter, &hit);
        return hits ? hit.time : 1;
    }

    Field field;
    World world{Field::prop_count};
    const aabb2d_shape circle = aabb2d_shape_circle(0, 0, Field::cast_radius);
    aabb2d_filter filter{};
    aabb2d_item items[64] = {};
};
