title: The D4 Pool System
subtitle: Fifth-edition adventure on a bell curve
theme: riso
labels: {before_page_number: " (", after_page_number: ")"}

credits: |
  An unofficial restatement, in new words, of *The D4 Pool System*, dated 8 June 2025. Its author
  and its address are unknown. It modifies another publisher’s fifth-edition game, whose rules you
  will need and which is not reproduced here.

  The rules are the original’s. The odds, the sample foes, the added examples and the rulings are
  this edition’s. The rulings were written by a language model and are marked where they appear.

cover:
  back: |
    The least loved die in the bag gets the whole game. Your bonuses become a fistful of d4s, and
    being good at something means that you can count on it.

    One roll both hits and wounds. One budget pays for every swing, shove and spell. Keep your
    characters, your monsters and your adventures, and mind where you step.

# Files in parts/ are included by these; those in zine/ and pamphlet/ are for those outputs alone.
chapters:
  - opening.md
  - pool.md
  - combat.md
  - magic.md
  - running.md
  - odds.md
  - rulings.md

outputs:
  handbook: {paper: a5, layout: spreads}
  epub: {}
  screen: {}
  sheet: {}
  pamphlet:
    subtitle: The quick rules
    chapters: [pamphlet/pool.md, pamphlet/combat.md, pamphlet/turns.md, pamphlet/magic.md, pamphlet/gm.md]
  zine:
    subtitle: Quick-start rules
    paper: a5
    pages: 8
    chapters:                       # the handbook's rules, and one table of odds
      - zine/start.md
      - pool.md#building
      - pool.md#advantage
      - combat.md#attacks
      - combat.md#dice-budget
      - magic.md#casting
      - magic.md#risk-dice
      - magic.md#saves
      - running.md#loose-ends
      - zine/odds.md
