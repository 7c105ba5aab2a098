/* What the assignment says is already included. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The range of the runtime's rand(), on every platform. */
#undef RAND_MAX
#define RAND_MAX 2147483647

#ifndef M_PI
#define M_PI 3.14159265358979323846
#endif

/* The dialect that hides the library's extensions would take this one to return an int. */
double drand48(void);

#ifdef RPS_TURBO_C
/* random(n) is from 0 to n - 1, and random() is as ever. The `0 +` fails a file that declares a
 * `random` of its own, which then passes to a dialect without this macro. */
int rps_random(int is_bounded, int bound);
#define random(n) (0 + rps_random(sizeof #n > 1, n + 0))
#endif
