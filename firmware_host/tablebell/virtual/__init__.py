"""Stand-ins that sit below the real drivers."""
