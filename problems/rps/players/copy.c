/* Opens with rock, then repeats the rival's last throw, which is what P holds. */
int copy(int P) {
    return P == 0 ? 1 : P;
}
