"""`make fuzz`: coverage-guided fuzzing, with atheris."""
