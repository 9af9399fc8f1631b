"""The mathematics: sequence spaces, orbits, regions, gauges, projection and models."""
