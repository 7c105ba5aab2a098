/* Juan Pérez. Diseño de Algoritmos. Saved on Windows, in Latin-1. */
#include <time.h>

/* A helper, not an entry: ppt_jperez calls it. */
int jperez_gana(int tiro) {
    return tiro % 3 + 1;
}

/* Bets that the rival will not repeat itself. */
int ppt_jperez(int P) {
    if (P == 0) {
        srand(time(NULL));
        return rand() % 3 + 1;
    }
    return jperez_gana(rand() % 4 ? jperez_gana(P) : P);
}
