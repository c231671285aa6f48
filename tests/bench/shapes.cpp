// Rows for contacts and sweeps between two shapes, against Box2D's. Shapes are 1 to 2 metres across.
#include "random.hpp"
#include "rows.hpp"

#include <box2d/b2_collision.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_polygon_shape.h>

namespace {

constexpr uint32_t shapes_a_side = 64;
constexpr uint32_t case_count = 30000; // too many for a branch predictor to learn

enum class Kind { box, circle, capsule, polygon, any };

// One shape in both libraries' forms. Box2D's polygons go without their usual skin.
struct Twin {
    aabb2d_shape ours;
    b2PolygonShape polygon;
    b2DistanceProxy proxy;
};

struct Case {
    uint32_t a, b;
    aabb2d_vec a_position, b_position, delta;
    aabb2d_box a_box, b_box;
};

b2Vec2 to_box2d(aabb2d_vec v) { return {v.x, v.y}; }

b2Transform placed_at(aabb2d_vec position) {
    b2Transform transform;
    transform.SetIdentity();
    transform.p = to_box2d(position);
    return transform;
}

aabb2d_shape random_shape(Kind kind, Random &random) {
    if (kind == Kind::any) kind = Kind(random.below(4));
    const float x = random.between(0.5f, 1), y = random.between(0.5f, 1);
    if (kind == Kind::box) return aabb2d_shape_rect(-x, -y, 2 * x, 2 * y);
    if (kind == Kind::circle) return aabb2d_shape_circle(0, 0, x);
    if (kind == Kind::capsule) {
        const aabb2d_vec end = random.heading(x / 2);
        return aabb2d_shape_capsule(-end.x, -end.y, end.x, end.y, y / 2);
    }
    aabb2d_vec points[AABB2D_MAX_POLYGON_POINTS];
    const int count = 3 + int(random.below(6));
    const float turn = random.between(0, 6.2831853f);
    for (int i = 0; i < count; i++) {
        const float angle = turn + 6.2831853f * (float(i) + random.between(0, 0.5f)) / float(count);
        points[i] = {x * std::cos(angle), y * std::sin(angle)};
    }
    return aabb2d_shape_polygon(points, count);
}

void make_twin(Twin &twin, const aabb2d_shape &shape) {
    twin.ours = shape;
    for (int i = 0; i < shape.count; i++) twin.polygon.m_vertices[i] = to_box2d(shape.points[i]);
    if (shape.count > 2) {
        const b2PolygonShape corners = twin.polygon;
        twin.polygon.Set(corners.m_vertices, shape.count);
    }
    twin.polygon.m_radius = 0;
    twin.proxy.Set(twin.polygon.m_vertices, shape.count, shape.radius);
}

// Holds the cases. A subclass gives one value for each: the depth or 0, or the time or 2.
class ShapeTests : public Contender {
  public:
    ShapeTests(Kind a_kind, Kind b_kind, bool is_sweep) : twins(size_t{2} * shapes_a_side) {
        for (uint32_t i = 0; i < twins.size(); i++)
            make_twin(twins[i], random_shape(i < shapes_a_side ? a_kind : b_kind, random));
        while (cases.size() < case_count) {
            const Case next = random_case(is_sweep);
            if (!is_sweep || is_clear_cut(next)) cases.push_back(next);
        }
    }

    Answer answer() const override { return {0, values}; }

  protected:
    static constexpr float miss = 2;

    float box2d_sweep(const Case &test, float extra_radius = 0) const {
        b2ShapeCastInput input{twins[test.b].proxy, twins[test.a].proxy, placed_at(test.b_position),
                               placed_at(test.a_position), to_box2d(test.delta)};
        input.proxyB.m_radius += extra_radius;
        b2ShapeCastOutput output;
        return b2ShapeCast(&output, &input) ? output.lambda : miss;
    }

    std::vector<Twin> twins;
    std::vector<Case> cases;
    std::vector<float> values = std::vector<float>(case_count);

  private:
    // As after a broadphase: the shapes are near, and somewhat over half of them meet. Sweeps start apart.
    Case random_case(bool is_sweep) {
        Case test{random.below(shapes_a_side), shapes_a_side + random.below(shapes_a_side), {}, {}, {}, {}, {}};
        test.b_position = {random.between(-20, 20), random.between(-20, 20)};
        const aabb2d_vec offset = random.heading(is_sweep ? random.between(3, 4) : random.between(0.5f, 2.2f));
        const aabb2d_vec aim = random.heading(random.between(0, 3));
        test.a_position = {test.b_position.x + offset.x, test.b_position.y + offset.y};
        test.delta = {aim.x - offset.x, aim.y - offset.y};
        test.a_box = aabb2d_shape_bounds(&twins[test.a].ours, test.a_position);
        test.b_box = aabb2d_shape_bounds(&twins[test.b].ours, test.b_position);
        return test;
    }

    // b2ShapeCast stops about a centimetre early, so sweeps whose outcome turns on that are left out.
    bool is_clear_cut(const Case &test) const {
        constexpr float slack = 0.05f;
        const float time = box2d_sweep(test);
        if (std::fabs(box2d_sweep(test, slack) - time) > slack) return false;
        if (time == miss) return true;
        for (const float side : {-slack, slack}) {
            const float share = side / to_box2d(test.delta).Length();
            Case beside = test;
            beside.a_position = {test.a_position.x - share * test.delta.y, test.a_position.y + share * test.delta.x};
            if (std::fabs(box2d_sweep(beside) - time) > slack) return false;
        }
        return time < 1 - slack;
    }

