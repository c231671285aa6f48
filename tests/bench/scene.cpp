#include "scene.hpp"

#include <algorithm>
#include <numeric>

namespace {

aabb2d_box area(float width, float height) { return {{0, 0}, {std::round(width), std::round(height)}}; }

void bounce(float &position, float &velocity, float low, float high) {
    if (position + velocity < low || position + velocity > high) velocity = -velocity;
    position += velocity;
}

} // namespace

Scene::Scene(const SceneSpec &scene_spec) : spec(scene_spec), random(uint64_t(scene_spec.layout)) {
    populate();
    if (dynamic_count == 0) dynamic_count = uint32_t(bodies.size());
    for (uint32_t i = 1; i < bodies.size(); i++) {
        const uint32_t first = i < dynamic_count ? 0 : dynamic_count;
        std::swap(bodies[i], bodies[first + random.below(i - first + 1)]);
    }
    boxes.resize(bodies.size());
    for (uint32_t i = 0; i < count(); i++) publish(i);
    deck.resize(dynamic_count);
    std::iota(deck.begin(), deck.end(), 0);
    movers = deck;
    if (spec.layout == Layout::sleepy) choose(movers, dynamic_count / 100);
}

void Scene::populate() {
    const float side = 20 * std::sqrt(float(spec.count));
    switch (spec.layout) {
    case Layout::mixed:
        return add_mixed();
    case Layout::clustered:
        return add_clusters();
    case Layout::level:
        return add_level();
    case Layout::bullets:
        return add_squares(4, 8);
    case Layout::targets:
        return add_squares(16, 64);
    case Layout::pile:
        extent = area(side / 4, side / 4);
        break;
    case Layout::column:
        extent = area(32, side * side / 32);
        break;
    case Layout::row:
        extent = area(side * side / 32, 32);
        break;
    default:
        extent = area(side, side);
    }
    add_swarm(spec.count, extent);
    if (spec.layout == Layout::outlier) bodies[0] = {{1e8f, 1e8f}, {16, 16}, {0, 0}, extent};
    if (spec.layout == Layout::point)
        for (uint32_t i = 0; i < spec.count / 5; i++)
            bodies[i] = {{side / 2, side / 2}, bodies[i].size, {0, 0}, extent};
}

void Scene::add(aabb2d_vec body_size, const aabb2d_box &pen) {
    Body body{{}, body_size, {}, pen};
    scatter(body);
    steer(body);
    bodies.push_back(body);
}

void Scene::add_swarm(uint32_t body_count, const aabb2d_box &pen) {
    for (uint32_t i = 0; i < body_count; i++) add({random.sixteenths(4, 16), random.sixteenths(4, 16)}, pen);
}

void Scene::add_squares(float least_side, float most_side) {
    extent = area(1920, 1080);
    for (uint32_t i = 0; i < spec.count; i++) {
        const float side = 2 * random.sixteenths(least_side / 2, most_side / 2);
        add({side, side}, extent);
    }
}

void Scene::add_mixed() {
    extent = area(20000, 20000);
    const auto side = [&] { return to_sixteenths(std::exp2(random.between(1, 9))); };
    for (uint32_t i = 0; i < spec.count; i++) add({side(), side()}, extent);
    for (int i = 0; i < 50; i++) {
        add({2000, 8}, extent);
        add({8, 2000}, extent);
    }
}

void Scene::add_clusters() {
    extent = area(1e6f, 1e6f);
    for (uint32_t i = 0; i < spec.count / 500; i++) {
        const float x = random.sixteenths(0, extent.max.x - 320), y = random.sixteenths(0, extent.max.y - 320);
        add_swarm(500, {{x, y}, {x + 320, y + 320}});
    }
}

void Scene::add_level() {
    constexpr uint32_t columns = 2000, rows = 200;
    extent = area(16 * columns, 16 * rows);
    dynamic_count = spec.count / 100;
    for (uint32_t i = 0; i < dynamic_count; i++) add({12, 24}, extent);

    std::vector<bool> is_taken(size_t{columns} * rows);
    const size_t total = dynamic_count + spec.count;
    while (bodies.size() < total) {
        const uint32_t length = 3 + random.below(10), left = random.below(columns - length), y = random.below(rows);
        for (uint32_t x = left; x < left + length && bodies.size() < total; x++) {
            if (!is_taken[y * columns + x]) bodies.push_back({{16 * float(x), 16 * float(y)}, {16, 16}, {}, extent});
            is_taken[y * columns + x] = true;
        }
    }
}

void Scene::steer(Body &body) {
    const aabb2d_vec heading = random.heading(random.between(0.1f, 2));
    body.velocity = {to_sixteenths(heading.x), to_sixteenths(heading.y)};
}

void Scene::scatter(Body &body) {
    body.position = {random.sixteenths(body.pen.min.x, body.pen.max.x - body.size.x),
                     random.sixteenths(body.pen.min.y, body.pen.max.y - body.size.y)};
}

void Scene::choose(std::vector<uint32_t> &chosen, uint32_t chosen_count) {
    for (uint32_t i = 0; i < chosen_count; i++) std::swap(deck[i], deck[i + random.below(deck.size() - i)]);
    chosen.assign(deck.begin(), deck.begin() + chosen_count);
}

// The far corner is the rounded sum, as a world computes it, so that scaled scenes agree to the bit.
void Scene::publish(uint32_t i) {
    const aabb2d_vec corner = scaled(bodies[i].position), sides = size(i);
    boxes[i] = {corner, {corner.x + sides.x, corner.y + sides.y}};
}

void Scene::advance() {
    if (spec.layout == Layout::restless) choose(movers, dynamic_count / 100);
    if (spec.layout == Layout::churn) choose(replaced, dynamic_count / 10);
    for (const uint32_t i : replaced) scatter(bodies[i]);
    for (const uint32_t i : movers) {
        Body &body = bodies[i];
        if (spec.layout == Layout::erratic) {
            steer(body);
            if (random.one_in(100)) scatter(body);
        }
        bounce(body.position.x, body.velocity.x, body.pen.min.x, body.pen.max.x - body.size.x);
        bounce(body.position.y, body.velocity.y, body.pen.min.y, body.pen.max.y - body.size.y);
        publish(i);
    }
}

aabb2d_vec Scene::random_point(Random &source) const {
    return scaled({source.sixteenths(0, extent.max.x) + 1.0f / 32, source.sixteenths(0, extent.max.y) + 1.0f / 32});
}
