"""The compiled player. It reads only what its seat can see, and has no randomness of its own."""
