#include <stdio.h>

/* The sum does not always fit in an int. */
int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
}
