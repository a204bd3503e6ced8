title: House Rules
subtitle: for Old-School Essentials
theme: manual
labels: {before_page_number: " (", after_page_number: ")"}

boxes:
  choice: {like: note}
  success: {like: example, title: Succeed}
  failure: {like: note, title: Fail}

credits: |
  An unofficial restatement, in new words, of an untitled set of house rules whose author and
  address are unknown. The rules and their tables are the original’s. The odds, the added examples
  and the rulings are this edition’s. The rulings were written by a language model and are marked
  where they appear.

  *Old-School Essentials* is another publisher’s game. This book refers to it, does not reproduce
  it, and is not endorsed by its makers.

cover:
  back: |
    **More to choose, and no slower to play.** Why should the wizard have all the decisions?

    Here the fighter picks a feat, the rogue picks a trade, and both have something to weigh in
    every round. A natural {{ value("moves['Tackle'].natural") }} can put a bandit on his back. A
    shield can die so that you don’t. At 0 hit points, it matters very much how fast your friends
    can run.

    Bring your old adventures, and your copy of *Old-School Essentials*.

# Files in parts/ are included by these; those in zine/ are for the zine alone.
chapters:
  - basics.md
  - characters.md
  - talents.md
  - warriors.md
  - rogues.md
  - magic.md
  - combat.md
  - melee.md
  - injury.md
  - odds.md
  - rulings.md

outputs:
  handbook: {paper: a5, layout: spreads, type_size: 9pt}
  epub: {}
  screen: {paper: letter landscape}
  sheet:
    paper: letter
    file: [sheet.yaml, playbooks/fighter.yaml, playbooks/rogue.yaml]
  cards:
    paper: letter
    decks:
      - table: features             # the same rows that the handbook prints as entries
        subtitle: [kind, level]
  zine:
    subtitle: A quick start for Old-School Essentials
    paper: half-letter
    pages: 16
    chapters:                       # the handbook's rules, without its odds or its high levels
      - zine/start.md
      - basics.md#checks
      - basics.md#skills
      - zine/characters.md
      - magic.md
      - combat.md
      - melee.md
      - injury.md
