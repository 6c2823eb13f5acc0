"""The games inside other frameworks: `tortues.envs.pettingzoo` and `tortues.envs.openspiel`."""
