// Round bullets that cross a screen of still targets as triggers, and give events.
#pragma once

#include "parts.hpp"

// The game's own side of it. A bullet that leaves the screen is fired again from somewhere on it.
class Barrage {
  public:
    static constexpr int bullet_count = 2000, target_count = 60;
    static constexpr float bullet_radius = 3;
    static constexpr aabb2d_vec screen = {1920, 1080}, target_half = {18, 14};

    struct Bullet {
        aabb2d_vec position, delta; // of this frame's move
        bool is_new;
    };

    Barrage() {
        for (aabb2d_vec &target : targets) target = any_point();
        for (Bullet &bullet : bullets) bullet = fire();
    }

    void advance() {
        for (Bullet &bullet : bullets) {
            const aabb2d_vec at = bullet.position + bullet.delta;
            const bool is_on_screen = at.x >= 0 && at.y >= 0 && at.x <= screen.x && at.y <= screen.y;
            bullet = is_on_screen ? Bullet{at, bullet.delta, false} : fire();
        }
    }

    aabb2d_vec targets[target_count];
    Bullet bullets[bullet_count];

  private:
    aabb2d_vec any_point() { return {random.between(0, screen.x), random.between(0, screen.y)}; }
    Bullet fire() { return {any_point(), random.heading(dt * random.between(150, 500)), true}; }

    Random random{307};
};

// The figure is ENTERs for each bullet's move.
class Shooter : public Game {
  public:
    Shooter() {
        for (const aabb2d_vec at : barrage.targets) {
            const aabb2d_collider_desc desc =
                collider(AABB2D_KIND_ACTOR, shape_of(Figure::box, Barrage::target_half), at, hero_layer);
            aabb2d_add(world, &desc);
        }
        for (const Barrage::Bullet &bullet : barrage.bullets) {
            aabb2d_collider_desc desc = collider(AABB2D_KIND_ACTOR, aabb2d_shape_circle(0, 0, Barrage::bullet_radius),
                                                 bullet.position + bullet.delta, shot_layer);
            desc.ignore = shot_layer;
            desc.is_trigger = true;
            ids.push_back(aabb2d_add(world, &desc));
        }
    }

    void prepare() override {
        world.check();
        barrage.advance();
    }

    void run() override {
        for (size_t i = 0; i < ids.size(); i++) {
            const Barrage::Bullet &bullet = barrage.bullets[i];
            if (bullet.is_new) aabb2d_set_position(world, ids[i], bullet.position);
            aabb2d_move(world, ids[i], bullet.delta, nullptr);
        }
        record(update_and_count_enters(world), ids.size());
    }

  private:
    Barrage barrage;
    World world{Barrage::bullet_count + Barrage::target_count};
    std::vector<aabb2d_id> ids;
};
