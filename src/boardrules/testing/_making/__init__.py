"""What tests are made of: values, moves, setups and whole games."""
