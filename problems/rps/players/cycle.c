/* Rock, paper, scissors, and round again. A static variable keeps its value between games. */
int cycle(int P) {
    static int last;
    if (P == 0) last = 0; /* P is 0 in the first game of a series. */
    last = last % 3 + 1;
    return last;
}
