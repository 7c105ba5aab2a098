/* Always scissors. */
int scissors(int P) {
    return 3;
}
