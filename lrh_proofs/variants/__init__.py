"""Does a claim survive a change? The answer is a proof, a counterexample or the step that breaks."""
