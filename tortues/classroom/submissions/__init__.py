"""What students hand in: archives, a class's download, and which of their files count."""
