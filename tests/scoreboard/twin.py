"""A naive second scoreboard, which fills a grid one coup at a time. It can be given faults."""

SIDES = {"B": "banker", "P": "player", "T": "tie"}
DERIVED = {"big_eye_boy": 1, "small_road": 2, "cockroach_pig": 3}


class Board:
    def __init__(self, ways):
        self.ways, self.marks, self.grid, self.top, self.turned = ways, [], {}, -1, False

    def add(self, mark, is_new):
        if is_new:
            column = self.marks[-1]["column"] if self.marks else -1
            self.top = column + 1 if self.ways & {"past_end", "wrap"} else self.top + 1
            while (self.top, 0) in self.grid:
                self.top += 1
            column, row, self.turned = self.top, 0, False
        else:
            column, row = self.marks[-1]["column"], self.marks[-1]["row"]
            is_free = row < 5 and ((column, row + 1) not in self.grid or "overwrite" in self.ways)
            if is_free and (not self.turned or "down" in self.ways):
                row += 1
            else:
                column, row, self.turned = column + 1, 0 if "wrap" in self.ways else row, True
                self.turned = "wrap" not in self.ways
        self.grid[column, row] = {"column": column, "row": row, "mark": mark}
        self.marks.append(self.grid[column, row])


def colour(heights, column, row, back, ways):
    first = 1 if "late" in ways else 0
    if row == 0:
        if column - 1 - back >= first:
            return "red" if heights[column - 1] == heights[column - 1 - back] else "blue"
    elif column - back >= first:
        beside, above = row < heights[column - back], row - 1 < heights[column - back]
        return "red" if beside or not (above or "empty" in ways) else "blue"
    return None


def draw(results, *ways):
    ways = set(ways)
    big, small = Board(ways), {road: Board(ways) for road in DERIVED}
    heights, leading = [], 0
    for n, letter in enumerate(results):
        if letter == "T":
            if big.marks:
                big.marks[-1]["ties"] += 1
            elif "dropped" not in ways:
                leading += 1
            continue
        is_held = "tie" in ways and results[n - 1] == "T"
        is_new = not big.marks or (big.marks[-1]["mark"] != SIDES[letter] and not is_held)
        big.add(SIDES[letter], is_new)
        big.marks[-1]["ties"], leading = leading, leading if "copy" in ways else 0
        heights += [0] * is_new
        heights[-1] += 1
        seen, column, row = heights, len(heights) - 1, heights[-1] - 1
        if "grid" in ways:
            column, row = big.marks[-1]["column"], big.marks[-1]["row"]
            seen = [sum((c, r) in big.grid for r in range(6)) for c in range(column + 1)]
        for road, back in DERIVED.items():
            if mark := colour(seen, column, row, back, ways):
                marks = small[road].marks
                small[road].add(mark, not marks or marks[-1]["mark"] != mark)
    beads = [{"column": n // 6, "row": n % 6, "mark": SIDES[x]} for n, x in enumerate(results)]
    boards = {"big_road": big, **small}
    return {"bead_plate": beads} | {
        road: list(board.grid.values()) for road, board in boards.items()
    }
