"""PAC learning that you can touch."""
