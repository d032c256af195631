"""What a row's label says: its bet, and any pays, shoe, measure or variant of the game.

Any word may change which bet is meant. So a reading that leaves words over is `unsure`, and a
figure that disagrees with it accuses nobody.
"""

import re
from contextlib import suppress
from html import unescape

from odds.errors import OddsError
from odds.validate.figures.headings import read_heading
from odds.validate.figures.measures import OF_OUTCOMES, PROBABILITY
from odds.validate.figures.roles import VARIANT, FigureFacts
from odds.validate.figures.subjects import BetsByName
from odds.validate.figures.words import DECKS, simplified, titled_decks

BOTH = " / "  # between the bets of a row that is about several

_LONGEST = 200
_SIDES = {"P": "Player ", "B": "Banker "}
_TERMS = {
    "commission": re.compile(r"(?i)([\d.]+%) ?(?:commission|vig|佣金|抽水)|commission\W*([\d.]+%)"),
    "pays": re.compile(r"(?i)(?<![\w.])([\d.]+(?: ?: ?| to |-to-| for | ?赔 ?|-(?=1\b))[\d.]*\d)"),
}
# Banker's bet in each variant, and whether the words leave another possible.
_VARIANTS = (
    (re.compile(r"(?i)\bez\b"), "banker-ez", False),
    (
        re.compile(r"(?i)super ?(6|six)|half.on.(6|six)|punto 2000|超级[6六]"),
        "banker-half-six",
        False,
    ),
    (re.compile(r"(?i)\bno[n -]*commission|commission.free|免佣"), "banker-half-six", True),
)
_IDLE = re.compile(
    r"(?i)\b(the|a|at|on|of|with|bets?|wagers?|side|hand|wins?|pay(s|ing|out)?|version|variant|game|"
    r"table|rules|baccarat|punto banco|classic|standard|regular|traditional|usual|main)\b|[\W_]"
)
# Left over beside a bet's name, these make the row about another event.
_OTHER_EVENT = re.compile(r"(?i)\b(not|los(e|es|s|ing)|except)\b|^non?$|\d")
_NO_COMMISSION = re.compile(r"(?i)(?<![\d.])0 ?%")
# `8:1 (some tables 9:1)`, but not a commission, a fee or the like, which are part of the terms.
_REMARK_ON_A_PAY = re.compile(r"([^()]*\d) ?\(((?!.*(?:%|multiplied))[^()]*)\)")
_BOTH_SIDES = re.compile(
    r"(?i)\b(?:player ?(/|&|,|and|or) ?banker|banker ?(/|&|,|and|or) ?player)\b|[庄闲]/?[闲庄]"
)
# Titles above figures that are not meant to be exact, or not meant for this game.
_OTHER_MATTER = re.compile(
    r"(?i)simulat|monte.carlo|empirical|observed|模拟|lightning|golden wealth|prosperity|"
    r"dragon.tiger|chemin de fer|blackjack|roulette|craps"
)
_WORDS_IN_A_TITLE = 8


def read_label(label: str, subjects: BetsByName) -> FigureFacts | None:
    """The facts in a label such as `Tie 9:1` or `P(Banker win)`, or None if it names no bet."""
    if name := subjects.usual_name(label):
        return FigureFacts(bet=name)
    if len(label) > _LONGEST:
        return None
    if (facts := read_heading(label, subjects)) and subjects.usual_name(facts.bet):
        return facts
    text = simplified(unescape(label))
    if chance := re.fullmatch(r"(?i)pr?\((.+)\)", text):
        inner = _with_a_bet(chance[1], subjects)
        return inner and inner._replace(measure=PROBABILITY)
    text = re.sub(r"\b([PB])[ .-]?(?=(?i:pair))", lambda side: _SIDES[side[1]], text)
    text = re.sub(r"(?i)(player|banker) pair ?(/|&|and) ?(?=player|banker)", r"\1 \2 ", text)
    if both := _BOTH_SIDES.search(text):
        return _about_both_sides(text, both, subjects)
    return _with_a_bet(text, subjects)


def _about_both_sides(text: str, both: re.Match[str], subjects: BetsByName) -> FigureFacts | None:
    """`Player or Banker Pair` may be each of two bets, or one bet that joins them."""
    rest = re.sub(r"(?i)pairs", "pair", re.sub(r"[()]", " ", text.replace(both[0], " "))).strip()
    sides = ("player", "banker") if both[0].isascii() else ("闲", "庄")
    first, second = (_with_a_bet(f"{side} {rest}", subjects) for side in sides)
    if not (first and second):
        return None
    is_each = rest and not re.search("(?i) (or|and) |&", both[0])
    return first._replace(bet=first.bet + BOTH + second.bet, unsure=first.unsure or not is_each)


