"""The sentences of `steps`. `explaining/sentences.py` is the way in."""
