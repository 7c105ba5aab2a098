/* Beats the throw that the rival has made most often. Ties go to the lowest number. */
int frequency(int P) {
    static int seen[4];
    if (P == 0)
        memset(seen, 0, sizeof seen);
    else
        seen[P]++;

    int likely = 1;
    for (int throw = 2; throw <= 3; throw++)
        if (seen[throw] > seen[likely]) likely = throw;
    return likely % 3 + 1;
}
