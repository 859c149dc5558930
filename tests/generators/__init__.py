"""Seeded generators of programs whose output is fully defined."""
