"""The built-in decks, and the reader of people's own."""
