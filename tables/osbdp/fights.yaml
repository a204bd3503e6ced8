# Whole fights, worked out blow by blow. A side is a list of hit points, front rank first.
mechanics:
  band_size: 4
  band_hp: 5
  band_pool: typical_dice + class_dice("Fighter", 1)
  fighter_blow: if hits(band_pool, crypt_stats["Goblin"].ac) then d8 else 0
  goblin_blow(ac): if hits(monster_dice[crypt_stats["Goblin"].hd].pool, ac) then d6 else 0

  # Every blow falls on the first of a side, who drops out at 0.
  after_blow(side, harm): if harm >= side[1] then rest(side) else replace(side, 1, side[1] - harm)
  after_blows(side, blows, blow as roll): >
    if blows == 0 or length(side) == 0 then side
    else after_blows(after_blow(side, blow), blows - 1, blow)
  goblins_left(goblins, band): after_blows(goblins, length(band), fighter_blow)
  band_left(band, goblins, ac): after_blows(band, length(goblins), goblin_blow(ac))

  # How many of the band are standing at the end, and how many rounds that takes.
  standing(band, goblins, ac): >
    if length(band) == 0 or length(goblins) == 0 then length(band)
    else let left = goblins_left(goblins, band) in standing(band_left(band, left, ac), left, ac)
  fight_rounds(band, goblins, ac): >
    if length(band) == 0 or length(goblins) == 0 then 0
    else let left = goblins_left(goblins, band) in 1 + fight_rounds(band_left(band, left, ac), left, ac)
  full_band: "[band_hp for fighter in 1..band_size]"
  warband(goblins): '[crypt_stats["Goblin"].hp for goblin in 1..goblins]'
  survivors(goblins, ac): standing(full_band, warband(goblins), ac)
derived:
  whole_fights:
    title: "{{ band_size }} fighters against goblins"
    rows:
      goblins: [2, 4, 6]
    columns:
      wins:
        label: Win, in AC
        over: {ac: [9, 7]}
        formula: chance(survivors(goblins, ac) > 0)
      losses:
        label: Someone falls, in AC
        over: {ac: [9, 7]}
        formula: chance(survivors(goblins, ac) < band_size)
      rounds:
        label: Rounds, in AC 7
        formula: mean(fight_rounds(full_band, warband(goblins), 7))
        format: decimal 1
