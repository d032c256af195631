"""What a bet is: conditions, pays, bets and games, with their files and the catalogue."""
