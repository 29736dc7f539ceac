"""The analysis pane, which is the one way to the charts, the steps and the proofs."""
