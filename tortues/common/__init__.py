"""What both games and all the other packages use: errors, messages, chance, files and drawing."""
