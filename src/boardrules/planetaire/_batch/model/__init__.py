"""The kernel's values: cards, actions, piles, places and a game, all as plain numbers."""
