"""The promises that every game makes, and the referee who holds a game to them."""
