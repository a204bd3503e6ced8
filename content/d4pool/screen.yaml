# The GM's screen. List what each panel holds; the fitter chooses columns and type size.
largest_type: 12pt
panels:
  - title: Checks
    blocks:
      - table: check_odds
        shade: true
        bare: true
        span: all
      - table: pool_guide
      - title: Building a pool
        text: |
          **One d4** for each point of ability modifier, and of proficiency bonus if proficient.

          **Succeed** if the total is at least the DC.

          **Negative modifiers** take dice away.†
          {% if value("smallest_pool") %}
          A first action, or a roll that you call for, has at least {{ value("smallest_pool") }}d4.†
          {% else %}
          With no dice, the roll fails.†
          {% endif %}

          **Flat bonuses** add to the total. **Expertise** doubles the proficiency dice.†

          **Monsters:** read each bonus as that many d4s.†

          A dash is impossible. † marks this edition's rulings.

  - title: Combat
    blocks:
      - table: damage_odds
        shade: true
      - title: Attacks
        text: |
          **Roll** the pool and the damage die together.

          **Damage** is the total minus AC, and at least 0.

          **A tie** hits for 0, and its other effects happen.† **No critical hits.**†

          **Resistance and vulnerability** halve or double what is left after AC.†
      - table: turn_odds
        rows: 3-9
        title: A whole turn of d8 attacks†
      - table: hit_odds
        rows: 2-9
        shade: true
        bare: true
      - group:
          - table: budget
          - text: |
              **No d4s left,** no more actions. The pool refills as your turn starts.

              **Spent dice** come off every action's pool. Moving and saves are free.†

  - title: Spells and saves
    blocks:
      - table: save_odds
        shade: true
        bare: true
      - table: fireball_odds
        title: Saving against a {{ caster_pool }}d4 Fireball†
        shade: true
      - table: spell_costs
        transpose: true
        note: Have the dice, roll, then pay. Slots are still used.†
      - title: Saves and contests
        text: |
          The attacker's d4s and {{ "any Risk Die" if value("save_dc") == "pool" else "all damage dice" }}
          set one DC.† Meet it to avoid the effect, or to halve the unrisked dice.
      - title: Risk Dice
        text: |
          Name one damage die before rolling.†
          {% if value("risk_reading") == "split" %}
          The d4s and that die must meet AC; a hit deals the rest in full.†
          {% else %}
          All dice must meet AC; damage is the total without it, minus AC.†
          {% endif %}
      - table: risk_hit
        shade: true
        bare: true
      - table: risk_damage
      - table: risk_advice

  - title: Advantage and weapons
    blocks:
      - table: advantage_odds
        shade: true
        bare: true
      - table: weapon_odds
        shade: true
      - title: Stacks
        text: |
          Each stack adds a d4. Roll once.

          **Advantage** drops the lowest die.

          **Disadvantage** drops the highest.

          They do not cancel.†
          {{ "Drop only d4s" if value("dropped_die") == "d4s" else "A weapon's die may be dropped" }}.†
      - table: mixed_odds
      - table: advantage_damage
