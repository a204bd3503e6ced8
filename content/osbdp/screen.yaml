# The GM's screen. List what each panel holds; the fitter chooses columns and type size.
largest_type: 12pt
panels:
  - title: Checks
    blocks:
      - title: Roll the pool
        text: |
          {% include "parts/dice.md" %}
          Ability dice + bonus dice. Count successes:

          {{ face_key() }}

          **Thief dice** join checks to sneak, climb, listen, and pick locks or pockets.

          **Contest:** more successes wins; roll a tie again.†

          **Empty pool:** no successes.†

          † marks this edition's rulings.
      - table: ability_dice
        join: ability_odds
        headings: {score: Score, dice: Dice, chance: On 3d6}
      - table: difficulty
      - table: pool_odds
        shade: true
        bare: true
      - table: level_dice

  - title: Combat
    blocks:
      - title: Attacks
        text: |
          **Pool:** attack dice + Strength, or Dexterity for missiles.†

          **Hit** if successes + target's AC make **{{ value("hit_target") }}**.
          {{ "A perfect roll always hits" if value("perfect_roll_hits") else "No roll hits automatically" }}.†

          **Magic weapon:** each +1 is {{ "a die" if value("magic_weapons") == "dice" else "+1 to the target's AC" }}.
      - table: successes_to_hit
        transpose: true
      - title: Special attacks
        text: |
          **Fighters** may split the pool. Declare first; one attack for each
          {{ "foe in reach" if value("multi_attack") == "foes" else "attack die at most" }}.†

          **Sneak attack:** from behind or on an unaware foe, add thief dice; damage dice
          ×{{ value("sneak_multiplier") }}.
      - table: monster_odds
        shade: true
        bare: true
        note: The whole pool for each attack. Ignore a plus on HD. Pools from 21 HD are our reading.†
      - table: split_advice
        title: The fighter’s best split†
        note: Most hits on average. One number means one attack.

  - title: Saving throws
    blocks:
      - title: Saves
        text: |
          **Pool:** save dice + ability dice. Reach the class's target.

          {{ "One ability always applies" if value("saves_add_ability") else "An ability applies only if you say so" }}.†
          A target out of reach is a failure.†

          **Monsters** save as their listed class and level, with {{ value("typical_dice") }} ability
          dice.† **Demi-humans** save as fighters.†
      - table: save_abilities
        title: Which ability†
      - table: save_dice
      - table: save_odds
        title: Targets, and the chance to save†
        shade: true
        bare: true

  - title: Turning undead
    blocks:
      - table: turn_dice
        join: turning_with_odds
        title: Successes needed to turn, and the chance with {{ typical_dice }} Wisdom dice
      - title: Turning
        text: |
          **Pool:** Wisdom dice + turn dice.

          **One attempt** for each group in an encounter; compare
          the roll with each kind's column.†

          **Success or T:** {{ cell("rolls", "Hit Dice turned") }} HD of undead, weakest first, flee for
          {{ cell("rolls", "Rounds of flight") }} rounds.
          {% if value("fewest_turned") %}One at least is turned.†{% endif %}

          **D:** {{ cell("rolls", "Damage per level") }} damage for each cleric level. It strikes all in
          sight whose column shows D, with no save, and survivors flee.†
      - table: undead_turned
        title: How many flee†
        transpose: true
