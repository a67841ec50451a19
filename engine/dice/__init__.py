"""Dice formulas, where faces come from, the RONA die and its odds."""
