"""Reinforcement-learning environments: `batch`, `gymnasium`, `pettingzoo` and `openspiel`."""
