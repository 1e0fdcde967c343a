"""Rakieta's values: cards, sheets, options, moves, results and the state."""
