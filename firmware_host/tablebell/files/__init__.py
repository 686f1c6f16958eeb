"""The files that people write: settings and scenarios. Whatever is wrong with one becomes a `BadInput`."""
