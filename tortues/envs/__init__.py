"""The games for learners and other frameworks: `batch`, `gymnasium`, `pettingzoo`, `openspiel`."""
