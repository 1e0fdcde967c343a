"""The commands in which only bots play."""
