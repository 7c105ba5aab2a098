/* Illegal throws, and a forfeit. */
#define random(n) (rand() / 3 % (n))
int luis1(int P) { return random(4); }
int luis2(int P) {
    if (rand() % 150 == 0) exit(3);
    return P % 3 + 1;
}
