"""All that runs other people's files: checking submissions, and tournaments."""
