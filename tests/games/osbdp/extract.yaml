osbdp.txt:
  tables:
    - ability_dice
    - difficulty
    - turn_dice
    - turning
    - thief_dice
    - attack_dice
    - thief_cleric_attack_dice
    - magic_user_attack_dice
    - monster_dice
    - save_dice
    - fighter_saves
    - cleric_saves
    - thief_saves
    - magic_user_saves
  figures:
    score_roll: 'by rolling (\d+d\d+)'
    faces: 'showing (\d)–(\d) is a success\. A (\d) counts as a (\w+)'
    hit_target: 'greater than (\d+)'
    advanced_hit_target: 'to STH(\d+).*down by (\d+)'
    attack_example: 'level (\d) Fighter.* of (\d) \((\d) from Strength, (\d) from.*AC (\d)'
    attack_example_roll: 'rolls (\w+) (\d)s, (\w+) (\d), and (\w+) (\d)\..* (\d) success.*equals (\d+)'
    turning_rolls: 'success roll a (\d+d\d+).*for (\d+d\d+) rounds'
    turning_damage: '(\d+d\d+) per Cleric'
    split_example: 'the (\d)th level.*within (\d) feet.* (\d) from strength, (\d) from.* (\d) from.*total of (\d).* of (\d),.* of (\d)\.'
    magic_dice_example: '\+(\d) to attack equals \+(\d)'
    magic_ac_example: '\+(\d) magic sword.*AC (\d),.*AC as (\d)'
