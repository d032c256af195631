"""Many coups at a table: from a shoe, a game and stakes to the distributions that `risk/` reads."""
