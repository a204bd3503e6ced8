# Scores, hit points, and what each class gains as it rises.

options:
  score_roll: {default: 2d6+6, type: dice, help: The roll for each ability score.}
  starting_level: {default: 2, help: The level at which a single-class character begins.}
  prybar_multiplier: {default: 2, help: What a prybar multiplies Max Lift by.}
  helper_percent: {default: 50, help: How much of their own Max Lift a helper adds.}
  first_rogue_skills: {default: 6, help: How many skills a rogue starts with.}
  first_bard_skills: {default: 3, help: How many skills a bard starts with.}

tables:
  max_lift:
    title: Max Lift, score by score
    columns: {score: {type: range, label: STR}, pounds: {type: number, label: Lift}}
    rows:
      - [1, 5]
      - [2, 15]
      - [3, 30]
      - [4, 45]
      - [5, 60]
      - [6, 75]
      - [7, 90]
      - [8, 110]
      - [9, 130]
      - [10, 150]
      - [11, 170]
      - [12, 190]
      - [13, 210]
      - [14, 230]
      - [15, 250]
      - [16, 270]
      - [17, 300]
      - [18, 320]

  # The original's table lists a lift for each score in the band. They are read from `max_lift`.
  scores:
    title: Modifiers and Max Lift
    columns:
      score: range
      modifier: bonus
      lift: {type: prose, label: Max Lift (lbs)}
    rows:
      - [1-3, −3, "{{ lift(1) }}, {{ lift(2) }}, {{ lift(3) }}"]
      - [4-5, −2, "{{ lift(4) }}, {{ lift(5) }}"]
      - [6-8, −1, "{{ lift(6) }}, {{ lift(7) }}, {{ lift(8) }}"]
      - [9-12, {text: —, value: 0}, "{{ lift(9) }}, {{ lift(10) }}, {{ lift(11) }}, {{ lift(12) }}"]
      - [13-15, +1, "{{ lift(13) }}, {{ lift(14) }}, {{ lift(15) }}"]
      - [16-17, +2, "{{ lift(16) }}, {{ lift(17) }}"]
      - [18, +3, "{{ lift(18) }}"]

  attack_bonuses:
    title: Attack bonus
    columns:
      level: range
      middling: {type: number, label: "Bard, rogue, cleric, druid"}
      martial: {type: number, label: Martial classes}
      arcane: {type: number, label: "Illusionist, magic-user"}
    rows:
      - [1, 0, 0, 0]
      - [2, 0, 1, 0]
      - [3, 1, 2, 0]
      - [4, 1, 2, 1]
      - [5, 2, 3, 1]
      - [6, 2, 3, 1]
      - [7, 3, 4, 2]
      - [8, 3, 4, 2]
      - [9, 4, 5, 2]
      - [10, 4, 5, 3]
      - [11, 4, 6, 3]
      - [12, 5, 6, 3]
      - [13, 5, 7, 4]
      - [14, 5, 7, 4]

  classes:
    title: The classes
    columns:
      class: text
      kind: text
      tactics: {label: Tactical bonus}
      talent: text
      lore: text
    symbols: {—: ""}                  # a dash that formulas can test for
    rows:
      - [Barbarian, Martial, Self or ally, Yes, Monster]
      - [Fighter, Martial, Self or ally, Yes, Monster]
      - [Knight, Martial, Self or ally, —, Chivalric]
      - [Paladin, Martial, Self or ally, —, Chivalric]
      - [Ranger, Martial, Self or ally, Yes, Monster]
      - [Bard, Skilled, Self, —, —]
      - [Rogue, Skilled, Self, Yes, —]
      - [Cleric, Divine, Self or ally, —, —]
      - [Druid, Divine, Self or ally, —, —]
      - [Illusionist, Arcane, —, —, —]
      - [Magic-user, Arcane, —, —, —]

  tiers:
    title: Features that grow
    columns:
      level: range
      lore: {type: bonus, label: Lore}
      attacks: {label: Multiple Attack}
      evasions: {type: number, label: Evasion}
    symbols: {—: ""}
    rows:
      - [1-4, 0, —, 1]
      - [5-8, +1, once, 2]
      - [9-12, +2, twice, 3]
      - [13-14, +3, each round, 4]
    notes: Uses are for each encounter.

  prowess:
    title: Martial Prowess
    columns: {usual: {label: Die}, raised: {label: Becomes}}
    rows: [[1, d3], [d3, d4], [d4, d6], [d6, d8], [d8, d10], [d10, d12], [d12, d12+1]]

  # What the names in `prowess` roll. It does not print.
  damage_dice:
    columns: {step: text, roll: dice}
    rows: [[1, 1], [d3, d3], [d4, d4], [d6, d6], [d8, d8], [d10, d10], [d12, d12], [d12+1, d12+1]]

  # As the original has it, the level for one extra attack comes first, and so is the key.
  dominance:
    title: Combat Dominance
    columns:
      one: {type: number, label: +1 att, group: Level for}
      two: {type: number, label: +2 att, group: Level for}
      hd: {type: number, label: HD}
      examples: {label: Example creatures}
    symbols: {—: ""}
    rows:
      - [2, 4, {text: less than 1, value: 0}, "kobold (½), goblin (1-1)"]
      - [3, 6, 1, "peasant (1), orc (1), wolf (1)"]
      - [4, 8, 2, "hobgoblin (1+1), zombie (2)"]
      - [6, 12, 3, "lizardfolk (2+1), deep one (3)"]
      - [8, —, 4, "bugbear (3+1), gargoyle (4)"]
      - [10, —, 5, "ogre (4+1), owlbear (5)"]
      - [12, —, 6, "mummy (5+1), minotaur (6)"]
      - [14, —, 7, "troll (6+6), manticore (7)"]

