"""What is kept on disk. In the daemon, only the presenter writes."""
