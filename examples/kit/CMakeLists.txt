dio_game(kit TITLE "Interface kit" SOURCES kit.c)
dio_configure(kit)
