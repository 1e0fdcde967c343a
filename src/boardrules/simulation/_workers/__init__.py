"""Where games are played, and how their rows come back in order."""
