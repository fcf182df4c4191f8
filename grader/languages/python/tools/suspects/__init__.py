"""Looks at the source for the causes of failed tests."""
