"""Which games a run plays, how one is played, and the row that it leaves."""
