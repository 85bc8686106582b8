# What the browser tests need built. The desktop's tests are listed one folder up.
dio_game(host_probe NO_TEXT SOURCES host_probe.c)
dio_configure(host_probe)
