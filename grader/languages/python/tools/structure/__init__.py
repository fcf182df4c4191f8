"""Finds the constructs that structure criteria ask for."""
