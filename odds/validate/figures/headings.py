"""What a heading or a title says of the figures under it."""

import re
from collections.abc import Iterator, Sequence

from odds.validate.figures.measures import (
    PROBABILITY,
    Measure,
    find_measure,
    says_percent,
    titled_measure,
)
from odds.validate.figures.roles import FigureFacts
from odds.validate.figures.subjects import BetsByName
from odds.validate.figures.words import DECKS, simplified, titled_decks

# The columns that say what a row's figures are about. For each, its headings, the surest first.
ROLES = {
    "decks": (r"\D*decks?\b\D*|[a-z_]*decks[a-z_]*|deck_?count|牌?副数|副牌数|牌数", "shoe"),
    "bet": (
        r"((side|main).?)?(bet|outcome|wager)s?(.?(name|id|type|on))?"
        r"|[投下押]注(项目?|类型|种类|名称|选项|区域?)?|注项|玩法|结果|边注",
        "event|result|项目",
        "name|名称",
        "id",
    ),
    "line": ("line",),
    "pays": (r"pays?|payouts?|pay ?table|pay(out|off) odds|payoff|赔率|赔付|派彩",),
    "commission": ("commission|佣金|抽水",),
    "fee": ("fee",),
    "meter": ("(meter|jackpot)(.?(amount|size|level))?",),
    "players": ("(number of )?(players|seats)",),
    "measure": ("measure|metric|statistic|stat|quantity|指标",),
    "value": (
        r"(claimed.?)?value|figure|claim(ed)?|number|数值",
        "theory|theoretical|exact|理论值",
    ),
}
_LONGEST = 80
_FILLER = re.compile(r"(?i)^\W*(bets\.|outcomes\.|(of|on|for)\b)?\W*|[\s:,._的-]+$")


def find_role(heading: str) -> tuple[int, str] | None:
    """The role that a heading names, after how doubtful that is, from 0."""
    name = simplified(heading.rpartition(".")[2].strip() or heading)
    if len(name) >= 50 or DECKS.search(name) or titled_measure(name):
        return None
    found = (
        (doubt, role)
        for role, patterns in ROLES.items()
        for doubt, pattern in enumerate(patterns)
        if re.fullmatch(pattern, name, re.IGNORECASE)
    )
    return next(found, None)


def read_heading(heading: str, subjects: BetsByName) -> FigureFacts | None:
    """The facts in `House edge (6 decks)`, `Tie` or `P(Banker)`. None if any word is left over."""
    if len(heading) > _LONGEST:
        return None
    facts = FigureFacts(titled_decks([heading]), percents=says_percent(heading))
    rest = re.sub(r"\( ?\)", "", DECKS.sub("", simplified(heading))).strip(" ,:-")
    if not any(map(str.isalnum, rest)):
        return facts if facts.decks else None
    for bet, measure in _readings(rest):
        if not bet or subjects.knows(bet):
            return facts._replace(bet=bet, measure=measure)
    return None


def _readings(text: str) -> Iterator[tuple[str, Measure | None]]:
    """Each way to take a text as a bet's name and a measure, either of which may be missing."""
    if measure := find_measure(text):
        yield "", measure
    if chance := re.fullmatch(r"(?i)pr?\((.+)\)", text):
        yield chance[1], PROBABILITY
    if not re.search(r"(?i)wins? ?\(?%", text):
        yield re.sub(r" ?\(?%\)?$", "", text), None
    for gap in re.finditer(r"[ _.(]|(?<=[^ -~])|(?=[^ -~])", text):
        left, right = text[: gap.start()], text[gap.start() :]
        for bet, words in ((left, right), (right, left)):
            if measure := find_measure(words):
                yield _FILLER.sub("", bet), measure
    if path := re.fullmatch(r"(\w+\.)+(\w.*)", text):
        yield from [("", measure)] if (measure := find_measure(path[2])) else []


def read_titles(titles: Sequence[str], subjects: BetsByName) -> FigureFacts:
    """The nearest title has the last word. It gives a bet only if it says nothing else unknown."""
    facts = FigureFacts()
    for title in filter(None, titles):
        whole = read_heading(title, subjects)
        measure = titled_measure(title)
        own = whole or FigureFacts(titled_decks([title]), "", measure, says_percent(title))
        facts = own._replace(percents=own.percents and bool(own.measure)).over(facts)
    return facts
