/* Times the champion through one match of a million games, for champion.py. Linux only.
 *
 *     champion_marathon random|rock|cycle
 *
 * For each tenth of the match, a line gives CPU microseconds per throw and resident KiB.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GAMES = 1000000, PART = GAMES / 10 };

int champion(int P);

/* Not getrusage, whose peak is inherited from the parent process. */
static long resident_kib(void)
{
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || fscanf(file, "%*d %ld", &pages) != 1) {
        perror("/proc/self/statm");
        exit(1);
    }
    fclose(file);
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: champion_marathon random|rock|cycle\n", stderr);
        return 2;
    }
    int is_random = strcmp(argv[1], "random") == 0, step = strcmp(argv[1], "cycle") == 0, P = 0;
    double micros[10];
    long kib[10];
    resident_kib(); /* so that the pages which measuring touches count from the start */
    for (int part = 0; part < 10; part++) {
        clock_t start = clock();
        for (int game = 0; game < PART; game++) {
            champion(P);
            P = 1 + (is_random ? rand() : P * step) % 3;
        }
        micros[part] = 1e6 * (clock() - start) / CLOCKS_PER_SEC / PART;
        kib[part] = resident_kib();
    }
    for (int part = 0; part < 10; part++)
        printf("%.2f %ld\n", micros[part], kib[part]);
    return 0;
}