mechanics:
  top_level: max(level for level in attack_bonuses)
  feat_levels: "[4, 8, 12]"
  rogue_skill_levels: "[4, 7, 10, 13]"
  bard_skill_levels: "[5, 9, 13]"

  modifier_of(score): scores[score].modifier
  lift(score): max_lift[score].pounds
  # The prybar doubles your own lift; the helper's share comes after.
  team_lift(score, helper, prybar): >
    lift(score) * (if prybar then prybar_multiplier else 1) + lift(helper) * helper_percent / 100

  # Averages are totalled before they are rounded. CON counts at odd levels.
  hit_points(level, sides, con=0): ceil(level * mean(d(sides))) + con * ceil(level / 2)
  hybrid_hit_points(level, first, second): >
    let both = mean(d(first)) + mean(d(second)) in ceil(both + (level - 1) * both / 2)

  attack_bonus(class, level): >
    if classes[class].kind == "Martial" then attack_bonuses[level].martial
    else if classes[class].kind == "Arcane" then attack_bonuses[level].arcane
    else attack_bonuses[level].middling

  # A hybrid's highest level in a class that has some feature, or 0 if neither has it.
  level_as(first_has, first_level, second_has, second_level): >
    max(if first_has then first_level else 0, if second_has then second_level else 0)
  has_battle_cry(class): class == "Barbarian" or class == "Fighter"
  most_damage(step): percentile(damage_dice[step].roll, 100)

  picks(levels, level): sum(level >= step for step in levels)
  rogue_skills(level): first_rogue_skills + picks(rogue_skill_levels, level)
  bard_skills(level): first_bard_skills + picks(bard_skill_levels, level)

  # The level at which a column of `tiers` changes for the nth time, and what it then shows.
  changes(column, level): sum(tiers[step][column] != tiers[step - 1][column] for step in 2..level)
  rise(column, n): best(level in tiers, by=changes(column, level) >= n)
  after_rise(column, n): tiers[rise(column, n)][column]

  # The toughest foe that allows so many extra attacks: 0 is under 1 HD, and -1 is none.
  dominated_hd(level, attacks): >
    max(
      let need = if attacks == 1 then row else dominance[row].two in
      if need != "—" and level >= need then dominance[row].hd else -1
      for row in dominance)
  extra_attacks(level, hd): (hd <= dominated_hd(level, 1)) + (hd <= dominated_hd(level, 2))
  dominated(level, attacks): >
    let hd = dominated_hd(level, attacks) in if hd < 0 then "—" else if hd == 0 then "<1" else hd

derived:
  hit_point_totals:
    title: Hit points, before CON
    rows:
      sides: {values: [4, 6, 8, 10], label: Hit Die, text: "d{{ sides }}"}
    columns: {level: starting_level..9}
    cell: hit_points(level, sides)

  martial_levels:
    title: The martial classes, by level
    rows: {level: 1..top_level}
    columns:
      attack: {formula: "attack_bonuses[level].martial", format: bonus}
      one: {formula: "dominated(level, 1)", label: +1 att, group: Dominates HD}
      two: {formula: "dominated(level, 2)", label: +2 att, group: Dominates HD}
      multiple: {formula: "tiers[level].attacks", label: Multiple Attack}
      lore: {formula: "tiers[level].lore", format: bonus}
      feats: picks(feat_levels, level)

  skilled_levels:
    title: Rogues and bards, by level
    rows: {level: 1..top_level}
    columns:
      attack: {formula: "attack_bonuses[level].middling", format: bonus}
      rogue: {formula: rogue_skills(level), group: Skills}
      bard: {formula: bard_skills(level), group: Skills}
      evasions: tiers[level].evasions
      appraises: {formula: appraise_gp * level, label: Appraise (gp)}
    notes: The last two columns are for those who have the skill.

claims:
  - says: A mage/rogue starts with 6 hit points.
    formula: hybrid_hit_points(1, 4, 6)
    equals: 6
  - says: After that, a mage/rogue gains 3 hit points a level.
    formula: hybrid_hit_points(2, 4, 6) - hybrid_hit_points(1, 4, 6)
    equals: 3
