// Bots that run, jump and turn at walls, passing through each other.
#pragma once

#include "levels.hpp"

// The figure is ENTERs for each step if there are triggers, and otherwise the share of steps that end on the floor.
class Platformer : public Game {
  public:
    static constexpr float coin_radius = 5;
    static constexpr int coin_count = 500, crate_count = 50;

    explicit Platformer(const Course &chosen);

    void prepare() override;
    void run() override;
    Answer answer() const override { return answer_of(world, characters); }

    const Course course;
    const TileLevel level;
    World world;
    std::vector<aabb2d_character> characters;
    std::vector<aabb2d_vec> coins;

  private:
    void add_tilemap();
    void split_slope_tiles();
    void add_hills();
    void add_walker();
    void add_coins();
    void add_crates();
    void steer(aabb2d_character &character, float &speed);
    void replace_lost_hats();
    aabb2d_vec tilted(aabb2d_vec v) const { return v.x * right + v.y * down; }

    const aabb2d_vec right, down;
    aabb2d_tile tiles[cell_kinds] = {};
    aabb2d_tile slope_parts[2][2] = {};
    std::vector<uint32_t> flipped_cells;
    aabb2d_hit hits[8] = {};
    std::vector<float> speeds;
    std::vector<aabb2d_id> hats;
    Random random{302};
};
