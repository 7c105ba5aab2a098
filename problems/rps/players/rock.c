/* Always rock. A player returns 1 for rock, 2 for paper or 3 for scissors. */
int rock(int P) {
    return 1;
}
