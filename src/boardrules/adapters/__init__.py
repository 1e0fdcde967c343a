"""Any game with an encoder, for other libraries: `adapters.pettingzoo`, `adapters.openspiel`."""
