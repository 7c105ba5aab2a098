/* Always paper. */
int paper(int P) {
    return 2;
}
