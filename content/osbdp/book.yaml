title: Old School But Dice Pool
subtitle: Classic dungeons, by the fistful
theme: dungeon
labels: {before_page_number: " (", after_page_number: ")"}

credits: |
  An unofficial restatement, in new words, of *Old School But Dice Pool*, published on the blog
  The Socratic Dungeon on 5 April 2026:
  <https://socraticdungeon.com/posts/old-school-but-dicepool>.

  The rules and their tables are the original’s, which names no author. The odds, the added
  examples, the adventure and the rulings are this edition’s. The adventure and the rulings were
  written by a language model, and the rulings are marked where they appear.

cover:
  emblem: "{{ dice(4, 5, 6) }}"
  back: |
    Put the d20 back in the bag. Here every check, attack and saving throw is a handful of
    six-sided dice, and the handful grows as you do.

    Your old adventures run as printed: the same Armour Class, the same Hit Dice, the same
    spells. A new fighter rolls {{ value('typical_dice + attack_dice[1].dice') }} dice and a
    veteran {{ value('typical_dice + attack_dice[top_level].dice') }}. The goblins can count, too.

# Files in parts/ are included by these; those in zines/ are for the zines alone.
chapters:
  - opening.md
  - checks.md
  - classes.md
  - combat.md
  - saves.md
  - turning.md
  - crypt.md
  - odds.md
  - rulings.md

outputs:
  handbook: {paper: a5, layout: spreads}
  epub: {}
  screen: {}
  sheet: {}
  zine:
    subtitle: Quick-start rules
    pages: 8
    columns: 1
    chapters:                       # the handbook's rules, without its odds
      - zines/start.md
      - checks.md#ability-checks
      - checks.md#thief-dice
      - combat.md#attacks
      - combat.md#multi-attack
      - combat.md#sneak-attack
      - combat.md#monsters
      - saves.md#making-a-save
      - turning.md#turn-undead
      - zines/odds.md
  pamphlet:
    title: The Knucklebone Crypt
    subtitle: An adventure for levels 1–2
    chapters: [crypt.md]
    smallest_type: 10pt
  minizine:
    subtitle: Pocket rules
    chapters: [zines/pocket.md]
