"""The kinds of hypothesis that several classes share. Each owns its syntax, outline, handles and measure."""
