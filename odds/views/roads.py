"""The roads of each shoe, as grids of letters."""

from collections.abc import Iterable, Iterator

from odds.output.table import Json, Table
from odds.scoreboard.drawing import BIG_ROAD, LOOKS_BACK, ROADS, ROWS, Mark
from odds.scoreboard.roads import NO_PREDICTION, Roads, ShoeRoads

NAMES = dict(
    zip(
        ROADS, ("Bead plate", "Big road", "Big Eye Boy", "Small Road", "Cockroach Pig"), strict=True
    )
)
LEGEND = (
    "B is Banker, P Player and T a tie. A number counts the ties on a mark. In the last three "
    "roads, R is red and B is blue."
)

_SIGNS = {"player_pair": "p", "banker_pair": "b", "natural": "n"}
_WIDEST, _LONGEST_SPELLED = 72, 90


def document(roads: Roads) -> Json:
    return {
        "conventions": roads.conventions._asdict(),
        "shoes": list(map(shoe_document, roads.shoes)),
        "warnings": list(roads.warnings),
    }


def shoe_document(shoe: ShoeRoads) -> Json:
    marks = {road: [mark_document(road, mark) for mark in getattr(shoe, road)] for road in ROADS}
    return {"name": shoe.name or None, "results": shoe.results, **marks, "next": shoe.next}


def mark_document(road: str, mark: Mark) -> Json:
    ties = {"ties": mark.ties} if road == BIG_ROAD else {}
    place = {"column": mark.column, "row": mark.row}
    return {**place, "mark": mark.mark, **ties, **dict.fromkeys(mark.shows, True)}


def shoe_title(number: int, shoe: ShoeRoads) -> str:
    counts = (f"{side} {shoe.results.count(side[0]):,}" for side in ("Banker", "Player", "Tie"))
    return f"Shoe {shoe.name or number}: {', '.join(counts)}"


def tables(roads: Roads, digits: int) -> list[Table]:
    found = []
    for number, shoe in enumerate(roads.shoes, 1):
        spelled = [f"Results: {shoe.results}"] * (0 < len(shoe.results) <= _LONGEST_SPELLED)
        found.append(Table(shoe_title(number, shoe), notes=spelled))
        for road, name in NAMES.items():
            for part, lines in enumerate(grid_parts(getattr(shoe, road), _WIDEST)):
                found.append(Table("", [name + ", continued" * bool(part)], [[x] for x in lines]))
        rows = [
            [side.title(), *(asked[road] or "nothing" for road in LOOKS_BACK)]
            for side, asked in shoe.next.items()
        ]
        columns = ["If the next win is", *map(NAMES.__getitem__, LOOKS_BACK)]
        found.append(Table("Asking the road", columns, rows, [NO_PREDICTION]))
    notes = [LEGEND]
    if any(mark.shows for shoe in roads.shoes for mark in shoe.bead_plate):
        notes.append("After a letter, p is a Player pair, b a Banker pair, and n a natural.")
    return [*found, Table("", notes=[*notes, *roads.warnings])]


def grid_parts(marks: Iterable[Mark], widest: int) -> Iterator[list[str]]:
    """The six lines of a road, in parts that are so wide at most. An empty cell is a dot."""
    texts = {
        mark[:2]: mark.mark[0].upper()
        + "".join(map(_SIGNS.__getitem__, mark.shows))
        + str(mark.ties or "")
        for mark in marks
    }
    lines = [""] * ROWS
    for column in range(1 + max((column for column, _ in texts), default=0)):
        cells = [texts.get((column, row), ".") for row in range(ROWS)]
        width = max(map(len, cells))
        if column and len(lines[0]) + width > widest:
            yield list(map(str.rstrip, lines))
            lines = [""] * ROWS
        lines = [line + cell.ljust(width + 1) for line, cell in zip(lines, cells, strict=True)]
    yield list(map(str.rstrip, lines))


def data(roads: Roads, digits: int) -> list[Table]:
    return [tidy(roads)]


def tidy(roads: Roads) -> Table:
    rows = [
        [number, road, *mark[:3], mark.ties if road == BIG_ROAD else None, " ".join(mark.shows)]
        for number, shoe in enumerate(roads.shoes, 1)
        for road in ROADS
        for mark in getattr(shoe, road)
    ]
    return Table("", ["shoe", "road", "column", "row", "mark", "ties", "shows"], rows)


def remarks(roads: Roads) -> list[str]:
    return list(roads.warnings)
