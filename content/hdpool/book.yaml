title: Hit Dice Pools
subtitle: Old-school combat with a handful of d10s
theme: tome
labels: {before_page_number: " (", after_page_number: ")"}

credits: |
  An unofficial restatement, in new words, of two posts published on mobunited.com. The first is at
  <http://www.mobunited.com/mobunitedmedia/2010/07/25/gary-gygax-invents-dice-pools/>; the address
  of its follow-up is unknown.

  The rules are those of the posts, which name neither their author nor the game. The title, the
  odds, the sample foes, the added examples and the rulings are this edition’s. The rulings were
  written by a language model and are marked where they appear.

cover:
  back: |
    Stop counting hit points, and pick up the hit dice. They are your sword arm, your guard and
    your life, and every round you must decide how to divide them.

    A hero of level 10 can cut at
    {{ value('most_foes(hit_dice("Fighter", 10), bestiary["Goblin"].hd)') }} goblins in one roll, or
    stake everything on the giant. Either way there is no damage to add up: a die that
    makes {{ value("kill_total") }} is a Kill.

# Files in parts/ are included by these; those in zine/ are for the zine alone.
chapters:
  - opening.md
  - characters.md
  - attacks.md
  - tactics.md
  - foes.md
  - opposition.md
  - odds.md
  - choices.md
  - rulings.md

outputs:
  handbook:
    paper: letter
    layout: spreads
    margins: {top: 18mm, bottom: 21mm, inner: 21mm, outer: 17mm}
  epub: {}
  screen: {}
  sheet: {}
  zine:
    subtitle: Quick-start rules
    paper: half-letter
    pages: 12
    chapters:                       # the handbook's rules, and one table of odds
      - zine/start.md
      - characters.md#hit-dice
      - characters.md#modifiers
      - characters.md#battle-points
      - characters.md#levels
      - attacks.md#attacking
      - attacks.md#spending
      - attacks.md#taking-kills
      - tactics.md#dividing
      - tactics.md#parrying
      - tactics.md#weapon-loads
      - tactics.md#unarmed
      - foes.md#monsters
      - foes.md#mobs-and-swarms
      - foes.md#weaklings
      - zine/foes.md
      - zine/odds.md
