"""The sentences of a report, in English and in French."""
