// The games' frames, built on Box2D. Each is given at a shortlist of settings.
#pragma once

#include "../games/games.hpp"

std::vector<Entry> box2d_platformers(const Course &course);
std::vector<Entry> box2d_riders();
std::vector<Entry> box2d_top_down(const Crowd &crowd);
std::vector<Entry> box2d_shooters();
std::vector<Entry> box2d_fields(Probe probe);
