#include "kinds.h"

const char *const driver_names[DRIVER_COUNT] = {
    [BY_FUZZ] = "fuzz",           [BY_BOX] = "box",       [BY_CIRCLE] = "circle",     [BY_CAPSULE] = "capsule",
    [BY_TILES] = "tiles",         [BY_PIXELS] = "pixels", [BY_OUTLINES] = "outlines", [BY_PUSHING] = "pushing",
    [BY_PLATFORMS] = "platforms", [BY_BODIES] = "bodies", [BY_SHAPES] = "shapes"};

const char *const kind_names[KIND_COUNT] = {[REFUSALS] = "refusals",
                                            [SHAPES] = "shapes",
                                            [OVERLAPS] = "overlaps",
                                            [SWEEPS] = "sweeps",
                                            [PAIRS] = "pairs",
                                            [COLLIDERS] = "colliders",
                                            [QUERIES] = "queries",
                                            [NEAREST] = "nearest",
                                            [CASTS] = "casts",
                                            [CAST_ORDER] = "cast order",
                                            [MOVES] = "moves",
                                            [MOVE_HITS] = "move hits",
                                            [MOVE_ORDER] = "move order",
                                            [PLATFORMS] = "platforms",
                                            [PLATFORM_HITS] = "platform hits",
                                            [PLATFORM_ORDER] = "platform order",
                                            [STEPS] = "steps",
                                            [STEP_CONTACTS] = "step contacts",
                                            [STEP_HITS] = "step hits",
                                            [STEP_ORDER] = "step order",
                                            [CARRIED] = "carried",
                                            [BODIES] = "bodies",
                                            [SLEEP] = "sleep",
                                            [EVENTS] = "events",
                                            [EVENT_ORDER] = "event order",
                                            [DRAWING] = "drawing"};
