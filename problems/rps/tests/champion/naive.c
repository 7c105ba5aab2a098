/* A naive tournament program: one process, one rand() stream, and players as plain functions.
 *
 *     naive SEED [RIVAL GAMES]...
 *
 * The champion plays one series after another. For each, a line gives its wins, draws and losses,
 * and a hash of its throws. The last series draws from SEED whatever came before it. An illegal
 * throw by the champion is exit status 1.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int Player(int P);
Player champion, twin, mind_reader, early_traitor, late_traitor, ensemble;
void ensemble_choose(int number);

static int beat_last(int P) { return P % 3 + 1; }

static int garbage(int P)
{
    static const int values[] = {INT_MIN, -1, 1, 2, 3, 4, 255, INT_MAX};
    (void)P;
    return values[rand() % 8];
}

static Player *find(const char *name)
{
    static const struct { const char *name; Player *player; } rivals[] = {
        {"itself", champion}, /* both seats on the same statics */
        {"twin", twin},       /* a copy with statics of its own */
        {"mind_reader", mind_reader},
        {"early_traitor", early_traitor},
        {"late_traitor", late_traitor},
        {"ensemble", ensemble}, /* the one whose number is SEED */
        {"beat_last", beat_last},
        {"garbage", garbage},
    };
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (strcmp(name, rivals[i].name) == 0)
            return rivals[i].player;
    fprintf(stderr, "no rival is named %s\n", name);
    exit(2);
}

static void series(Player *rival, int games)
{
    /* Against garbage, not even the first P is what it should be. */
    int mine = 0, theirs = rival == garbage ? -7 : 0, count[3] = {0};
    unsigned hash = 0;
    while (games-- > 0) {
        int told = mine;
        mine = champion(theirs);
        theirs = rival(told);
        if (mine < 1 || mine > 3) {
            fprintf(stderr, "the champion threw %d\n", mine);
            exit(1);
        }
        if (theirs >= 1 && theirs <= 3)
            count[(mine - theirs + 3) % 3]++;
        hash = hash * 31 + mine;
    }
    printf("%d %d %d %u\n", count[1], count[0], count[2], hash);
}

int main(int argc, char **argv)
{
    alarm(120);
    for (int i = 2; i + 1 < argc; i += 2) {
        ensemble_choose(atoi(argv[1]));
        srand(atoi(argv[1]) + (i + 2 < argc ? i : 0));
        series(find(argv[i]), atoi(argv[i + 1]));
    }
    return 0;
}
