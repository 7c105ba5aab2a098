/* Opens with paper, then expects the rival to repeat itself. P % 3 + 1 is what beats P. */
int beat_last(int P) {
    return P == 0 ? 2 : P % 3 + 1;
}
