title: Old School But Dice Pool
