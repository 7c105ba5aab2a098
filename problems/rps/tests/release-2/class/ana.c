int ana1(int p) { return p == 0 ? 1 : p % 3 + 1; }
int ana2(int p) { static int n; return n++ % 3 + 1; }
int ana3(int p) { return 2; }
