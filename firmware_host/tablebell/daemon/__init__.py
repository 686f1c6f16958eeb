"""Two processes.

The judge (`judge.py`) reads the buttons, runs the table, and drives lamps and buzzer. The presenter
(`presenter.py`) draws, serves the page and stores. They are apart because an OLED frame takes tens of
milliseconds, and one busy Python thread holds up another for five. The judge never waits for the presenter,
and starts a new one if it dies.
"""
