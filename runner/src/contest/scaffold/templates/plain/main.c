// {{title}}
#include <stdio.h>

// Replace this: it prints the sum of the numbers that it reads.
int main(void) {
    long long sum = 0, number;
    while (scanf("%lld", &number) == 1) sum += number;
    printf("%lld\n", sum);
    return 0;
}
