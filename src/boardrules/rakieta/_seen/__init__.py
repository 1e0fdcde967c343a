"""What a seat may know: its view, the events, and the states that fit a view."""