    Random random{201};
};

class OurContacts : public ShapeTests {
  public:
    explicit OurContacts(Kind kind) : ShapeTests(kind, kind, false) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) {
            const Case &test = cases[i];
            aabb2d_contact contact;
            contact.depth = 0;
            aabb2d_collide(&twins[test.a].ours, test.a_position, &twins[test.b].ours, test.b_position, &contact);
            values[i] = contact.depth;
        }
    }
};

class OurBoxContacts : public ShapeTests {
  public:
    OurBoxContacts() : ShapeTests(Kind::box, Kind::box, false) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) {
            aabb2d_contact contact;
            contact.depth = 0;
            aabb2d_box_collide(cases[i].a_box, cases[i].b_box, &contact);
            values[i] = contact.depth;
        }
    }
};

class Box2dContacts : public ShapeTests {
  public:
    explicit Box2dContacts(Kind kind) : ShapeTests(kind, kind, false) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) values[i] = float(collide(cases[i]).pointCount);
    }

    // A manifold holds no depth. Working it out along the normal is left out of Box2D's time.
    Answer answer() const override {
        Answer depths;
        for (const Case &test : cases) depths.values.push_back(depth(test, collide(test)));
        return depths;
    }

  private:
    b2Manifold collide(const Case &test) const {
        b2Manifold manifold;
        b2CollidePolygons(&manifold, &twins[test.a].polygon, placed_at(test.a_position), &twins[test.b].polygon,
                          placed_at(test.b_position));
        return manifold;
    }

    float depth(const Case &test, const b2Manifold &manifold) const {
        if (manifold.pointCount == 0) return 0;
        const b2Vec2 to_b = manifold.type == b2Manifold::e_faceA ? manifold.localNormal : -manifold.localNormal;
        const b2Vec2 a = to_box2d(test.a_position) + twins[test.a].proxy.GetSupportVertex(to_b);
        const b2Vec2 b = to_box2d(test.b_position) + twins[test.b].proxy.GetSupportVertex(-to_b);
        return b2Dot(a - b, to_b);
    }
};

class OurSweeps : public ShapeTests {
  public:
    OurSweeps(Kind mover, Kind obstacle) : ShapeTests(mover, obstacle, true) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) {
            const Case &test = cases[i];
            aabb2d_hit hit;
            hit.time = miss;
            aabb2d_sweep(&twins[test.a].ours, test.a_position, test.delta, &twins[test.b].ours, test.b_position, &hit);
            values[i] = hit.time;
        }
    }
};

class OurBoxSweeps : public ShapeTests {
  public:
    OurBoxSweeps() : ShapeTests(Kind::box, Kind::box, true) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) {
            aabb2d_hit hit;
            hit.time = miss;
            aabb2d_box_sweep(cases[i].a_box, cases[i].delta, cases[i].b_box, &hit);
            values[i] = hit.time;
        }
    }
};

class Box2dSweeps : public ShapeTests {
  public:
    Box2dSweeps(Kind mover, Kind obstacle) : ShapeTests(mover, obstacle, true) {}

    void run() override {
        for (uint32_t i = 0; i < case_count; i++) values[i] = box2d_sweep(cases[i]);
    }
};

template <class Ours, class... Kinds> Entry ours(Kinds... kinds) { return entry<Ours>("aabb2d", case_count, kinds...); }

Race contact_race(Entry our_entry, Kind kind) {
    Race race;
    race.entries = {std::move(our_entry), entry<Box2dContacts>("b2CollidePolygons", case_count, kind)};
    race.frames = 3;
    race.tolerance = 0.002f;
    return race;
}

Race sweep_race(Entry our_entry, Kind mover, Kind obstacle) {
    Race race;
    race.entries = {std::move(our_entry), entry<Box2dSweeps>("b2ShapeCast", case_count, mover, obstacle)};
    race.frames = 3;
    race.tolerance = 0.03f;
    return race;
}

Race shape_sweep_race(Kind mover, Kind obstacle) {
    return sweep_race(ours<OurSweeps>(mover, obstacle), mover, obstacle);
}

} // namespace

void add_shape_rows(Rows &rows) {
    rows.push_back(race_row("contact, polygons", {1}, contact_race(ours<OurContacts>(Kind::polygon), Kind::polygon),
                            "Polygon contact"));
    rows.push_back(race_row("contact, boxes", {5}, contact_race(ours<OurBoxContacts>(), Kind::box)));
    rows.push_back(race_row("contact, boxes as shapes", {}, contact_race(ours<OurContacts>(Kind::box), Kind::box)));
    rows.push_back(race_row("sweep, boxes", {10}, sweep_race(ours<OurBoxSweeps>(), Kind::box, Kind::box), "Box sweep"));
    rows.push_back(race_row("sweep, boxes as shapes", {}, shape_sweep_race(Kind::box, Kind::box)));
    rows.push_back(race_row("sweep, circle", {1.5}, shape_sweep_race(Kind::circle, Kind::any)));
    rows.push_back(race_row("sweep, capsule", {1.5}, shape_sweep_race(Kind::capsule, Kind::any)));
    rows.push_back(race_row("sweep, polygon", {1.5}, shape_sweep_race(Kind::polygon, Kind::any)));
}
