"""From the colours that a browser saw to the few causes behind them, and the changes that mend those."""
