// {{title}}
#include <stdio.h>

// Replace this: it answers each number with the sum so far.
int main(void) {
    long long sum = 0, number;
    while (scanf("%lld", &number) == 1) {
        sum += number;
        printf("%lld\n", sum);
        fflush(stdout);  // The interactor sees nothing until this.
    }
    return 0;
}
