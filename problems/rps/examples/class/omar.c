#include <assert.h>

/* Omar replays the rival's throws five games late, but only has room for 800 of them. */
int omar(int P) {
    static int history[800], games;
    if (P == 0) games = 0;
    assert(games < 800);
    history[games++] = P;
    return games > 5 ? history[games - 5] : 1;
}
