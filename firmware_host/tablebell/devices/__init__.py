"""The only code that touches hardware. Each library is imported when its device is opened."""
