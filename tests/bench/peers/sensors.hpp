// ENTER and EXIT events between movers and things that stay still.
#pragma once

#include "solids.hpp"

#include <algorithm>

// As in a b2World, a mover keeps the list of what its fat box overlaps, and searches the tree only on leaving that box.
class Sensors {
  public:
    struct Event {
        const Solid *piece;
        size_t mover;
        bool enters;
    };

    explicit Sensors(size_t mover_count) : lists(mover_count) {}

    // Call it when the mover has a new fat box. A contact that the box has left ends here.
    void find_candidates(size_t mover, const b2AABB &fat_bounds) {
        std::vector<Candidate> &list = lists[mover];
        older.swap(list);
        list.clear();
        still.tree.query(fat_bounds, [&](const Solid &piece) { list.push_back({&piece, false}); });
        for (const Candidate &old : older) {
            if (!old.is_touching) continue;
            const auto kept = std::find_if(list.begin(), list.end(), [&](Candidate c) { return c.piece == old.piece; });
            if (kept == list.end())
                events.push_back({old.piece, mover, false});
            else
                kept->is_touching = true;
        }
    }

    // `overlaps` tests a piece at the end of the move, and `crosses` along it. `path` bounds the whole move.
    template <class Overlaps, class Crosses>
    void sense(size_t mover, const b2AABB &path, Overlaps overlaps, Crosses crosses) {
        for (Candidate &candidate : lists[mover]) {
            const Solid &piece = *candidate.piece;
            const bool is_near = b2TestOverlap(path, piece.bounds);
            const bool is_touching = is_near && overlaps(piece);
            if (is_touching != candidate.is_touching)
                events.push_back({&piece, mover, is_touching});
            else if (is_near && !is_touching && crosses(piece))
                events.insert(events.end(), {{&piece, mover, true}, {&piece, mover, false}});
            candidate.is_touching = is_touching;
        }
    }

    // Reads the frame's events, and forgets them.
    int count_enters() {
        int enters = 0;
        for (const Event &event : events) enters += event.enters;
        events.clear();
        return enters;
    }

    Solids still;

  private:
    struct Candidate {
        const Solid *piece;
        bool is_touching;
    };

    std::vector<std::vector<Candidate>> lists;
    std::vector<Candidate> older;
    std::vector<Event> events;
};
