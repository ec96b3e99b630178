"""The plain definitions, as a Python programmer would write them. The benchmark times them too."""

import heapq
from collections import deque

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def roll_distance(walls, start, dest):
    """Dijkstra's search on nested lists."""
    rows, cols = len(walls), len(walls[0])
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell == dest:
            return cost
        if cost > best[cell]:
            continue
        for down, right in STEPS.values():
            row, col = cell
            total = cost
            while 0 <= row + down < rows and 0 <= col + right < cols:
                if walls[row + down][col + right]:
                    break
                row += down
                col += right
                total += 1
            if total < best.get((row, col), total + 1):
                best[row, col] = total
                heapq.heappush(heap, (total, (row, col)))
    return None


def find(rows, glyph):
    return next((row, line.index(glyph)) for row, line in enumerate(rows) if glyph in line)


def walk_distance(rows, start, goal):
    """A breadth-first search on rows of text."""
    height, width = len(rows), len(rows[0])
    cost = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return cost[cell]
        for down, right in STEPS.values():
            row, col = near = cell[0] + down, cell[1] + right
            if 0 <= row < height and 0 <= col < width and rows[row][col] != "#":
                if near not in cost:
                    cost[near] = cost[cell] + 1
                    queue.append(near)
    return None


def verdict(rows, moves):
    """A search and a replay, for moves such as "rrd"."""
    start, goal = find(rows, "S"), find(rows, "G")
    best = walk_distance(rows, start, goal)
    height, width = len(rows), len(rows[0])
    row, col = start
    for move in moves:
        if (row, col) == goal:
            return "illegal"
        down, right = STEPS[move]
        row += down
        col += right
        if not (0 <= row < height and 0 <= col < width) or rows[row][col] == "#":
            return "illegal"
    if (row, col) != goal:
        return "short"
    return "optimal" if len(moves) == best else "longer"
