"""An adventurer's things, each centred on the origin."""

from __future__ import annotations

from rulewright.art.riso.cutouts import CutLayer, Cutout, circles, paste
from rulewright.art.riso.dice import die
from rulewright.art.riso.duplicator import Duplicator


def _sword(turn: float) -> Cutout:
    return (
        CutLayer("paper", "M0-64L6-53V36H-6V-53Z", turn),
        CutLayer("line", "M0-50V36", turn),
        CutLayer("dark", "M-15 36H15V41H-15ZM-2.5 41H2.5V55H-2.5Z", turn),
        CutLayer("deep", circles(4.5, 58j), turn),
    )


HOURGLASS = (
    CutLayer(
        "paper", "M-26-43H26C26-16 5-10 4 0C5 10 26 16 26 43H-26C-26 16-5 10-4 0C-5-10-26-16-26-43Z"
    ),
    CutLayer("deep", "M-20-22H20C14-12 4-8 0 0C-4-8-14-12-20-22ZM-25 43Q-12 28 0 22Q12 28 25 43Z"),
    CutLayer("line", "M0 0V22M-32-43V43M32-43V43"),
    CutLayer("dark", "M-37-50H37V-43H-37ZM-37 43H37V50H-37Z"),
)
POTION = (
    CutLayer("blush", "M-9-54H9L6-40H-6Z"),
    CutLayer("paper", "M-9-38H9V-17A34 34 0 1 1-9-17Z"),
    CutLayer("deep", "M-29 8Q-15 0 0 8T29 8A30 30 0 1 1-29 8Z"),
    CutLayer("bright", circles(4.5, -10 + 21j, 6 - 5j) + circles(2.6, 9 + 27j, -2 - 18j, 16 + 17j)),
    CutLayer("deep", "M-14-42H14V-35H-14Z"),
)
ARMS = (
    *_sword(0.75),
    *_sword(-0.75),
    CutLayer("deep", "M0-31Q15-23 29-26C32 8 20 30 0 42C-20 30-32 8-29-26Q-15-23 0-31Z"),
    CutLayer("shadow", "M0-31Q15-23 29-26C32 8 20 30 0 42Z"),
    CutLayer("paper", "M-26 9L0-13L26 9L20 21L0 4L-20 21Z"),
)
SKULL = (
    CutLayer(
        "lit",
        "M0-46C26-46 40-28 40-8C40 6 34 12 34 20L22 26V42Q0 50-22 42V26L-34 20C-34 12-40 6-40-8"
        "C-40-28-26-46 0-46Z",
    ),
    CutLayer("dark", circles(11, -17 - 2j, 17 - 2j) + "M0 11L6 23H-6Z"),
    CutLayer("bright", circles(4, -15 - 1j, 15 - 1j)),
    CutLayer("line", "M-11 33V45M0 33V46M11 33V45M-22 33H22M8-45L3-35L11-30L7-22"),
)
KEY = (
    CutLayer("lit", "M-5-12H5V24H26V32H17V38H26V48H5V55H-5Z", 0.5),
    CutLayer("deep", circles(23, -33j), 0.5),
    CutLayer("paper", "M0-47L11-33L0-19L-11-33Z", 0.5),
    CutLayer("dark", "M-10-10H10V-5H-10ZM-8 1H8V4H-8Z", 0.5),
)
HUNGRY_CHEST = (
    CutLayer("dark", "M-39-16H39V12H-39Z"),
    CutLayer("paper", "M-36-16l6 13l6-13l6 10l6-10l6 10l6-10l6 10l6-10l6 10l6-10l6 13l6-13Z"),
    CutLayer("deep", "M-43-16V-22Q-43-42-24-42H24Q43-42 43-22V-16ZM-43 10H43V40H-43Z"),
    CutLayer("blush", "M-32-41H-24V-16H-32ZM24-41H32V-16H24ZM-32 10H-24V40H-32ZM24 10H32V40H24Z"),
    CutLayer("bright", "M-9 4Q2-2 13 4Q17 30 4 31Q-9 30-9 4Z"),
    CutLayer("paper", "M-32 10l5-10l5 10ZM-21 10l5-9l5 9ZM22 10l5-10l5 10Z" + circles(8, -29j)),
    CutLayer("dark", "M0-35Q4-29 0-23Q-4-29 0-35Z"),
    CutLayer("line", "M2 6L3 21"),
)
SPELLBOOK = (
    CutLayer("deep", "M-52-22H52V34H8Q0 40-8 34H-52Z"),
    CutLayer("dark", "M12 28H20V48L16 43L12 48Z"),
    CutLayer("paper", "M0-21Q-20-38-46-30V26Q-20 18 0 30Z"),
    CutLayer("blush", "M0-21Q20-38 46-30V26Q20 18 0 30Z"),
    CutLayer("line", "".join(f"M-39 {y}q17-4 31 4" for y in (-19, -9, 1, 11))),
    CutLayer("deep", "M23-22Q25-5 38-3Q25-1 23 16Q21-1 8-3Q21-5 23-22Z"),
)
CROWN = (
    CutLayer("shadow", "M-34 20L-24-26L0 4L24-26L34 20Z"),
    CutLayer("blush", "M-37 22L-46-20L-19 0L0-36L19 0L46-20L37 22Z"),
    CutLayer("deep", "M-39 20H39V35H-39Z" + circles(5.5, -46 - 24j, -41j, 46 - 24j)),
    CutLayer("deep", "M0-10L7 2L0 14L-7 2Z"),
    CutLayer("paper", circles(3.2, *(x + 27.5j for x in range(-28, 29, 14)))),
)
EMBLEMS = (None, HOURGLASS, POTION, ARMS, SKULL, KEY, HUNGRY_CHEST, SPELLBOOK, CROWN)
"""`None` stands for the book's main die."""


def emblem(riso: Duplicator, cutout: Cutout | None, centre: complex, radius: float) -> None:
    """Tilted, to fill a disc."""
    if cutout is None:
        die(riso, 0, centre, radius * 1.05, is_bold=True)
    else:
        tilt = riso.random.choice((-1, 1)) * riso.random.uniform(0.1, 0.26)
        paste(riso, cutout, centre, radius * 1.75, tilt)
