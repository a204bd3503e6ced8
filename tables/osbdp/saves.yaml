# Saving throws: the pool grows with level, and each class has fixed targets.

options:
  saves_add_ability:
    default: true
    help: Whether every save adds an ability’s dice, or only when the GM says so.

tables:
  save_dice:
    title: Save dice
    columns:
      level: {type: range, label: Levels}
      dice: {type: bonus, label: Save dice}
    rows:
      - [1–2, +0]
      - [3–4, +1]
      - [5–6, +2]
      - [7–8, +3]
      - [9–10, +4]
      - [11–12, +5]
      - [13–14, +6]

  fighter_saves:
    title: Fighter saves
    columns:
      save: text
      need: {type: number, label: Successes}
    rows:
      - [Death / Poison, 3]
      - [Wands, 4]
      - [Paralysis / Petrify, 3]
      - [Breath Attacks, 4]
      - [Spells / Magic, 5]

  cleric_saves:
    title: Cleric saves
    columns:
      save: text
      need: {type: number, label: Successes}
    rows:
      - [Death / Poison, 4]
      - [Wands, 4]
      - [Paralysis / Petrify, 3]
      - [Breath Attacks, 5]
      - [Spells / Magic, 3]

  thief_saves:
    title: Thief saves
    columns:
      save: text
      need: {type: number, label: Successes}
    rows:
      - [Death / Poison, 4]
      - [Wands, 3]
      - [Paralysis / Petrify, 4]
      - [Breath Attacks, 3]
      - [Spells / Magic, 4]

  magic_user_saves:
    title: Magic-user saves
    columns:
      save: text
      need: {type: number, label: Successes}
    rows:
      - [Death / Poison, 4]
      - [Wands, 5]
      - [Paralysis / Petrify, 5]
      - [Breath Attacks, 6]
      - [Spells / Magic, 3]

  # A ruling: the original pairs no ability with any save.
  save_abilities:
    title: Abilities for saves
    columns: {save: text, ability: text}
    rows:
      - [Death / Poison, Constitution]
      - [Wands, Dexterity]
      - [Paralysis / Petrify, Strength]
      - [Breath Attacks, Dexterity]
      - [Spells / Magic, Wisdom]

mechanics:
  save_target(class, save): >
    if class == "Fighter" then fighter_saves[save].need
    else if class == "Cleric" then cleric_saves[save].need
    else if class == "Thief" then thief_saves[save].need
    else magic_user_saves[save].need
  save_pool(level, ability): save_dice[level].dice + (if saves_add_ability then ability else 0)
  saves(class, level, save, ability): passes(save_pool(level, ability), save_target(class, save))

derived:
  save_targets:
    title: Successes needed to save
    rows: {save: save_abilities}
    columns: {class: classes}
    cell: save_target(class, save)

  save_odds:
    title: Chance to save
    rows: {class: classes, save: save_abilities}
    columns:
      need: {label: Need, formula: "save_target(class, save)"}
      odds:
        label: Levels
        over: {level: save_dice}
        formula: chance(saves(class, level, save, typical_dice))
    notes:
      - >-
        Pools are save dice {{ if saves_add_ability then "and a typical score’s dice" else "alone" }}.

  first_save_odds:
    title: Chance to save at level 1{{ if saves_add_ability then "" else ", if an ability applies" }}
    rows:
      score: {values: ability_dice, label: Ability score}
    columns:
      need: {values: 3..6, label: Successes needed}
    cell: chance(passes(save_dice[1].dice + ability_dice[score].dice, need))

  mean_save_odds:
    title: Chance to save, averaged over all saves
    rows:
      level: {values: save_dice, label: Levels}
    columns: {class: classes}
    cell: >
      sum(chance(saves(class, level, save, typical_dice)) for save in save_abilities)
      / sum(1 for save in save_abilities)
    format: percent
