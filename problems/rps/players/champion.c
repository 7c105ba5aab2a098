/* The champion: predicts the opponent's next throw, and plays the best reply.
 *
 * Inside this file throws are 0, 1 and 2, so that throw + 1 (mod 3) beats throw.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ME, THEM };
enum { ORDERS = 4, CONTEXTS = 81, RATES = 3, SOURCES = 3 * ORDERS * 2 * RATES };

typedef struct {
    float counts[2][RATES][3];
} Context;

typedef struct {
    int top;
    float offsets[3], odds[3], weight;
} Source;

typedef struct {
    int last;
    unsigned history[3];
    Context contexts[3][ORDERS][9 * CONTEXTS];
    Source sources[SOURCES];
} Player;

static Context *context(Player *p, int kind, int order)
{
    unsigned size = 1;
    while (order--)
        size *= kind == 2 ? 9 : 3;
    return &p->contexts[kind][0][0] + size / 2 + p->history[kind] % size;
}

static void learn(Player *p, int theirs)
{
    const float keep[RATES] = {1, 0.9f, 0};
    const int throws[2] = {p->last, theirs};
    float total = 0;
    for (Source *s = p->sources; s < p->sources + SOURCES; s++) {
        total += s->weight *= s->odds[theirs];
        for (int k = 0; k < 3; k++)
            s->offsets[k] = 0.99f * s->offsets[k] + ((s->top + k) % 3 == theirs);
    }
    for (Source *s = p->sources; s < p->sources + SOURCES; s++)
        s->weight = s->weight / total + 0.01f / SOURCES;
    for (int kind = 0; kind < 3; kind++)
        for (int order = 0; order < ORDERS; order++)
            for (int who = ME; who <= THEM; who++)
                for (int rate = 0; rate < RATES; rate++) {
                    float *counts = context(p, kind, order)->counts[who][rate];
                    for (int k = 0; k < 3; k++)
                        counts[k] = keep[rate] * counts[k] + (k == throws[who]);
                }
    p->history[ME] = (p->history[ME] * 3 + p->last) % 27;
    p->history[THEM] = (p->history[THEM] * 3 + theirs) % 27;
    p->history[2] = (p->history[2] * 9 + 3 * p->last + theirs) % 729;
}

static int largest(const float v[3])
{
    int best = v[1] > v[0];
    return v[2] > v[best] ? 2 : best;
}

static int best_reply(Player *p)
{
    float odds[3] = {0}, points[3];
    Source *s = p->sources;
    for (int kind = 0; kind < 3; kind++)
        for (int order = 0; order < ORDERS; order++)
            for (int who = ME; who <= THEM; who++)
                for (int rate = 0; rate < RATES; rate++, s++) {
                    float seen = s->offsets[0] + s->offsets[1] + s->offsets[2];
                    s->top = largest(context(p, kind, order)->counts[who][rate]);
                    for (int k = 0; k < 3; k++) {
                        int guess = (s->top + k) % 3;
                        s->odds[guess] = (s->offsets[k] + 1) / (seen + 3);
                        odds[guess] += s->weight * s->odds[guess];
                    }
                }
    for (int k = 0; k < 3; k++)
        points[k] = 3 * odds[(k + 2) % 3] + odds[k];
    return largest(points);
}

int champion(int P)
{
    static Player player;
    int fresh = P == 0 || player.sources[0].weight == 0;
    if (fresh) {
        memset(&player, 0, sizeof player);
        for (int i = 0; i < SOURCES; i++)
            player.sources[i].weight = 1.0f / SOURCES;
    } else {
        learn(&player, P >= 1 && P <= 3 ? P - 1 : player.last);
    }
    player.last = best_reply(&player);
    if (fresh)
        player.last = rand() % 3;
    return player.last + 1;
}
