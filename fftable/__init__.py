"""The fftable web app and command line."""
