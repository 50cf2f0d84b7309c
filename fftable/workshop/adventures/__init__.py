"""Writing an adventure: its forms, its chart and its faults."""
