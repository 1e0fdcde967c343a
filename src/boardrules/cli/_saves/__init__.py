"""What a game at the keyboard keeps on disk."""
