#include "field.hpp"
#include "platformer.hpp"
#include "riders.hpp"
#include "shooter.hpp"
#include "top_down.hpp"

const Games games = {
    [](const Course &course) { return entry<Platformer>("aabb2d", course.walker_count, course); },
    [](bool rocks) { return entry<Riders>("aabb2d", Riders::count, rocks); },
    [](const Crowd &crowd) { return entry<TopDown>("aabb2d", crowd.walker_count, crowd); },
    [] { return entry<Shooter>("aabb2d", Barrage::bullet_count); },
    [](Probe probe) { return entry<FieldQueries>("aabb2d", Field::query_count, probe); },
};
