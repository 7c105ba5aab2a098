#include <stdio.h>

/* Omar made the same mistake as Luis. */
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
