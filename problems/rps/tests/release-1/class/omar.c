int games;
int omar(int P) { return ++games % 3 + 1; }
