# The GM's screen. List what each panel holds; the fitter chooses columns and type size.
largest_type: 12pt
panels:
  - title: Attacks
    blocks:
      - title: Roll the pool
        text: |
          {% include "parts/dice.md" %}
          Add the net modifier to **each** hit die. Every full **{{ value("kill_total") }}** on a die
          is a Kill{{ "" if value("criticals") == "unlimited" else ", up to two" }}.
          {% if value("explosions") != "never" %}A natural 10 adds another
          d10{{ ", again and again" if value("explosions") == "chain" else ", once" }}.†{% endif %} At +2:

          {{ rolled([4, 8, 19], 2) }}

          **Battle points,** after the roll: each shifts
          {{ "every die" if value("points_modify") == "roll" else "one die" }} by 1. Attacker first.†
          After a fight, recover {{ cell("point_rolls", "After a fight", "roll") }} + Con.

          **Monsters** are beaten at {{ value("beaten_at") }} Kills; **characters** die at
          {{ value("dies_at") }}. The last Kill may subdue.

          † marks this edition's rulings.
      - title: Net modifier
        text: |
          | Roll | Add | Against it |
          |---|---|---|
          | Melee | Weapon, Str | Armour, Dex† |
          | Missile | Weapon, Dex | Armour, Dex† |
          | Parry | Weapon, Str, shield† | Their weapon{{ ", Dex" if value("parry_dexterity") else "" }} |
          | Grapple | Str† | Dex† |
      - table: die_odds
        title: What one hit die does†
      - table: equipment
        notes: false
        note: Magic adds to these limits.
      - table: class_against_class

  - title: Pools
    columns: 2
    blocks:
      - table: kill_odds
        shade: true
        bare: true
      - table: mean_kills
        title: Average Kills†
        shade: true
      - title: Dividing dice
        text: |
          Each round, attack dice + parry dice against any foe that you take on† must reach
          **its hit dice**, or be all that you have. Count each foe separately,† and before bonus dice.

          Spare dice join any pool.† Dice that are held back may parry.

          **Death spiral** (optional): each Kill taken removes a hit die.
      - table: point_worth
        title: Four dice, with battle points†
        note: Average Kills, if the points are spent before looking.

  - title: Parries and weapons
    blocks:
      - title: Parrying
        text: |
          Hold dice back, and call the parry after the attack roll. Each Kill cancels one of the
          attacker's. Melee only; dice come back on their owner's turn.†
      - table: parry_odds
        shade: true
        bare: true
        note: By each side’s net modifier and dice.†
      - table: class_parries
        title: Net parry, fully equipped with a shield†
      - table: loads
      - title: In the hands
        text: |
          **Two weapons:** may attack twice† a foe that demands every die. The bonus die needs more
          than one attack. May be declined, penalty and all. A **free hand** can be the second weapon.

          **Shield:** its bonus adds to each parry die.
      - table: two_handed
        title: Strength, two-handed†
        transpose: true
      - title: Bare hands
        text: |
          **Strike:** weapon {{ cell("unarmed", "Weapon modifier") }}; may count as two weapons.

          **Grapple:** ignores armour, does no harm. Each Kill holds for
          {{ cell("unarmed", "Rounds held") }} round, or **shoves**
          {{ cell("unarmed", "Feet shoved") }} feet and lets go. Kills on a parry wound the grappler.

  - title: Foes
    blocks:
      - table: opponents
        title: Hit dice / battle points†
        notes: false
        note: Averages, with no Con adjustment.
      - table: bestiary
        title: Sample foes†
        columns: [hd, attack, defence]
      - title: Mobs and weaklings
        text: |
          **A mob** is one pool, and loses a die to each Kill.†

          **A weakling** (½ hit die) falls to a total of **{{ value("weakling_total") }}**. It
          attacks with a halved d10{{ "" if value("explosions") == "never" else " that explodes on the face 10" }}.
          In a mob, {{ value("weaklings_per_die") }} make a hit die.
      - table: weakling_odds
        title: Weaklings†
        transpose: true
      - table: mobs
        transpose: true

  # One painting, which runs across the back of all four.
  - {side: players, art: theme}
  - {side: players, art: theme}
  - {side: players, art: theme}
  - {side: players, art: theme}
