"""The small paper's reduction as a command that knows nothing of Lemmata: JSON in, a link out.

Its one argument is the gap: 0 is the paper's mistake, and 1 the fix.
"""

import json
import sys

gap, graph = int(sys.argv[1]), json.load(sys.stdin)
rows, cols, edges = graph["rows"], graph["cols"], graph["edges"]
height, width = rows * (cols + gap), cols * (rows + gap)

dry = [False] * (height * width)
for i in range(rows):
    for j in range(cols):
        y = i * (cols + gap) + sum([[i, k], [i, k + 1]] not in edges for k in range(j))
        x = j * (rows + gap) + sum([[k, j], [k + 1, j]] not in edges for k in range(i))
        dry[y * width + x] = True

# puzz.link takes the ice five cells to a character, and then the clues, with g for none.
bits = "".join("0" if cell else "1" for cell in dry)
fives = (int(bits[at : at + 5].ljust(5, "0"), 2) for at in range(0, len(bits), 5))
ice = "".join("0123456789abcdefghijklmnopqrstuv"[five] for five in fives)
clues = "".join("1" if cell else "g" for cell in dry)
print(f"https://puzz.link/p?icewalk/{width}/{height}/{ice}{clues}")
