/* Each verb is a main function. argv[0] is the verb as it is typed, such as "dio view". */
#ifndef DIO_CLI_VERBS_H
#define DIO_CLI_VERBS_H

enum {
    EXIT_USAGE = 2
};

int verb_view(int argc, char **argv);
int verb_check(int argc, char **argv);
int verb_web(int argc, char **argv);
int verb_serve(int argc, char **argv);
int verb_map(int argc, char **argv);

#endif
