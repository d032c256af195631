"""What a bet is: conditions, pays, bets and games."""
