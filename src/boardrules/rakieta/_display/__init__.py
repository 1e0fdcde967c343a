"""Views and score sheets as text and as pictures."""
