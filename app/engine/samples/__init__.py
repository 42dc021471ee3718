"""Sample campaigns, each played through the engine."""
