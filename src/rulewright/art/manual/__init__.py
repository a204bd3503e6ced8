"""A surveyor's drawings in two flat inks: contours, isometric ruins, plans and equipment."""

from rulewright.art.manual.covers import back, card_back, cover, panorama
from rulewright.art.manual.openers import opener, survey
from rulewright.art.manual.ornaments import arrow, hexagon
from rulewright.art.manual.spots import spot
from rulewright.art.scene import Motif

MOTIFS: dict[str, Motif] = {
    "cover": cover,
    "back": back,
    "opener": opener,
    "spot": spot,
    "panorama": panorama,
    "card-back": card_back,
    "survey": survey,
    "hexagon": hexagon,
    "arrow": arrow,
}
