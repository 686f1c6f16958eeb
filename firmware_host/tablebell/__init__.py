"""Tablebell, a tabletop referee that knows who rang first.

The public surface is the `tablebell` command, its settings, its JSON, its scenarios and its deck files. Every
module in this package is internal. `docs/one-press.md` follows one press through them.
"""

__version__ = "0.1.0"
