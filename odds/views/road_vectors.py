"""Test cases for a scoreboard."""

from odds.output.table import Json, Table
from odds.scoreboard.drawing import ROADS
from odds.validate.roads.cases import RoadVectors
from odds.views import roads

tables, remarks = roads.tables, roads.remarks


def document(vectors: RoadVectors) -> Json:
    cases = map(roads.shoe_document, vectors.shoes)
    return {
        "conventions": vectors.conventions._asdict(),
        "vectors": [{key: case[key] for key in ("results", *ROADS, "next")} for case in cases],
    }


def tidy(vectors: RoadVectors) -> Table:
    marks = roads.tidy(vectors)
    results = (vectors.shoes[row[0] - 1].results for row in marks.rows)
    return marks.with_column("results", results).only("results", *marks.labels[1:-1])


def data(vectors: RoadVectors, digits: int) -> list[Table]:
    return [tidy(vectors)]
