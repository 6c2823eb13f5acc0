"""Code shared by all the other packages: errors, messages, random numbers, files and drawing."""
