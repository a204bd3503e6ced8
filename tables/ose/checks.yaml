# Checks, recovery and the skills that anyone may try.

options:
  natural_checks:
    default: false
    help: Whether a natural 1 always fails a check and a natural 20 always passes.
  recovery_keeps_edge:
    default: true
    help: Whether advantage and disadvantage apply to the recovery roll as well.
  usual_difficulty: {default: 10, help: The difficulty of a check that names none.}

  search_target: {default: 15, help: What a searcher's d20 must reach.}
  search_minutes: {default: 10, help: How long a careful search takes.}
  clever_bonus: {default: 3, help: What a clever rogue adds to a search.}
  stealth_feet: {default: 75, help: How far off an untrained sneak must keep.}
  handhold_feet: {default: 3, help: How far short a jumper may fall and still catch on.}

tables:
  # The one home of every fixed difficulty: features, cards and the screen all read it.
  difficulties:
    title: Fixed difficulties
    columns:
      task: text
      who: text
      ability: {label: Roll}
      difficulty: {type: number, label: Need, unit: + HD}
      recovery: text
    rows:
      - [Climb, Anyone, DEX, 10, No fall]
      - [Sneak, Anyone, DEX, 8, —]
      - [Find a contact, Contacts, CHA, 10, A rival]
      - [Know a monster, Monster Lore, INT, 8 + HD, Its name]
      - [Magic arms, Chivalric Lore, INT, 15, —]
      - [Coat of arms, Chivalric Lore, INT, 10, —]
      - [Noble family, Chivalric Lore, INT, 8, —]
      - [Ruling noble, Chivalric Lore, INT, 12, —]
      - [Other noble, Chivalric Lore, INT, 15, —]
      - [Sense from afar, Sense Unseen, INT, 12, —]
      - [Appraise, Appraise, INT, 10, A guess]
      - [Skim a text, Spycraft, d20, 12, Its subject]

  # A `prose` column may quote figures, as a note does.
  searching:
    title: What a search finds
    columns: {search: prose, concealed: prose, hidden: prose}
    keyed: false
    rows:
      - [In passing, "On {{ search_target }}+", On a natural 20]
      - ["{{ search_minutes }} minutes", Always, "On {{ search_target }}+"]
      - [A named spot, Always, Always]
      - [A second search, Always, Always]

  run_ups:
    title: A running jump
    columns: {load: text, feet: {type: dice, label: Extra feet}}
    rows:
      - [Unencumbered, 2d3]
      - [Lightly encumbered, 1d3]

mechanics:
  natural(edge="normal"): >
    if edge == "advantage" then 2d20kh1 else if edge == "disadvantage" then 2d20kl1 else d20

  passes(modifier, difficulty, edge="normal"): >
    let face = natural(edge) in
    if natural_checks and (face == 1 or face == 20) then face == 20
    else face + modifier >= difficulty

  check(modifier, difficulty, edge="normal"): >
    if passes(modifier, difficulty, edge) then "success"
    else if passes(modifier, difficulty, if recovery_keeps_edge then edge else "normal")
    then "recovery" else "failure"

  # Ties change nothing, so whoever wants a change must roll higher.
  overcomes(lead, edge="normal"): natural(edge) + lead > d20

  difficulty_of(task): difficulties[task].difficulty
  finds(bonus): d20 + bonus >= search_target
  climbing_fall(feet): feet / 2

derived:
  check_odds:
    title: Success, recovery and failure
    rows:
      modifier: {values: -3..5, format: bonus, label: Mod.}
    columns:
      difficulty: {values: [8, 10, 12, 15], text: "Difficulty {{ difficulty }}"}
      outcome:
        values:
          - {value: success, text: Pass}
          - {value: recovery, text: Rec.}
          - {value: failure, text: Fail}
    cell: chance(check(modifier, difficulty) == outcome)

  edge_odds:
    title: Difficulty {{ usual_difficulty }}, with no modifier
    rows:
      edge:
        label: Roll
        values:
          - {value: advantage, text: Advantage}
          - {value: normal, text: Plain}
          - {value: disadvantage, text: Disadvantage}
    columns:
      success: chance(check(0, usual_difficulty, edge) == "success")
      recovery: chance(check(0, usual_difficulty, edge) == "recovery")
      failure: chance(check(0, usual_difficulty, edge) == "failure")

  lore_odds:
    title: Chance to know a monster
    rows:
      bonus: {values: 0..4, format: bonus, label: Bonus}
    columns:
      hd: {values: [1, 3, 5, 7, 9, 11, 13], label: Monster’s HD}
    cell: chance(passes(bonus, difficulty_of("Know a monster") + hd))

claims:
  - says: A climber who slips on a 20-foot wall falls 10 feet.
    formula: climbing_fall(20)
    equals: 10
