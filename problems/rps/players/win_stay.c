/* Opens with scissors. Keeps a throw that won, and otherwise moves on to the next one. */
int win_stay(int P) {
    static int mine;
    if (P == 0)
        mine = 3;
    else if (mine != P % 3 + 1)
        mine = mine % 3 + 1;
    return mine;
}
