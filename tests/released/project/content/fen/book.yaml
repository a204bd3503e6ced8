title: Fen Lanterns
subtitle: A game of mud and light
authors: [The Rulewright project]
credits: First printing. Share it *freely*.
chapters: [rules.md, travel.md, secrets.md]
cover:
  emblem: "{{ dice(4, 5, 6) }}"
  back: Everything for a night in the marsh.
variants:
  gm: {title: Referee's copy, gm: true}
  gritty: {title: Gritty rules, set: {target: 9}}
outputs:
  handbook: {paper: a5, list_of_tables: true}
  screen: {}
  sheet: {}
  cards:
    decks:
      - {table: spells, corner: Level, subtitle: School}
