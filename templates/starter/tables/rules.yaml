# Each rule is written once, here. Change a number and build again: every table, chart and figure
# in the text follows. `rulewright diff` lists what moved.

options: # try another value with `rulewright build --set pack_size=8`
  pack_size: {default: 6}

tables:
  rolls:
    columns: {roll: text, dice: dice} # the first column is the key
    rows: [[Check, 2d6]]

  difficulties:
    title: Difficulties
    columns: {difficulty: text, target: number}
    rows:
      - [Easy, 6]
      - [Tricky, 8]
      - [Hard, 10]
      - [Desperate, 12]

  troubles:
    title: Troubles
    roll: d6 # every result must appear once, with no gap and no overlap
    columns: [d6, What goes wrong]
    rows:
      - [1-2, The lantern gutters.]
      - [3-4, Something falls from your pack.]
      - [5, The ladder cracks.]
      - [6, You are *heard*.]

  gear: {file: gear.csv, title: Gear} # any spreadsheet can be a table

mechanics: # formulas that read the printed tables
  passes(trait, difficulty): rolls["Check"].dice + trait >= difficulties[difficulty].target

derived: # tables that are worked out for you, exactly
  check_odds:
    title: Chance of success
    rows: {trait: -1..3}
    columns: {difficulty: difficulties}
    cell: chance(passes(trait, difficulty))
    format: percent

claims: # what the design depends on; a build fails if one stops being true
  - formula: chance(passes(3, "Desperate")) > 0
