"""What a party might come upon. Each stands on the origin."""

from __future__ import annotations

from rulewright.art.riso.cutouts import CutLayer, Cutout, circles


def _tower(x: float, half: float, eaves: float, peak: float) -> Cutout:
    return (
        CutLayer("lit", f"M{x - half}-16V{eaves}h{2 * half}V-16Z"),
        CutLayer("shadow", f"M{x + half * 0.45}-16V{eaves}H{x + half}V-16Z"),
        CutLayer("deep", f"M{x - half - 3} {eaves}L{x} {peak}L{x + half + 3} {eaves}Z"),
        CutLayer("dark", f"M{x - 3} {eaves + 12}v-5q1.6-3.4 3.2 0v5Z"),
    )


def _toadstool(x: float, top: float, half: float) -> Cutout:
    rim, stem = top + half * 0.85, half * 0.17
    spots = (
        complex(x + half * a, rim - half * b) for a, b in ((-0.55, 0.3), (0, 0.58), (0.5, 0.28))
    )
    return (
        CutLayer("blush", f"M{x - half} {rim}q{half} {half * 0.45} {2 * half} 0Z"),
        CutLayer(
            "lit",
            f"M{x - stem} {rim}Q{x - stem} {rim / 2} {x - 2.2 * stem} 2h{3.8 * stem}"
            f"Q{x + stem * 0.6} {rim / 2} {x + stem} {rim}Z",
        ),
        CutLayer(
            "deep", f"M{x - half} {rim}c0 {-half * 1.13} {2 * half} {-half * 1.13} {2 * half} 0Z"
        ),
        CutLayer("paper", circles(half * 0.13, *spots)),
    )


CASTLE = (
    *_tower(4, 10, -68, -94),
    CutLayer("dark", "M4-94V-104L17-101L4-98Z"),
    CutLayer("lit", "M-28-16V-42h5v4h5v-4h5v4h5v-4h5v4h5v-4h5v4h5v-4h5v4h5v-4h5V-16Z"),
    *_tower(-29, 8, -52, -72),
    *_tower(31, 7, -46, -63),
    CutLayer("shadow", "M-62 1L-50-11L-42-17H42L52-8L64 1Z"),
    CutLayer("dark", "M-6-17V-26A6 6 0 0 1 6-26V-17Z"),
    CutLayer("blush", "M-6-17H6Q0-10 16 1H-10Q-12-10-6-17Z"),
)
SHIP = (
    CutLayer("line", "M-2-10V-100M-2-90L58-24M-2-90L-46-28"),
    CutLayer("lit", "M-30-82H26Q40-56 30-30Q2-38-26-30Q-16-56-30-82Z"),
    CutLayer(
        "deep", "M-19-82H-8Q6-56-4-34L-15-32.6Q-5-56-19-82ZM4-82H15Q29-56 19-32.6L8-34Q18-56 4-82Z"
    ),
    CutLayer("dark", "M-34-84H30V-82H-34ZM-2-100L18-96L-2-92Z"),
    CutLayer(
        "dark",
        "M-52-38Q-46-18-30-18H32Q48-18 48-34Q48-46 58-45L67-39L57-37Q60-4 30 6H-28Q-56-2-52-38Z",
    ),
    CutLayer("paper", circles(4.4, *(x - 16j for x in range(-26, 30, 13)))),
)
SERPENT = (
    CutLayer("paper", "M-8-22L-10-37L1-33L5-47L14-38L25-47L27-33L39-36L36-21L14-30Z"),
    CutLayer("deep", "M-12 4C-14-52 42-52 40 4H26C27-32 1-32 2 4Z"),
    CutLayer("deep", "M48 4Q50-16 62-24L60-38L69-30L79-33L70-20Q61-12 61 4Z"),
    CutLayer("paper", "M-34-88L-26-102L-22-88L-8-92L-13-78L1-75L-11-66L-1-57L-16-53Z"),
    CutLayer(
        "deep",
        "M-46 4C-50-36-24-50-27-66Q-30-73-38-69L-58-60L-61-65L-46-75L-68-76L-67-83L-42-91"
        "C-18-96-6-76-13-56C-19-38-30-26-26 4Z",
    ),
    CutLayer("paper", "M-64-76l2 5l2-5ZM-57-75.6l2 5l2-5Z" + circles(3, -40 - 84j)),
)
GATE = (
    CutLayer("blush", "M-20 1V-72H20V1Z"),
    CutLayer("lit", "M-40 1L-36-74H-18L-17 1ZM17 1L19-74H36L41 1Z"),
    CutLayer("shadow", "M-23 1V-74H-18L-17 1ZM34 1L31-74H36L41 1Z"),
    CutLayer("deep", "M-47-72L-45-92L44-95L48-73Z"),
    CutLayer("paper", "M-13-83Q0-95 13-83Q0-72-13-83Z"),
    CutLayer("dark", circles(3.4, -83.4j)),
    CutLayer("deep", "M-68 1L-65-36L-55-41L-51 1ZM52 1L56-30L66-26L68 1Z"),
    CutLayer("paper", "M-25 1V-4H25V1ZM-19-4V-8H19V-4Z"),
)
TOADSTOOLS = (*_toadstool(42, -56, 22), *_toadstool(-4, -98, 42), *_toadstool(-44, -40, 17))
GIANTS_SWORD = (
    CutLayer("lit", "M-10-64H0V0H-9Z", 0.16),
    CutLayer("deep", "M0-64H10L9 0H0Z", 0.16),
    CutLayer("dark", "M-3.5-92H3.5V-70H-3.5Z", 0.16),
    CutLayer("deep", "M-30-60Q-26-73 0-72Q26-73 30-60Q18-65 0-62Q-18-65-30-60Z", 0.16),
    CutLayer("paper", circles(6, -96j) + "M0-74L5-67L0-60L-5-67Z", 0.16),
    CutLayer("shadow", "M-50 1L-34-12L-22-10L-12-22L4-15L16-23L30-9L40-11L54 1Z"),
)
LIGHTHOUSE = (
    CutLayer("paper", "M0-79L-52-92V-68ZM0-79L52-92V-68Z"),
    CutLayer("lit", "M-15-12L-9-70H9L15-12Z"),
    CutLayer("deep", "M-13.8-24L-12.5-36L11.6-45L12.8-33ZM-11.3-48L-10-60L9.3-67L10.5-56Z"),
    CutLayer("blush", "M-7-73V-85H7V-73Z"),
    CutLayer("dark", "M-13-74H13V-70H-13ZM-3-12V-20Q0-25 3-20V-12Z"),
    CutLayer("deep", "M-11-85L0-99L11-85Z"),
    CutLayer("shadow", "M-48 4L-36-8L-20-14H22L30-7L40-9L52 4Z"),
)
