#include <stdlib.h>
int luis(int p) { return rand() % 3 + 1; }
