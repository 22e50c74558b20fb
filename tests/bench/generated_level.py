"""A sealed level of any size: a square of rooms with doorways, crates and turned pillars, on one floor slab."""

import math
import random

Point = tuple[float, float, float]

ROOM = 384
HEIGHT = 192
WALL = 16
BRUSHES_PER_ROOM = 16


def face(a: Point, b: Point, c: Point, texture: str) -> str:
    return " ".join(f"( {x:.9g} {y:.9g} {z:.9g} )" for x, y, z in (a, b, c)) + f" {texture} 0 0 0 1 1\n"


def prism(outline: list[tuple[float, float]], bottom: float, top: float, texture: str) -> str:
    """The outline runs counter-clockwise as seen from above."""
    sides = [face((*a, bottom), (*a, top), (*b, bottom), texture) for a, b in zip(outline, outline[1:] + outline[:1])]
    ends = [face((0, 0, bottom), (1, 0, bottom), (0, 1, bottom), texture),
            face((0, 0, top), (0, 1, top), (1, 0, top), texture)]
    return "{\n" + "".join(sides + ends) + "}\n"


def box(x0: float, y0: float, z0: float, x1: float, y1: float, z1: float, texture: str = "wall") -> str:
    return prism([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], z0, z1, texture)


def walls(x: int, y: int, rng: random.Random) -> list[str]:
    """The room's two lower walls, each with a doorway."""
    brushes = []
    for along_x in (True, False):
        door = rng.randrange(48, ROOM - 144, 16)
        for start, end, bottom in ((0, door, 0), (door, door + 96, 128), (door + 96, ROOM, 0)):
            brushes.append(box(x + start, y, bottom, x + end, y + WALL, HEIGHT) if along_x
                           else box(x, y + start, bottom, x + WALL, y + end, HEIGHT))
    return brushes


def furniture(x: int, y: int, rng: random.Random) -> str:
    cx, cy = x + rng.randrange(64, ROOM - 48, 8), y + rng.randrange(64, ROOM - 48, 8)
    if rng.random() < 0.6:
        return box(cx - 24, cy - 16, 0, cx + 24, cy + 16, rng.randrange(16, 96, 8), "crate")
    turn = rng.random()
    angles = [turn + corner * math.tau / 6 for corner in range(6)]
    return prism([(cx + 20 * math.cos(a), cy + 20 * math.sin(a)) for a in angles], 0, HEIGHT, "pillar")


def generated_level(brushes: int) -> str:
    rng = random.Random(1)
    side = round(math.sqrt(brushes / BRUSHES_PER_ROOM))
    low = -(side // 2) * ROOM
    high = low + side * ROOM
    rooms = [(x, y) for x in range(low, high, ROOM) for y in range(low, high, ROOM)]
    world = [box(low, low, -WALL, high, high, 0, "floor"), box(low, low, HEIGHT, high, high, HEIGHT + WALL, "ceiling"),
             box(low - WALL, low, 0, low, high, HEIGHT), box(high, low, 0, high + WALL, high, HEIGHT),
             box(low, low - WALL, 0, high, low, HEIGHT), box(low, high, 0, high, high + WALL, HEIGHT)]
    for x, y in rooms:
        world += walls(x, y, rng)
    detail = [furniture(*rooms[index % len(rooms)], rng) for index in range(brushes - len(world))]
    return ('{\n"classname" "worldspawn"\n' + "".join(world) + '}\n{\n"classname" "func_detail"\n' + "".join(detail)
            + '}\n{\n"classname" "info_player_start"\n"origin" "32 32 150"\n}\n')
