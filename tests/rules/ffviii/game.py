from rules import systems

ffviii = systems.game("ffviii")
LIBRARY = ffviii.library
