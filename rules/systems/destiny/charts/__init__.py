"""The Destiny Wheel and the Defense Web: their graphs, their geometry and their drawing."""
