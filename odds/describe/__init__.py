"""Games, bets and shoes as sentences, tables and JSON, for the views and the reference tables."""
