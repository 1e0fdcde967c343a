"""Any game with an encoder, for Gymnasium, PettingZoo and OpenSpiel: a module for each."""
