"""What follows from a scene: pictures, cards, charts and proofs, without saying how they are painted."""
