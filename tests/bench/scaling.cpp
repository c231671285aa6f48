// Rows that compare the library with itself: threads, steadiness, growth and memory.
#include "pair_finders.hpp"
#include "rows.hpp"

#include <atomic>
#include <pthread.h>

namespace {

constexpr uint32_t million = 1000000;

struct Job {
    aabb2d_task_fn *task;
    void *task_data;
    int32_t count;
    std::atomic<int32_t> next{0};
};

void *work(void *data) {
    Job &job = *static_cast<Job *>(data);
    for (int32_t i = job.next++; i < job.count; i = job.next++) job.task(i, job.task_data);
    return nullptr;
}

// The caller is one of the two workers.
void run_on_two_workers(aabb2d_task_fn *task, void *task_data, int32_t count, void *) {
    Job job{task, task_data, count};
    pthread_t helper;
    const bool has_helper = pthread_create(&helper, nullptr, work, &job) == 0;
    work(&job);
    if (has_helper) pthread_join(helper, nullptr);
}

class ThreadedPairs : public PairFinder {
  public:
    explicit ThreadedPairs(aabb2d_parallel_for_fn *parallel_for)
        : PairFinder({Layout::swarm, million}), desc{{scene.boxes.data(), nullptr, million}, {}, parallel_for, nullptr},
          scratch(aabb2d_batch_size(&desc)) {}

    void run() override {
        found.count =
            aabb2d_batch_pairs(&desc, scratch.words.get(), scratch.size, found.begin(), PairList::capacity, nullptr);
    }

    // Threads may not change the order either.
    Answer answer() const override {
        if (found.count == 0) throw std::runtime_error("aabb2d_batch_pairs found nothing in a swarm");
        uint64_t checksum = 0;
        for (const aabb2d_pair &pair : found) checksum = scramble(checksum + hash_pair(pair.a, pair.b));
        return {checksum, {}};
    }

  private:
    const aabb2d_batch_desc desc;
    Scratch scratch;
};

// A swarm at rest. One box in a hundred is a trigger, so the open contacts grow with the world too.
class IdleUpdates : public Contender {
  public:
    static constexpr int updates_a_frame = 200;

    explicit IdleUpdates(uint32_t count) : scene({Layout::swarm, count}), world(scene) {
        for (uint32_t i = 0; i < count; i++) world.add(i, i % 100 == 0);
    }

    void prepare() override { world.check(); }

    void run() override {
        for (int i = 0; i < updates_a_frame; i++) aabb2d_update(world, 1.0f / 60);
    }

  private:
    Scene scene;
    SceneWorld world;
};

Race own_race(Entry measured, Entry baseline, int frames) {
    Race race;
    race.entries = {std::move(measured), std::move(baseline)};
    race.frames = frames;
    race.quick_frames = 1;
    race.has_peers = false;
    race.compares_answers = false;
    return race;
}

Row threads_row() {
    Race race = own_race(entry<ThreadedPairs>("two workers", 1, &run_on_two_workers),
                         entry<ThreadedPairs>("ours, no parallel_for", 1, nullptr), 3);
    race.compares_answers = true;
    race.uses_wall_time = true;
    return race_row("threads, 1M on 2 workers", {1.6}, race);
}

template <class Finder> Row growth_row(const char *name) {
    Race race = own_race(entry<Finder>("1M", million, SceneSpec{Layout::swarm, million}),
                         entry<Finder>("ours, a box of 10k", 10000, SceneSpec{Layout::swarm}), 12);
    race.rounds = 5;
    return race_row(name, {2.5, 0, true}, race);
}

Row idle_row() {
    const Race race = own_race(entry<IdleUpdates>("100k", IdleUpdates::updates_a_frame, 100000u),
                               entry<IdleUpdates>("ours, 1k", IdleUpdates::updates_a_frame, 1000u), 10);
    return race_row("idle update, 100k", {1.5, 0, true}, race);
}

// The same frames are played three times and each keeps its least time. That removes the machine's hiccups and
// leaves the library's, which recur. The first frame, which has no earlier pairs to start from, is left out.
Row worst_frame_row(const char *name, const SceneSpec &spec, size_t frames) {
    const auto measure = [=](const Options &options) {
        std::vector<double> seconds(options.is_quick ? 5 : frames, INFINITY);
        for (int play = 0; play < (options.is_quick ? 1 : 3); play++) {
            WorldPairs finder(spec);
            time_frame(finder, false);
            for (double &least : seconds) least = std::min(least, time_frame(finder, false));
        }
        const auto worst = std::max_element(seconds.begin(), seconds.end());
        const double usual = median(seconds);
        Result result;
        result.ours = format_seconds(*worst);
        result.against = "ours, median frame";
        result.theirs = format_seconds(usual);
        result.ratio = *worst / usual;
        result.note = format("frame %td of %zu", worst - seconds.begin() + 1, seconds.size());
        return result;
    };
    return {name, {4, 0, true}, measure, ""};
}

Row memory_row(const char *name, int32_t max_pairs, double budget) {
    const auto measure = [=](const Options &) {
        aabb2d_world_desc desc{};
        desc.max_colliders = 10000;
        desc.max_shapes = desc.max_extras = desc.max_bodies = desc.max_contacts = AABB2D_NONE;
        desc.max_pairs = max_pairs;
        const double bytes = double(aabb2d_world_size(&desc)) / desc.max_colliders;
        if (bytes == 0) throw std::runtime_error("aabb2d_world_size refused a world");
        return budget_result(bytes, budget);
    };
    return {name, {1, 0, true}, measure, ""};
}

} // namespace

void add_scaling_rows(Rows &rows) {
    rows.push_back(threads_row());
    rows.push_back(worst_frame_row("worst frame, swarm 10k", {Layout::swarm}, 1000));
    rows.push_back(worst_frame_row("worst frame, swarm 100k", {Layout::swarm, 100000}, 150));
    rows.push_back(worst_frame_row("worst frame, sleepy", {Layout::sleepy, 100000}, 1000));
    rows.push_back(growth_row<WorldPairs>("growth, pairs, a box of 1M"));
    rows.push_back(growth_row<BatchPairs>("growth, batch, a box of 1M"));
    rows.push_back(idle_row());
    rows.push_back(memory_row("bytes a box, fast pairs", 0, 208));
    rows.push_back(memory_row("bytes a box, least", AABB2D_NONE, 112));
}
