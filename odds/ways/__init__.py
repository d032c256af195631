"""How a bet is counted: views of a coup, the ways of each line, and polynomials."""
