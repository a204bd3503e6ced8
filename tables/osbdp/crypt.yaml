# The Knucklebone Crypt, an adventure.

tables:
  # Not printed: `crypt_monsters` adds each one's attack dice from the rules.
  crypt_stats:
    columns: {name: text, ac: number, hd: number, hp: number, damage: text}
    rows:
      - [Goblin, 8, ½, 3, d6]
      - [Skeleton, 7, 1, 4, d6]
      - [Saint Odo, 5, 3, 14, d8]
      - [Giant toad, 7, 2, 11, d6]
      - [Queen Nib, 6, 2, 9, d6]

  crypt_encounters:
    title: Something in the dark
    roll: d6
    columns: [d6, Roll every second turn]
    rows:
      - [1, "1d4 goblins, counting on their fingers"]
      - [2, "A skeleton, looking for its hand"]
      - [3, "Bleating, from the north-east"]
      - [4, "A draught: torches gutter and die"]
      - [5, "Dice rattle behind the wall"]
      - [6, "A gold coin, still spinning"]

mechanics:
  # A monster has typical ability dice. The rest of Odo's pool is loaded.
  odo_loaded_dice: 2
  odo_pool: typical_dice + odo_loaded_dice

derived:
  crypt_monsters:
    title: Monsters of the crypt
    rows:
      name: {values: crypt_stats, label: Monster}
    columns:
      ac: crypt_stats[name].ac
      hd: {formula: "crypt_stats[name].hd", format: fraction}
      hp: {formula: "crypt_stats[name].hp", label: hp}
      damage: {formula: "crypt_stats[name].damage", label: Dmg}
      pool: {formula: "monster_dice[crypt_stats[name].hd].pool", label: Dice}
