# The factory's view alone, for bench/factory.js. On the desktop it writes the same scene for three.js.
dio_game(bench-factory NO_TEXT SOURCES bench/factory.c FLAGS stress data between LIBRARIES factory_parts)
dio_configure(bench-factory)
