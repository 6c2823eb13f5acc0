"""What is said of students' files and programs, in English and in French."""
