// Plays three games. For each it prints the name, a tab, and the seconds for one mover in the fastest round.
#include "../games/games.hpp"
#include "../world.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>

namespace {

constexpr int rounds = 6, frames = 40;

// Round bodies that are steered toward the middle, and jostle there.
class Horde : public Contender {
  public:
    static constexpr int side = 45, count = side * side;

    Horde() {
        aabb2d_collider_desc desc{};
        desc.kind = AABB2D_KIND_BODY;
        desc.shape = aabb2d_shape_circle(0, 0, 8);
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                desc.position = {float(20 * column + row % 3 - 440), float(20 * row - 440)};
                ids.push_back(aabb2d_add(world, &desc));
            }
        }
    }

    void prepare() override {
        world.check();
        for (const aabb2d_id id : ids) {
            const aabb2d_vec at = aabb2d_position(world, id), now = aabb2d_velocity(world, id);
            const float pull = -60 / (1 + std::hypot(at.x, at.y));
            aabb2d_set_velocity(world, id, {0.9f * now.x + 0.1f * pull * at.x, 0.9f * now.y + 0.1f * pull * at.y});
        }
    }

    void run() override { aabb2d_update(world, 1.0f / 60); }

  private:
    World world{count};
    std::vector<aabb2d_id> ids;
};

void play(const char *name, const Entry &entry) {
    const std::unique_ptr<Contender> contender = entry.make();
    std::vector<std::clock_t> times(rounds);
    for (std::clock_t &time : times) {
        for (int frame = 0; frame < frames; frame++) {
            contender->prepare();
            const std::clock_t start = std::clock();
            contender->run();
            time += std::clock() - start;
        }
    }
    // The first round only lets the characters land and the crowd gather.
    const double least = static_cast<double>(*std::min_element(times.begin() + 1, times.end())) / CLOCKS_PER_SEC;
    printf("%s\t%g\n", name, least / frames / entry.units);
}

} // namespace

int main() {
    try {
        Course coins;
        coins.filtering = Filtering::by_layer;
        coins.lists_hits = coins.has_coins = coins.updates = true;
        play("boxes among coins", games.platformer(coins));
        play("bullet triggers", games.shooter());
        play("crowd of bodies", entry<Horde>("aabb2d", Horde::count));
        return 0;
    } catch (const std::exception &error) {
        fprintf(stderr, "builds: %s\n", error.what());
        return 2;
    }
}
