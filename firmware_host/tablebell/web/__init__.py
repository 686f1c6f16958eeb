"""The page, in `static/`, and its server."""
