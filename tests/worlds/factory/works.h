/* What the factory's tests share. */
#ifndef DIO_TESTS_WORKS_H
#define DIO_TESTS_WORKS_H

#include "simulation/simulation.h"
#include "support/stage.h"

/* The text of one of the world's files, with the first `old` replaced unless that is NULL. For dio_free. */
char *works_file(const char *name, const char *old, const char *replacement);

/* Writes all of them into the test's folder, with that change to one, and returns the folder. */
const char *works_copy(const char *name, const char *old, const char *replacement);

dio_document *works_parse(const char *name, const char *text);

/* Reads the world's own codex. Destroy the document after the book's last use. */
dio_document *works_codex(codex *book);

/* A site for the machine with that id. */
site works_site(const codex *book, const char *id, int x, int z, direction facing);

#endif
