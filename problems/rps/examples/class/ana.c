/* Ana enters two functions. */

/* Beats whatever the rival threw two games ago. */
int ana1(int P) {
    static int before;
    int guess = P != 0 && before != 0 ? before : rand() % 3 + 1;
    before = P;
    return guess % 3 + 1;
}

/* Predicts the rival's next throw from both players' last ones. */
int ana2(int P) {
    static int count[4][4][4], mine, my_last, their_last;
    if (P == 0) {
        memset(count, 0, sizeof count);
        mine = 0;
    } else {
        count[my_last][their_last][P]++;
    }
    my_last = mine;
    their_last = P;

    int guess = rand() % 3 + 1;
    for (int t = 1; t <= 3; t++)
        if (count[mine][P][t] > count[mine][P][guess]) guess = t;
    return mine = guess % 3 + 1;
}
