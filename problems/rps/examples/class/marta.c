/* Marta counts recent throws more than old ones. */
int marta(int P) {
    static double weight[4];
    int likely = 1;
    for (int t = 1; t <= 3; t++) {
        weight[t] = P == 0 ? 0 : 0.9 * weight[t] + (t == P);
        if (weight[t] > weight[likely]) likely = t;
    }
    return likely % 3 + 1;
}
