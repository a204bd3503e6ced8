"""The things that lie about a dungeon, as lists of marks from back to front.

Each stands on the origin and is about 100 tall. Corners are written `x,y`, with y upwards.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from rulewright.art.geometry import ring, softened


class PenMark(NamedTuple):
    kind: Literal["solid", "dark", "light", "line"]
    points: list[complex]
    """For a thing 1 tall, with y downwards."""
    shade: float = 0


def _points(corners: str) -> list[complex]:
    """A final `|` stands for the mirror image of the corners before it."""
    pairs = (corner.split(",") for corner in corners.rstrip("|").split())
    points = [complex(float(x), -float(y)) / 100 for x, y in pairs]
    mirrored = [-p.conjugate() for p in reversed(points) if p.real]
    return points + mirrored if corners.endswith("|") else points


def _solid(corners: str, shade: float = 0.2, rounding: float = 0.08) -> PenMark:
    return PenMark("solid", softened(_points(corners), rounding), shade)


def _dark(corners: str, rounding: float = 0.2) -> PenMark:
    return PenMark("dark", softened(_points(corners), rounding))


def _light(corners: str, rounding: float = 0.2) -> PenMark:
    return PenMark("light", softened(_points(corners), rounding))


def _lines(*runs: str) -> list[PenMark]:
    return [PenMark("line", _points(run)) for run in runs]


def _spot(
    kind: Literal["solid", "dark", "light"], x: float, y: float, radius: float, squash: float = 1
) -> PenMark:
    return PenMark(kind, ring(complex(x, -y) / 100, radius / 100, 14, squash=squash))


def _flame(y: float, size: float) -> list[PenMark]:
    outline = softened(_points("0,0 27,22 8,56 8,104 -14,58 -25,22"))
    return [
        PenMark("solid", [(p * size - y * 1j) / 100 for p in outline]),
        PenMark("dark", [(p * size * 0.3 - y * 1j) / 100 for p in outline]),
    ]


_LID = [
    _solid("-46,46 -54,88 -40,100 46,104 60,94 56,52", 0.4),
    _dark("-40,48 -46,85 -37,93 44,97 52,90 50,52", 0.08),
]
_COFFER = [
    _solid("30,0 58,14 58,54 30,44", 0.75, 0.03),
    _solid("-58,4 30,0 30,44 -58,47", 0.14, 0.03),
    *_lines("-58,18 30,15", "-58,32 30,29"),
    _solid("-60,42 32,38 32,46 -60,49", 0),
    _solid("-48,2 -38,2 -38,49 -48,49", 0),
    _solid("10,0 20,0 20,47 10,47", 0),
    *(_spot("dark", x, y, 1.5) for x in (-43, 15) for y in (9, 24, 39)),
    _solid("-24,44 -4,43 -4,25 -14,17 -24,25", 0.1),
    _dark("-14,39 -10,35 -13,32 -11,25 -17,25 -15,32 -18,35", 0.1),
]

SKETCHES: dict[str, list[PenMark]] = {
    "skull": [
        _solid("23,100 45,82 47,54 37,40 47,28 23,24 24,1 5,0|", 0.12, 0.25),
        _dark("5,48 18,59 37,61 34,36 11,32"),
        _dark("-5,48 -18,59 -37,61 -34,36 -11,32"),
        _dark("0,40 9,18|"),
        *_lines("-14,99 -8,86 -16,80 -10,70", *(f"{x},1 {x * 0.9},15" for x in (-14, -5, 5, 14))),
    ],
    "candle": [
        _solid("-17,0 -9,7 9,7 19,0 0,-4", 0, 0.25),
        _solid("-8,1 -7,62 7,64 8,1", 0.3),
        _solid("-9,64 9,66 10,44 5,42 4,56 0,54 -1,32 -6,32 -5,54 -10,52", 0, 0.25),
        *_flame(66, 36),
    ],
    "stub": [
        _solid("-32,0 -15,10 15,10 34,0 0,-6", 0, 0.25),
        _solid("-15,2 -13,42 13,45 15,2", 0.3),
        _solid("-16,44 16,47 17,18 9,16 8,34 -2,32 -4,22 -11,22 -10,34 -17,32", 0, 0.25),
        *_flame(47, 55),
    ],
    "torch": [
        _solid("0,56 18,66 17,86 10,78 4,106 -4,86 -11,95 -19,70", 0, 0.2),
        _dark("0,58 8,66 5,74 1,84 -3,72 -8,68"),
        _solid("3,0 7,50|", 0.4),
        _solid("10,46 15,62|", 0.3),
        *_lines("-5,61 -4,47", "5,61 4,47"),
        _solid("10,22 10,29|", 0.1),
    ],
    "chest": [
        *_LID,
        _solid("-58,42 -38,62 -14,74 8,76 30,68 58,52 30,38", 0.1, 0.25),
        *(
            _spot("solid", x, y + x % 5, 6.5, 0.55)
            for y, reach in ((69, 8), (62, 23), (55, 37), (48, 44))
            for x in range(-reach, reach + 4, 13)
        ),
        *_COFFER,
    ],
    "mimic": [
        *_LID,
        _dark("-56,44 -44,56 56,55 30,40", 0.05),
        *(_solid(f"{x},95 {x + 13},96 {x + 6},76", 0.1) for x in range(-38, 40, 15)),
        _light("-26,73 -7,66 -20,63"),
        _light("30,75 11,67 24,64"),
        *(_solid(f"{x},43 {x + 12},43 {x + 5},61", 0.1) for x in range(-56, 22, 15)),
        *_COFFER,
        _solid("-16,50 4,57 12,40 10,16 22,-2 2,0 -6,20 -4,40", 0.3, 0.25),
        *_lines("0,50 4,38 2,18 7,7"),
    ],
    "barrel": [
        _solid("27,0 38,30 38,62 28,92|", 0.3, 0.15),
        *_lines(*(f"{x},88 {x * 1.3},62 {x * 1.3},30 {x},1" for x in (-17, -6, 6, 17))),
        _solid("0,14 20,15 35,21 37,28 21,22 0,21|", 0.15),
        _solid("0,60 21,61 37,66 35,73 20,68 0,67|", 0.15),
        _spot("solid", 0, 91, 29, 0.3),
        *_lines("-20,95 14,85", "-8,98 24,88"),
    ],
    "sword": [
        _solid("0,0 4.5,9 5.5,72|", 0.2, 0.02),
        *_lines("0,70 0,14"),
        _solid("2.6,74 2.4,92|", 0.7),
        _solid("0,68 12,70 19,65 18,75 0,76|", 0.1, 0.15),
        _spot("solid", 0, 95, 5),
    ],
    "axe": [
        _solid("2.6,0 2.4,96 0,104|", 0.4),
        _solid("4,72 16,69 22,54 33,70 33,86 22,102 16,87 4,84|", 0.25, 0.06),
        *_lines("-23,94 -28,84 -28,72 -23,62", "23,94 28,84 28,72 23,62"),
        _solid("4.5,69 4.5,87|", 0.3),
    ],
    "shield": [
        _solid("0,-2 30,22 42,58 41,94 0,101|", 0.15),
        _dark("0,7 24,26 35,60 34,88 0,93|", 0.08),
        _light("0,48 24,26 31,42 0,70|", 0.02),
        *(_spot("light", x, y, 5) for x, y in ((-20, 76), (20, 76), (0, 28))),
    ],
    "goblet": [
        _solid("27,0 24,7 6,14 5,29 12,35 5,41 27,56 34,94|", 0.3, 0.18),
        _spot("solid", 0, 92, 33, 0.24),
        _spot("dark", 0, 92, 27, 0.17),
        _dark("0,56 8,66 0,76|", 0.05),
    ],
    "crown": [
        _solid("0,0 46,8 64,88 40,52 28,96 14,50 0,102|", 0.2, 0.04),
        *_lines("-50,28 0,20 50,28"),
        *(_spot("dark", x, 38, 6) for x in (-28, 0, 28)),
    ],
    "urn": [
        _solid("19,0 13,8 37,44 35,66 14,80 23,98|", 0.3, 0.2),
        _dark("0,44 34,48 33,62 0,58|", 0.05),
        *(_light(f"{x},46 {x + 5},52 {x},58 {x - 5},52", 0.05) for x in (-20, -7, 7, 20)),
        *_lines("-16,82 16,82"),
    ],
    "flask": [
        _solid("7,86 9,102|", 0.5),
        _solid("24,0 39,24 33,52 10,63 9,83 15,85 15,91|", 0.1, 0.22),
        _dark("20,6 32,24 30,40|"),
        *(_spot("light", x, y, radius) for x, y, radius in ((-14, 28, 4), (4, 17, 3), (12, 31, 2))),
    ],
    "bottle": [
        _solid("4,90 5,102|", 0.5),
        _solid("18,0 19,56 6,70 6,89 9,90 9,94|", 0.15, 0.15),
        _dark("14,4 15,50|", 0.06),
        _solid("11,16 11,40|", 0),
        *_lines("-6,21 6,35", "6,21 -6,35"),
    ],
    "jar": [
        _solid("33,0 36,70 26,84|", 0.1, 0.15),
        _dark("28,6 30,66|", 0.1),
        _solid("31,82 29,98|", 0.4),
        _spot("light", 0, 36, 20),
        _spot("dark", -4, 38, 9),
        _spot("light", -7, 41, 3),
    ],
    "hourglass": [
        _solid("20,6 21,30 2,50 21,70 20,94|", 0, 0.22),
        _dark("17,8 12,20 0,28|"),
        _dark("0,50 14,68|", 0.1),
        _solid("-29,4 -23,4 -23,96 -29,96", 0.2),
        _solid("29,4 23,4 23,96 29,96", 0.4),
        _solid("33,0 33,9|"),
        _solid("33,91 33,100|"),
    ],
    "book": [
        _solid("13,0 13,100|", 0.3, 0.04),
        *_lines("-13,12 13,12", "-13,18 13,18", "-13,88 13,88"),
        _dark("8,56 8,78|", 0.05),
    ],
    "tome": [
        _solid("19,0 19,100|", 0.5, 0.05),
        *(_solid(f"20,{y} 20,{y + 7}|", 0) for y in (10, 28, 82)),
        _solid("0,44 12,59 0,74|", 0),
    ],
    "rat": [
        _solid("-60,30 -110,6 -150,34 -176,22 -148,26 -112,-4 -56,10", 0, 0.25),
        _spot("solid", 42, 82, 15),
        _solid("-74,14 -58,76 -4,96 38,68 66,66 116,24 62,16 40,2 -50,0", 0.4, 0.25),
        _solid("-46,12 -8,8 -6,-2 -48,-2", 0, 0.25),
        _solid("30,12 62,6 62,-2 28,-2", 0, 0.25),
        _spot("solid", 34, 70, 15),
        _spot("dark", 35, 69, 7),
        _spot("dark", 72, 45, 5),
        _spot("dark", 105, 28, 5),
    ],
    "bat": [_dark("0,0 10,26 26,14 38,38 62,26 72,52 108,46 76,88 42,100 15,60 12,86 4,70|", 0.06)],
    "eyes": [_light("40,24 250,130 200,-20", 0.18), _light("-40,24 -250,130 -200,-20", 0.18)],
    "toadstool": [
        _solid("-44,68 -22,56 22,56 44,68 0,80", 0.7, 0.25),
        _solid("-14,0 -6,16 -2,44 -5,72 6,72 9,44 8,18 16,0", 0.3, 0.15),
        _solid("-3,52 9,52 15,39 7,42 2,37 -3,42 -10,39", 0.2),
        _solid("-50,63 -36,90 0,106 35,91 50,63 0,73", 0, 0.2),
        _dark("-47,65 -35,89 0,104 34,90 47,65 0,74"),
        *(_spot("light", x, y, 5, 0.7) for x, y in ((-29, 78), (-15, 90), (3, 82), (11, 94))),
        _spot("light", 27, 80, 4, 0.7),
    ],
    "inkcap": [
        _solid("-7,0 -1,30 -3,70 4,70 6,30 5,0", 0.35, 0.15),
        _solid("-23,52 -17,86 0,105 17,86 24,52 13,58 7,50 -1,57 -10,50 -15,57", 0.3, 0.2),
        *_lines(*(f"{x},56 {x * 0.75},78 {x * 0.3},92" for x in (-14, -6, 3))),
    ],
    "stalagmite": [
        _solid("-19,0 -12,22 -11,38 -6,54 -3,74 0,104 4,70 8,60 10,36 15,20 21,0", 0.4, 0.05),
        *_lines("-12,24 -3,20 5,22", "-7,52 2,49", "-16,9 -6,6"),
    ],
    "headstone": [
        _solid("-26,0 -26,74 -12,98 24,100 42,78 42,2", 0.9, 0.12),
        _solid("34,0 34,74 18,99|", 0.16, 0.12),
        _dark("3,46 3,66 13,66 13,72 3,72 3,84|", 0.03),
        *_lines("-20,34 20,34", "-16,25 14,25", "-20,16 6,16", "22,92 15,80 21,72 17,62"),
    ],
    "cross": [
        _spot("solid", 0, 70, 23),
        _spot("dark", 0, 70, 16),
        _solid("10,8 7,63 30,61 30,79 7,77 9,100|", 0.25, 0.03),
        _solid("22,0 18,13|", 0.35),
    ],
}
