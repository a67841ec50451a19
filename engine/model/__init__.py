"""Plain values: the state, the house rules, what is asked and what happened."""
