// Platforms that go round in ellipses, each under a character that paces to and fro.
#pragma once

#include "parts.hpp"

// They may rock as well, by up to 0.3 radians. Built with version 1.0, they stay level.
// The figure is the share of steps that end on the floor.
class Riders : public Game {
  public:
    static constexpr int count = 200;
    static constexpr aabb2d_vec platform_half = {40, 6};

    explicit Riders(bool is_rocking = false) : rocks(is_rocking) {
        for (int i = 0; i < count; i++) {
            const int column = i % 20, row = i / 20;
            const aabb2d_vec at = {260 * float(column), 200 * float(row)};
            const aabb2d_vec on_top = {at.x, at.y - platform_half.y - walker_half.y};
            const aabb2d_collider_desc platform =
                collider(AABB2D_KIND_PLATFORM, shape_of(Figure::box, platform_half), at, wall_layer);
            const aabb2d_collider_desc rider =
                collider(AABB2D_KIND_ACTOR, shape_of(Figure::box, walker_half), on_top, hero_layer);
            platforms[i] = aabb2d_add(world, &platform);
            characters[i].id = aabb2d_add(world, &rider);
        }
    }

    void prepare() override {
        world.check();
        frame++;
        for (int i = 0; i < count; i++) {
            const int phase = frame + 11 * i;
            const aabb2d_vec heading = aabb2d_direction(full_turn * float(phase % 180) / 180);
            deltas[i] = {80 * dt * heading.x, 50 * dt * heading.y};
#if AABB2D_VERSION >= 10100
            if (rocks) moves[i].turn = 0.3f * heading.y - aabb2d_angle(world, platforms[i]);
#endif
            characters[i].velocity = {phase % 60 < 30 ? 50.0f : -50.0f, characters[i].velocity.y + gravity * dt};
        }
    }

    void run() override {
        for (int i = 0; i < count; i++) aabb2d_move(world, platforms[i], deltas[i], rocks ? &moves[i] : nullptr);
        int on_floor = 0;
        for (aabb2d_character &character : characters) {
            aabb2d_move_and_slide(world, &character, dt);
            on_floor += character.on_floor;
        }
        record(on_floor, count);
    }

    Answer answer() const override { return answer_of(world, characters); }

    World world{2 * count};
    aabb2d_id platforms[count] = {};
    aabb2d_vec deltas[count] = {};
    std::vector<aabb2d_character> characters = std::vector<aabb2d_character>(count);

  private:
    const bool rocks;
    aabb2d_move_desc moves[count] = {};
    int frame = 0;
};
