# Whole fights, worked out blow by blow. A side is a list of hit points, front rank first.

mechanics:
  band_size: 3
  band_level: 2
  band_ac: 15
  band_hp: hit_points(band_level, 8)
  fighter_blow(hp): >
    let edge = if hp <= injured_hp and hp < band_hp then "disadvantage" else "normal" in
    let bonus = attack_bonus("Fighter", band_level) in
    if band_level >= critical_hd then damage(bonus, orc_ac, 8, edge, extra=tactical_bonus)
    else if hits(bonus, orc_ac, edge) then d8 + tactical_bonus else 0

  # An orc has 1 HD.
  orc_ac: 13
  orc_hp: 4
  orc_blow: if critical_hd <= 1 then damage(0, band_ac, 6) else if hits(0, band_ac) then d6 else 0

  # Every blow falls on the first of a side, who drops out at 0.
  after_blow(side, harm): if harm >= side[1] then rest(side) else replace(side, 1, side[1] - harm)
  band_left(band, blows): >
    if blows == 0 or length(band) == 0 then band else band_left(after_blow(band, orc_blow), blows - 1)
  orcs_left(orcs, band): >
    if length(band) == 0 or length(orcs) == 0 then orcs
    else orcs_left(after_blow(orcs, fighter_blow(band[1])), rest(band))

  # How many of the band are standing at the end, and how many rounds that takes.
  standing(band, orcs): >
    if length(band) == 0 or length(orcs) == 0 then length(band)
    else let left = band_left(band, length(orcs)) in standing(left, orcs_left(orcs, left))
  fight_rounds(band, orcs): >
    if length(band) == 0 or length(orcs) == 0 then 0
    else let left = band_left(band, length(orcs)) in 1 + fight_rounds(left, orcs_left(orcs, left))

derived:
  whole_fights:
    title: "{{ band_size }} fighters against orcs"
    let:
      band: "[band_hp for fighter in 1..band_size]"
      foes: "[orc_hp for orc in 1..orcs]"
    rows:
      orcs: [2, 3, 4]
    columns:
      wins: {label: Fighters win, formula: "chance(standing(band, foes) > 0)"}
      losses: {label: Someone falls, formula: "chance(standing(band, foes) < band_size)"}
      rounds: {formula: "mean(fight_rounds(band, foes))", format: decimal 1}
