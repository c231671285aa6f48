// Rows for saves: their time against a snapshot's, and their size against the budgets.
#include "rows.hpp"
#include "world.hpp"

#include <cstring>

namespace {

constexpr aabb2d_vec gravity{0, 600};
constexpr int walls = 3, stack_height = 10;

aabb2d_id add_box(aabb2d_world *world, int32_t kind, aabb2d_vec position, aabb2d_vec size) {
    aabb2d_collider_desc desc{};
    desc.kind = kind;
    desc.shape = aabb2d_shape_rect(-size.x / 2, -size.y / 2, size.x, size.y);
    desc.position = position;
    desc.material.friction = kind == AABB2D_KIND_BODY ? 0.5f : 0;
    return aabb2d_add(world, &desc);
}

// Stacks of crates in a room. They rest but are still awake, which is when a save holds the most of their contacts.
void fill_with_crates(const World &world, int crates) {
    add_box(world, AABB2D_KIND_STATIC, {500, 10}, {1000, 20});
    add_box(world, AABB2D_KIND_STATIC, {-10, -200}, {20, 400});
    add_box(world, AABB2D_KIND_STATIC, {1010, -200}, {20, 400});
    for (int i = 0; i < crates; i++) {
        const int stack = i / stack_height, level = i % stack_height;
        add_box(world, AABB2D_KIND_BODY, {20 + 18 * float(stack), -8 - 16 * float(level)}, {16, 16});
    }
    for (int frame = 0; frame < 20; frame++) aabb2d_update(world, 1.0f / 60);
    world.check();
    if (aabb2d_world_stats(world).body_contacts.used < crates) throw std::runtime_error("the crates are not at rest");
}

class Copier : public Contender {
  public:
    Copier(int capacity, int crates, int times) : from(capacity, gravity), to(capacity), repeats(times) {
        fill_with_crates(from, crates);
    }

    Answer answer() const override {
        to.check();
        if (aabb2d_world_hash(to) != aabb2d_world_hash(from)) throw std::runtime_error("the copy differs");
        return {aabb2d_world_hash(to), {}};
    }

  protected:
    const World from, to;
    const int repeats;
};

class SaveAndLoad : public Copier {
  public:
    using Copier::Copier;

    void run() override {
        for (int i = 0; i < repeats; i++) aabb2d_load(to, bytes.data(), aabb2d_save(from, bytes.data(), bytes.size()));
    }

  private:
    std::vector<uint8_t> bytes = std::vector<uint8_t>(aabb2d_save(from, nullptr, 0));
};

class Snapshot : public Copier {
  public:
    Snapshot(int capacity, int crates, int times)
        : Copier(capacity, crates, times), size(AABB2D_WORLD_SIZE(capacity, 0, 0, 0, 0, 0)) {
        // Pages that were never written are all one page of zeros, and would be read from the cache.
        copy(to, from, size);
        copy(from, to, size);
    }

    void run() override {
        for (int i = 0; i < repeats; i++) copy(to, from, size);
    }

  private:
    void *(*volatile copy)(void *, const void *, size_t) = memcpy; // so that no repeat is optimised away
    const size_t size;
};

Row time_row(const char *name, int capacity, int crates, double ceiling) {
    constexpr int repeats = 10;
    Race race;
    race.entries = {entry<SaveAndLoad>("save and load", repeats, capacity, crates, repeats),
                    entry<Snapshot>("memcpy of the block", repeats, capacity, crates, repeats)};
    race.quick_frames = 1;
    race.has_peers = false;
    return race_row(name, {ceiling, 0, true}, race);
}

constexpr int many = 500;

void add_statics(const World &world) {
    for (int i = 0; i < many; i++) add_box(world, AABB2D_KIND_STATIC, {7 + 20 * float(i), 3}, {16, 16});
}

void use_slots(const World &world) {
    for (int i = 0; i < many; i++) aabb2d_remove(world, add_box(world, AABB2D_KIND_STATIC, {0, 0}, {16, 16}));
}

// The bytes that `fill` adds to a save, for each of the many.
Row size_row(const char *name, void (*fill)(const World &), double budget) {
    const auto measure = [=](const Options &) {
        const World world(4096, gravity);
        const size_t empty = aabb2d_save(world, nullptr, 0);
        fill(world);
        world.check();
        const double bytes = double(aabb2d_save(world, nullptr, 0) - empty) / many;
        return budget_result(bytes, budget);
    };
    return {name, {1, 0, true}, measure, ""};
}

} // namespace

void add_saving_rows(Rows &rows) {
    rows.push_back(time_row("save and load, 20 of 4,096", 4096, 20, 0.05));
    rows.push_back(time_row("save and load, 500 of 500", 500, 500 - walls, 10));
    rows.push_back(size_row("saved bytes, static box", add_statics, 64));
    rows.push_back(size_row(
        "saved bytes, resting body", [](const World &world) { fill_with_crates(world, many); }, 256));
    rows.push_back(size_row("saved bytes, used slot", use_slots, 8));
}
