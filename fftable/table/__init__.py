"""The shared page and the TV, which show what the apps below this one hold."""
