"""Black pen and hatching: gates, maps and heaps of dice. Lines are `ink`, and darkness `accent`."""

from rulewright.art.dungeon.covers import back, card_back, cover, panorama
from rulewright.art.dungeon.openers import opener
from rulewright.art.dungeon.ornaments import bedrock, emblem, still_life, stroke, tablet
from rulewright.art.dungeon.spots import spot
from rulewright.art.scene import Motif

MOTIFS: dict[str, Motif] = {
    "cover": cover,
    "back": back,
    "opener": opener,
    "spot": spot,
    "panorama": panorama,
    "card-back": card_back,
    "tablet": tablet,
    "stroke": stroke,
    "bedrock": bedrock,
    "emblem": emblem,
    "still-life": still_life,
}
