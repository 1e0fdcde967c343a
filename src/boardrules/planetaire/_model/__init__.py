"""Planetaire's values: cards, options, moves, tables, results and the state."""
