/* Learns what the rival tends to throw after each throw of its own, and beats that. */

/* A helper is static, so that it is never taken for an entry. Ties go to the lowest number. */
static int most_common(const int count[4]) {
    int best = 1;
    for (int throw = 2; throw <= 3; throw++)
        if (count[throw] > count[best]) best = throw;
    return best;
}

int markov(int P) {
    static int followed[4][4]; /* followed[a][b]: how often b came right after a. */
    static int previous;
    if (P == 0)
        memset(followed, 0, sizeof followed);
    else
        followed[previous][P]++;
    previous = P;
    return most_common(followed[P]) % 3 + 1;
}
