"""Ten shaped levels of rising difficulty, saved as a pack, with a picture of each.

Writes levels.json and level-01.png to level-10.png in the current folder.
"""

import llk

HEART = "..xxx...xxx.. .xxxxx.xxxxx. xxxxx#x#xxxxx .xxxxxxxxxxx. ..xxxxxxxxx.. ....xxxxx...."
FRAME = "xxxxxxxxxxxx xxxxxxxxxxxx xxx##..##xxx xxx##..##xxx xxxxxxxxxxxx xxxxxxxxxxxx"
CROSS = "...xxxxxx... ...xxxxxx... xxxxxxxxxxxx xxxxxxxxxxxx ...xxxxxx... ...xxxxxx..."
RULES = llk.Rules(outside=False)

levels = []
for step in range(10):
    shape = (HEART, FRAME, CROSS)[step % 3]
    mask = [["#.x".index(mark) - 1 for mark in row] for row in shape.split()]
    wins = (0.91 - step / 10, 0.99 - step / 10)  # the share of random games that clear the level
    level = llk.deal(len(mask), len(mask[0]), 14, seed=step, rules=RULES, mask=mask, win_rate=wins)
    llk.draw(level, f"level-{step + 1:02}.png")
    levels.append(level)
llk.save_levels(levels, "levels.json")
print("Next: llk rate levels.json, or llk play levels.json")
