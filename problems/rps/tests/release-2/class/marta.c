int marta(int p) { static int n; return ++n > 150 ? *(volatile int *)0 : p ? p : 3; }
