"""A fine binding and its plates: gold tooling on leather, and landscapes painted in washes.

What is soft, such as sky and rock, is an image. What is sharp is drawn over it as outlines.
"""

from rulewright.art.scene import Motif
from rulewright.art.tome import binding, ornaments, plates

MOTIFS: dict[str, Motif] = {
    "cover": binding.front,
    "back": binding.back,
    "spine": binding.spine,
    "card-back": binding.card_back,
    "opener": plates.opener,
    "spot": plates.spot,
    "panorama": plates.panorama,
    "emblem": plates.emblem,
    "paper": plates.paper,
    "divider": ornaments.divider,
    "underline": ornaments.underline,
    "corner": ornaments.corner,
    "initial": ornaments.initial,
    "badge": ornaments.badge,
    "star": ornaments.bullet,
    "ribbon": ornaments.ribbon,
    "flourish": ornaments.flourish,
}
