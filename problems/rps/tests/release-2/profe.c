int profe(int p) { return p == 2 ? 3 : 2; }
