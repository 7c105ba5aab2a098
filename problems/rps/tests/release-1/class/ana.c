/* Two entries, a helper, and every source of chance. */
int ana_beats(int t) { return t % 3 + 1; }
int ana1(int P) {
    srand(time(NULL));
    return P && rand() % 4 ? ana_beats(P) : random() % 3 + 1;
}
int ppt_ana(int P) { return 1 + (int)(3 * drand48()); }
