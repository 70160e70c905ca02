"""Putting questions to the engine, and its answers."""
