/* The teacher's own players, for --house. Their names need not contain the file's. */

/* Throws what the rival's last throw beats. */
int contrario(int P) {
    return P == 0 ? 3 : (P + 1) % 3 + 1;
}

/* Rock half of the time. */
int terco(int P) {
    return rand() % 2 ? 1 : rand() % 2 + 2;
}
