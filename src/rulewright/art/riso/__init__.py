"""Two inks, as a risograph prints them: flat floods and screens of dots."""

from rulewright.art.riso.covers import back, card_back, cover, panorama
from rulewright.art.riso.openers import opener
from rulewright.art.riso.ornaments import fade, halo, token
from rulewright.art.riso.spots import spot
from rulewright.art.scene import Motif

MOTIFS: dict[str, Motif] = {
    "cover": cover,
    "back": back,
    "opener": opener,
    "spot": spot,
    "panorama": panorama,
    "card-back": card_back,
    "fade": fade,
    "halo": halo,
    "token": token,
}
