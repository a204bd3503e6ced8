"""Two inks, as a risograph prints them: flat floods and screens of dots."""

from rulewright.art.riso.dice import spot, tumble
from rulewright.art.scene import Motif

MOTIFS: dict[str, Motif] = {
    "cover": tumble,
    "back": spot,
    "opener": tumble,
    "spot": spot,
    "panorama": tumble,
    "card-back": tumble,
}
