#include <stdio.h>
int omar(int p) { puts("hola"); return 1; }
