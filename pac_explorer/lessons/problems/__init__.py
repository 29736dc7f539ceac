"""Generated problems: how each is posed, judged and explained."""
