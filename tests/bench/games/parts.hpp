// What the games share. Lengths are in pixels, and y grows downward.
#pragma once

#include "../world.hpp"
#include "games.hpp"

constexpr float dt = 1.0f / 60, gravity = 1800, full_turn = 6.2831853f;
constexpr aabb2d_vec walker_half = {6, 12};

enum Layer : uint32_t { wall_layer = 1, hero_layer = 2, pickup_layer = 4, shot_layer = 8, crate_layer = 16 };

inline aabb2d_vec operator+(aabb2d_vec a, aabb2d_vec b) { return {a.x + b.x, a.y + b.y}; }
inline aabb2d_vec operator*(float factor, aabb2d_vec v) { return {factor * v.x, factor * v.y}; }
inline float dot(aabb2d_vec a, aabb2d_vec b) { return a.x * b.x + a.y * b.y; }

// A contender whose figure is the mean of something that it counts in every frame.
class Game : public Contender {
  public:
    double figure() const override { return samples > 0 ? total / samples : 0; }

  protected:
    void record(int counted, size_t among) {
        total += counted;
        samples += double(among);
    }

  private:
    double total = 0, samples = 0;
};

// About the origin. A circle or capsule is as wide as the box, and the polygon is the box with its corners cut.
aabb2d_shape shape_of(Figure figure, aabb2d_vec half);

aabb2d_collider_desc collider(int32_t kind, const aabb2d_shape &shape, aabb2d_vec position, uint32_t layer);

// Null for none. The others rule out nothing that is there, so that the moves stay the same.
const aabb2d_filter *filter_of(Filtering filtering);

// Updates the world, reads its events, and returns how many are ENTERs.
int update_and_count_enters(aabb2d_world *world);

inline float flags_as_value(bool on_floor, bool on_wall, bool on_ceiling) {
    return float(on_floor + 2 * on_wall + 4 * on_ceiling);
}

// Each character's position and flags.
Answer answer_of(const aabb2d_world *world, const std::vector<aabb2d_character> &characters);