def _with_a_bet(text: str, subjects: BetsByName) -> FigureFacts | None:
    """The longest run of words that names a bet, with what the other words say of it."""
    facts, rest = _terms(text)
    words = re.findall(r"[^\s(),:;/\[\]]+", rest)[:20]
    spans = sorted(
        ((start, stop) for stop in range(len(words) + 1) for start in range(stop)),
        key=lambda span: span[0] - span[1],
    )
    if any(pattern.search(rest) for pattern, _, _ in _VARIANTS):  # Super 6 is a side bet too.
        spans.sort(key=lambda span: " ".join(words[slice(*span)]).lower() != "banker")
    for start, stop in spans:
        if name := subjects.usual_name(" ".join(words[start:stop])):
            left = " ".join(words[:start] + words[stop:])
            if name.lower() == "total" or _OTHER_EVENT.search(_without_variants(left)):
                return None
            return _in_variant(facts._replace(bet=name), left, subjects, is_of_a_win=False)
    return None


def _terms(text: str) -> tuple[FigureFacts, str]:
    """The shoe and the terms that a text states, and the rest of it."""
    keys, decks = {}, titled_decks([text])
    text = DECKS.sub(" ", text)
    for key, pattern in _TERMS.items():
        if len(found := list(pattern.finditer(text))) == 1:
            keys[key], text = "".join(found[0].groups("")), pattern.sub(" ", text)
    return FigureFacts(decks, keys=keys), text


def _in_variant(
    facts: FigureFacts, text: str, subjects: BetsByName, is_of_a_win: bool
) -> FigureFacts:
    """The facts, in the variant that `text` names. A variant changes only Banker's own bet."""
    bet = subjects.named(facts.bet)
    named = [(key, is_open) for pattern, key, is_open in _VARIANTS if pattern.search(text)]
    unsure = facts.unsure or bool(_IDLE.sub("", _without_variants(text)))
    if not (named and bet and bet.id == "banker"):
        return facts._replace(unsure=unsure)
    if is_of_a_win:  # It may be the chance that Banker wins, or that the bet on it is paid.
        return facts._replace(unsure=True)
    return facts._replace(bet=named[0][0], unsure=unsure or named[0][1])


def _without_variants(text: str) -> str:
    for pattern, _, _ in _VARIANTS:
        text = pattern.sub(" ", text)
    return text


def with_row_texts(facts: FigureFacts, texts: list[str], subjects: BetsByName) -> FigureFacts:
    """A figure's facts, as changed by the other texts in its row and by its table's variant."""
    is_of_a_win = facts.measure in OF_OUTCOMES
    # Banker wins more often than an EZ bet is paid. With no commission, a six may pay half.
    is_ez = is_of_a_win and (bet := subjects.named(facts.bet)) and bet.id == "banker-ez"
    if is_ez or _NO_COMMISSION.search(f"{facts.bet} {facts.keys.get('commission')}"):
        facts = facts._replace(unsure=True)
    if remark := _REMARK_ON_A_PAY.fullmatch(facts.keys.get("pays", "")):
        facts = facts._replace(keys={**facts.keys, "pays": remark[1]}, unsure=True)
    if variant := facts.keys.get(VARIANT):
        changed = _in_variant(facts, variant, subjects, is_of_a_win)
        facts = changed._replace(unsure=changed != facts or facts.unsure)
    for text in texts:
        if not _only_describes(text, facts, subjects):
            stated, rest = _terms(simplified(text[:_LONGEST]))
            facts = _in_variant(facts.over(stated), rest, subjects, is_of_a_win)
            facts = facts._replace(unsure=facts.unsure or _is_overruled(stated, facts))
    return facts


def _is_overruled(stated: FigureFacts, facts: FigureFacts) -> bool:
    return stated.decks not in ("", facts.decks) or not stated.keys.items() <= facts.keys.items()


def _only_describes(text: str, facts: FigureFacts, subjects: BetsByName) -> bool:
    """Whether a text is the game's name, the bet's own name or rule, or the basis that we use."""
    with suppress(OddsError):
        bet = subjects.find(facts.bet, "", as_outcome=False)
        if text == bet.rule or subjects.named(text) == subjects.named(facts.bet):
            return True
    return text == subjects.game.name or text.startswith(("per unit staked", "per unit put up"))


def title_doubts(titles: list[str], subjects: BetsByName) -> FigureFacts:
    """What titles such as `EZ Baccarat` or `Simulated results` say of the figures under them."""
    others = (found.lower() for title in titles for found in _OTHER_MATTER.findall(title))
    unsure = any(word not in subjects.game.name.lower() for word in others)
    short = (simplified(title) for title in titles if len(title.split()) <= _WORDS_IN_A_TITLE)
    variants = [
        found[0] for title in short for each in _VARIANTS if (found := each[0].search(title))
    ]
    return FigureFacts(keys={VARIANT: variants[-1]} if variants else {}, unsure=unsure)
