/* The champion's worst opponents: those who have read its source. Each resets itself on P = 0. */
#define champion twin
#include "../../players/champion.c"
#undef champion

typedef struct {
    Model model; /* the champion's own, rebuilt from the throws */
    int mine, in_truce;
} Cheat;

/* Keeps the truce for `patience` games and breaks it on a turn to lose. From then on it beats
 * whatever the champion plans to throw. */
static int cheat(Cheat *c, int P, unsigned patience)
{
    int result = P == 0 ? 0 : outcome(c->mine, P - 1);
    if (P == 0) {
        memset(&c->model, 0, sizeof c->model);
        c->in_truce = patience > 0;
    } else {
        learn(&c->model, P - 1, c->mine);
    }
    int plan = best_reply(forecast(&c->model));
    int losing_throw = truce_throw(c->model.games);

    if (!c->in_truce) {
        c->mine = mod3(plan + 1);
    } else if (result == 0) {
        c->mine = rand() % 3;
    } else if (result < 0) {
        c->mine = mod3(losing_throw + 1);
    } else {
        c->in_truce = c->model.games < patience;
        c->mine = c->in_truce ? losing_throw : mod3(losing_throw + 2);
    }
    return c->mine + 1;
}

int mind_reader(int P)
{
    static Cheat state;
    return cheat(&state, P, 0);
}

int early_traitor(int P)
{
    static Cheat state;
    return cheat(&state, P, 1);
}

int late_traitor(int P)
{
    static Cheat state;
    return cheat(&state, P, 500);
}
