"""Drives the shared library through ctypes: drive.py LIBRARY VERSION"""
import sys
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, byref, c_bool, c_char_p, c_float, c_int, c_int32, c_size_t,
                    c_uint32, c_uint64, c_void_p, sizeof)
from typing import Any


def struct(**fields: type) -> type[Structure]:
    return type("struct", (Structure,), {"_fields_": list(fields.items())})


Vec = struct(x=c_float, y=c_float)
Shape = struct(type=c_int32, count=c_int32, radius=c_float, points=Vec * 8)
Material = struct(friction=c_float, bounce=c_float, surface_velocity=Vec, kick=c_float)
Body = struct(velocity=Vec, mass=c_float, gravity_scale=c_float, damping=c_float)
Item = struct(id=c_uint32, cell_x=c_int32, cell_y=c_int32, cell_value=c_uint32)
WorldDesc = struct(max_colliders=c_int32, up=Vec, gravity=Vec, max_shapes=c_int32, max_extras=c_int32,
                   max_bodies=c_int32, max_contacts=c_int32, max_pairs=c_int32, has_simultaneous_moves=c_bool)
ColliderDesc = struct(kind=c_int32, shape=Shape, position=Vec, layer=c_uint32, ignore=c_uint32, group=c_uint32,
                      is_trigger=c_bool, one_way=Vec, tag=c_uint32, user=c_uint64, material=Material, body=Body,
                      reports_touches=c_bool, is_disabled=c_bool, angle=c_float, yield_mass=c_float, is_hollow=c_bool)
MoveResult = struct(position=Vec, deflected=Vec, hit_count=c_int32, listed_count=c_int32, is_crushing=c_bool,
                    is_stuck=c_bool, is_refused=c_bool, crushed=c_uint32, crushed_against=Item)
Accept = CFUNCTYPE(c_bool, c_void_p, POINTER(Item), c_void_p)
Filter = struct(ignore=c_uint32, group=c_uint32, exclude=c_uint32, includes_triggers=c_bool, includes_start=c_bool,
                accept=Accept, context=c_void_p)
KIND_ACTOR = 2

library = CDLL(sys.argv[1])


def bind(name: str, result: type, *parameters: type) -> Any:
    function = getattr(library, "aabb2d_" + name)
    function.restype, function.argtypes = result, parameters
    return function


def expect(what: str, actual: object, expected: object) -> None:
    if actual != expected:
        sys.exit(f"{what} is {actual}, not {expected}")


expect("the version", bind("version", c_int32)(), int(sys.argv[2]))

world_size = bind("world_size", c_size_t, POINTER(WorldDesc))
world_init = bind("world_init", c_void_p, c_void_p, c_size_t, POINTER(WorldDesc))
shape_rect = bind("shape_rect", Shape, c_float, c_float, c_float, c_float)
add = bind("add", c_uint32, c_void_p, POINTER(ColliderDesc))
user = bind("user", c_uint64, c_void_p, c_uint32)
move = bind("move", MoveResult, c_void_p, c_uint32, Vec, c_void_p)
query_point = bind("query_point", c_int, c_void_p, Vec, POINTER(Filter), POINTER(Item), c_int, POINTER(c_int))
get = bind("get", c_bool, c_void_p, c_uint32, POINTER(ColliderDesc))
positions = bind("positions", c_int, c_void_p, POINTER(c_uint32), POINTER(Vec), c_int)
last_error = bind("last_error", c_char_p, c_void_p)

desc = WorldDesc(max_colliders=8)
memory = (c_uint64 * ((world_size(desc) + 7) // 8))()
world = world_init(memory, sizeof(memory), desc)
floor = add(world, ColliderDesc(shape=shape_rect(0, 400, 800, 50), user=2**63 + 5))
hero = add(world, ColliderDesc(kind=KIND_ACTOR, shape=shape_rect(0, 0, 32, 32), position=Vec(100, 368)))
expect("the user value", user(world, floor), 2**63 + 5)

result = move(world, hero, Vec(64, 1000), None)
expect("the slide's end", (result.position.x, result.position.y, result.hit_count), (164, 368, 1))

places = (Vec * 3)()
expect("the count of live ids", positions(world, (c_uint32 * 3)(floor, 0, hero), places, 3), 2)
expect("the positions", [(place.x, place.y) for place in places], [(0, 0), (0, 0), (164, 368)])

turned = ColliderDesc()
get(world, add(world, ColliderDesc(kind=KIND_ACTOR, shape=shape_rect(0, 0, 4, 4), angle=0.5, yield_mass=3)), turned)
expect("the desc's last fields", (turned.angle, turned.yield_mass), (0.5, 3))

found = Item()
only_floor = Filter(accept=Accept(lambda _world, item, _context: item.contents.id == floor))
expect("the count under its feet", query_point(world, Vec(170, 400), None, (Item * 2)(), 2, None), 2)
expect("the filtered count", query_point(world, Vec(170, 400), only_floor, byref(found), 1, None), 1)
expect("the filtered id", found.id, floor)

expect("the error so far", last_error(world), None)
expect("a NaN move's refusal", move(world, hero, Vec(float("nan"), 0), None).is_refused, True)
expect("an error's presence", last_error(world) is not None, True)
