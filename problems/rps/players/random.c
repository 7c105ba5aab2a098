/* Each throw with the same chance. Nobody beats it in the long run, and it beats nobody.
 * The tournament seeds rand(), so there is no need for srand(). */
int random_throw(int P) {
    return rand() % 3 + 1;
}
