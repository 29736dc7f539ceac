"""Reading concepts and distributions from text. Text is parsed, never evaluated."""
