"""What is kept on disk. Only the presenter writes."""
