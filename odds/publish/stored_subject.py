"""The shoes and the game of some tables as JSON, which needs none of the files that gave them."""

from dataclasses import astuple, replace

from odds.bets.bet import Bet
from odds.bets.bet_file import bet_from_text, bet_to_toml
from odds.bets.game import Game
from odds.bets.meter import parse_players
from odds.bets.multipliers import Multipliers, parse_cards_drawn, parse_times
from odds.bets.pays import parse_commission, parse_pay, spell_share
from odds.bets.selection import Selection
from odds.game.cards import parse_card
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.numbers import exact_text, parse_money
from odds.output.table import Json
from odds.reference.subject import TableSubject


def subject_to_json(subject: TableSubject) -> Json:
    """Null stands for each table's own default."""
    return {
        "shoes": subject.shoes and list(map(_shoe_to_json, subject.shoes)),
        "game": subject.chosen and _selection_to_json(subject.chosen),
    }


def subject_from_json(data: Json) -> TableSubject:
    """The reverse of `subject_to_json`."""
    shoes, game = data["shoes"], data["game"]
    return TableSubject(
        tuple(map(_shoe_from_json, shoes)) if shoes else None,
        None if game is None else _selection_from_json(game),
    )


def _shoe_to_json(shoe: Shoe) -> Json:
    if shoe.infinite or shoe.decks:
        return {"decks": str(shoe.decks or "inf")}
    return {
        "counts": shoe.counts,
        "from_decks": astuple(shoe)[1],
        "removed": shoe.removed,
        "doubtful_label": shoe.doubtful_label,
    }


def _shoe_from_json(data: Json) -> Shoe:
    if "decks" in data:
        return Shoe.from_decks(data["decks"])
    decks = None if data["from_decks"] is None else int(data["from_decks"])
    stock = Shoe.from_counts(data["counts"]).stock
    return Shoe(stock, decks, int(data["removed"]), str(data["doubtful_label"]))


def _selection_to_json(chosen: Selection) -> Json:
    """Each bet is stored as its file had it, so that a heading can still tell what was changed."""
    game = chosen.game
    written = {bet.id: bet for bet in (*game.bets, *game.as_written)}
    return {
        "name": game.name,
        "bets": {bet.id: bet_to_toml(written[bet.id]) for bet in game.bets},
        "pays": {
            bet.id: [line.written_pay for line in bet.lines if line.winning]
            for bet in game.bets
            if bet != _in_play(written[bet.id], bet).with_commission(game.commission)
        },
        "commission": None if game.commission is None else spell_share(game.commission),
        "tableau": _tableau_to_toml(game.tableau),
        "printed": list(map(str, game.tableau.printed)),
        "named": list(chosen.named),
        "required": sorted(chosen.required),
        "notes": list(chosen.notes),
        **{key: part for key, part in _money_to_json(game).items() if part},
    }


def _in_play(written: Bet, bet: Bet) -> Bet:
    return replace(written, meter=bet.meter, multipliers=bet.multipliers)


def _money_to_json(game: Game) -> Json:
    """What no bet file holds. A bet that came from another game keeps that game's cards."""
    return {
        "multipliers": _multipliers_to_json(game.multipliers),
        "own_multipliers": {
            bet.id: _multipliers_to_json(bet.multipliers)
            for bet in game.bets
            if bet.multipliers not in (None, game.multipliers)
        },
        "meters": {
            bet.id: {"amount": exact_text(bet.meter.amount), "players": bet.meter.players}
            for bet in game.bets
            if bet.meter
        },
    }


def _multipliers_to_json(multipliers: Multipliers | None) -> Json:
    tables = multipliers._asdict() if multipliers else {}
    return {key: {str(n): str(p) for n, p in table.items()} for key, table in tables.items()}


def _multipliers_from_json(data: Json | None) -> Multipliers | None:
    if not data:
        return None
    return Multipliers(parse_cards_drawn(data["cards"]), parse_times(data["times"]))


def _bet_from_json(key: str, data: Json) -> Bet:
    cards = data.get("own_multipliers", {}).get(key) or data.get("multipliers")
    bet = bet_from_text(data["bets"][key], key).with_multipliers(_multipliers_from_json(cards))
    if meter := data.get("meters", {}).get(key):
        amount = parse_money(meter["amount"], allow_zero=True)
        return bet.with_meter(amount, parse_players(meter["players"]))
    return bet


def _selection_from_json(data: Json) -> Selection:
    bets = tuple(_bet_from_json(key, data) for key in data["bets"])
    if not bets:
        raise ValueError("a game has no bets")
    tableau = Game.from_toml(data["tableau"]).tableau
    for card in data["printed"]:
        tableau = tableau._replace(player_starts_with=parse_card(card))
    multipliers = _multipliers_from_json(data.get("multipliers"))
    game = Game(str(data["name"]), bets, tableau, multipliers=multipliers)
    game = game.with_pays({key: list(map(parse_pay, pays)) for key, pays in data["pays"].items()})
    commission = data["commission"]
    return Selection(
        game.with_commission(None if commission is None else parse_commission(commission)),
        named=tuple(map(str, data["named"])),
        required=frozenset(map(str, data["required"])),
        notes=tuple(map(str, data["notes"])),
    )


def _tableau_to_toml(tableau: Tableau) -> str:
    rows = (f"{n} = {sorted(thirds)}" for n, thirds in enumerate(tableau.banker_draws_against))
    return (
        "[tableau]\n"
        f"player_draws_on = {sorted(tableau.player_draws_on)}\n"
        f"banker_draws_if_player_stood = {sorted(tableau.banker_draws_if_player_stood)}\n"
        f"banker_draws_against = {{ {', '.join(rows)} }}\n"
    )
