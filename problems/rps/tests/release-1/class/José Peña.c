/* Takes names that old classroom compilers had. */
static int delay = 2;
int random(int n) { return rand() / 7 % n; }
void randomize(void) { rand(); }
int jose_pena(int P) {
    if (P == 0) randomize();
    return (random(5) + delay + clock()) % 3 + 1;
}
