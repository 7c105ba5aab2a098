/* Strong opponents for the champion: ensembles in the style of rpscontest.com's leaders.
 *
 * An ensemble guesses both sides' next throws, from the longest repeat of history and from fading
 * counts. Each guess under its three rotations is a candidate, and a judge picks among those by
 * fading scores. Each has several judges, often mirrored on the rival's side, and a second layer
 * that picks among the judges' picks. Many throw at random when behind.
 *
 * ensemble_choose(n) draws the design of ensemble n, so nobody picked the field one by one.
 * The champion was tuned on even numbers. Odd ones are held out, for scripts/bench/champion.py.
 * Throws are 0, 1 and 2 inside, so that throw + 1 (mod 3) beats throw.
 */
#include <stdlib.h>
#include <string.h>

enum { OWN, RIVAL, SIDES, BOTH = SIDES, STREAMS };
enum { MAX_GAMES = 1024, MAX_CAPS = 3, MAX_COUNTERS = 4, MAX_JUDGES = 6 };
enum { MAX_GUESSES = SIDES * (STREAMS * MAX_CAPS + MAX_COUNTERS) };

typedef struct {
    float keep, draw, loss; /* a win scores 1 */
    int resets, votes;      /* a loss wipes out a score; all candidates vote, or the best decides */
    int stride;             /* 2 passes over the guesses of its own throws */
    float scores[MAX_GUESSES][3];
    int guesses[MAX_GUESSES];
} Judge;

typedef struct {
    int stream; /* whose last throw is the context, or STREAMS for none */
    int weighs; /* it guesses by expected net wins, or else the commonest throw */
    float keep, counts[9][SIDES][3];
} Counter;

typedef struct {
    int cap_count, caps[MAX_CAPS]; /* on the length of a repeat */
    int oldest;                    /* of equally long repeats, or else the latest */
    int counter_count, judge_count, mirrored;
    float lead_keep, lowest_lead; /* it throws at random while its fading lead is lower */
    Counter counters[MAX_COUNTERS];
    Judge judges[MAX_JUDGES][SIDES], second_layer;

    int games, mine;
    float lead;
    unsigned char past[STREAMS][MAX_GAMES];  /* newest first */
    unsigned char match[STREAMS][MAX_GAMES]; /* the repeat's length, i + 1 games back */
} Ensemble;

static Ensemble design;

/* ---- Drawing a design ---- */

static unsigned long long state;

/* Not rand(), so that the field is the same everywhere. SplitMix64. */
static int below(int n)
{
    unsigned long long z = state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (z ^ z >> 31) % n;
}

#define ONE_OF(...) ((float[]){__VA_ARGS__}[below(sizeof(float[]){__VA_ARGS__} / sizeof(float))])

static Judge draw_judge(void)
{
    Judge judge = {.keep = ONE_OF(0.5, 0.7, 0.8, 0.85, 0.9, 0.93, 0.96, 0.99)};
    judge.draw = ONE_OF(0, 0, -0.1, -0.3, -0.5);
    judge.loss = ONE_OF(-1, -1, -1, -0.7, -1.5);
    judge.resets = below(3) == 0;
    judge.votes = below(4) == 0;
    judge.stride = ONE_OF(1, 1, 1, 2);
    return judge;
}

void ensemble_choose(int number)
{
    Ensemble *e = memset(&design, 0, sizeof design);
    state = number;
    e->cap_count = 1 + below(MAX_CAPS);
    e->caps[0] = ONE_OF(6, 8, 12, 20, 50);
    e->caps[1] = ONE_OF(3, 4, 5);
    e->caps[2] = ONE_OF(1, 2);
    e->oldest = below(5) == 0;
    e->counter_count = 1 + below(MAX_COUNTERS);
    for (Counter *c = e->counters; c < e->counters + e->counter_count; c++) {
        c->stream = ONE_OF(OWN, RIVAL, BOTH, STREAMS, STREAMS);
        c->weighs = below(2);
        c->keep = ONE_OF(0.6, 0.8, 0.9, 0.95, 0.99);
    }
    e->judge_count = 2 + below(MAX_JUDGES - 1);
    for (int j = 0; j < e->judge_count; j++)
        e->judges[j][OWN] = e->judges[j][RIVAL] = draw_judge();
    e->mirrored = below(4) > 0;
    e->second_layer = draw_judge();
    e->second_layer.stride = 1;
    e->second_layer.keep = ONE_OF(0.85, 0.9, 0.94, 0.97);
    e->lead_keep = ONE_OF(0.9, 0.97, 1);
    e->lowest_lead = ONE_OF(-MAX_GAMES, -2, -1, 0) * (e->lead_keep < 1 ? 1 : 10);
}

/* ---- Playing ---- */

static int outcome(int mine, int theirs) { return (mine + 4 - theirs) % 3 - 1; }

static int largest(const float of[3])
{
    int best = of[1] > of[0];
    return of[2] > of[best] ? 2 : best;
}

/* Scores each candidate of the last pick by how it would have done against `hand`. */
static void score(Judge *judge, int count, int hand)
{
    for (int g = 0; g < count; g += judge->stride) {
        float *scores = judge->scores[g];
        int draws = (hand + 3 - judge->guesses[g]) % 3, wins = (draws + 1) % 3;
        int loses = 3 - draws - wins;
        scores[wins] = judge->keep * scores[wins] + 1;
        scores[draws] = judge->keep * scores[draws] + judge->draw;
        scores[loses] = judge->resets ? 0 : judge->keep * scores[loses] + judge->loss;
    }
}

static int pick(Judge *judge, const int *guesses, int count)
{
    float votes[3] = {0}, top = -MAX_GAMES;
    int best = 0;
    for (int g = 0; g < count; g += judge->stride) {
        judge->guesses[g] = guesses[g];
        for (int turn = 0; turn < 3; turn++) {
            float points = judge->scores[g][turn];
            int hand = (guesses[g] + turn) % 3;
            votes[hand] += (points > 0) * points * points;
            best = points > top ? hand : best;
            top = points > top ? points : top;
        }
    }
    return judge->votes ? largest(votes) : best;
}

/* How many games back, less one, the throws that followed the longest repeat are. */
static int longest_repeat(const Ensemble *e, int stream, int cap)
{
    unsigned char longest = 0;
    for (int i = 0; i < MAX_GAMES; i++)
        longest = e->match[stream][i] > longest ? e->match[stream][i] : longest;
    if (longest == 0)
        return e->games ? rand() % e->games : 0;
    int back = e->oldest ? e->games : 0;
    while (e->match[stream][back] < (longest < cap ? longest : cap))
        back += e->oldest ? -1 : 1;
    return back;
}

static int context(const Ensemble *e, const Counter *c)
{
    return c->stream == STREAMS ? 0 : e->past[c->stream][0];
}

static int guess_count(const Ensemble *e)
{
    return SIDES * (STREAMS * e->cap_count + e->counter_count);
}

static int pick_count(const Ensemble *e) { return e->judge_count * (1 + e->mirrored); }

static void learn(Ensemble *e, int theirs)
{
    const unsigned char game[STREAMS] = {e->mine, theirs, 3 * e->mine + theirs};
    e->lead = e->lead_keep * e->lead + outcome(e->mine, theirs);
    for (int j = 0; j < e->judge_count; j++)
        for (int side = OWN; side <= e->mirrored; side++)
            score(&e->judges[j][side], guess_count(e), game[!side]);
    score(&e->second_layer, pick_count(e), theirs);
    for (Counter *c = e->counters; c < e->counters + e->counter_count; c++)
        for (int side = OWN; side < SIDES; side++)
            for (int hand = 0; hand < 3; hand++) {
                float *count = &c->counts[context(e, c)][side][hand];
                *count = *count * c->keep + (hand == game[side]) + 1e-9f; /* never subnormal */
            }
    for (int stream = OWN; stream < STREAMS; stream++) {
        unsigned char now = game[stream];
        for (int i = 0; i < MAX_GAMES; i++) {
            unsigned char run = e->match[stream][i], longer = run + (run < 255);
            e->match[stream][i] = e->past[stream][i] == now ? longer : 0;
        }
        memset(e->match[stream] + e->games, 0, MAX_GAMES - e->games);
        memmove(e->past[stream] + 1, e->past[stream], e->games);
        e->past[stream][0] = now;
    }
    e->games++;
}

static int choose(Ensemble *e)
{
    int guesses[MAX_GUESSES], picks[MAX_JUDGES * SIDES], n = 0;
    for (int c = 0; c < e->cap_count; c++)
        for (int stream = BOTH; stream >= OWN; stream--) {
            int back = longest_repeat(e, stream, e->caps[c]);
            guesses[n++] = e->past[RIVAL][back];
            guesses[n++] = e->past[OWN][back];
        }
    for (Counter *c = e->counters; c < e->counters + e->counter_count; c++)
        for (int side = RIVAL; side >= OWN; side--) {
            const float *of = c->counts[context(e, c)][side];
            const float gains[3] = {of[2] - of[1], of[0] - of[2], of[1] - of[0]};
            guesses[n++] = largest(c->weighs ? gains : of);
        }
    n = 0;
    for (int j = 0; j < e->judge_count; j++)
        for (int side = OWN; side <= e->mirrored; side++)
            picks[n++] = pick(&e->judges[j][side], guesses, guess_count(e));
    int hand = pick(&e->second_layer, picks, n);
    return e->games < 3 || e->lead < e->lowest_lead ? rand() % 3 : hand;
}

/* The chosen ensemble, as an entry for matches of fewer than MAX_GAMES. */
int ensemble(int P)
{
    static Ensemble playing;
    if (P == 0)
        playing = design;
    else
        learn(&playing, P - 1);
    playing.mine = choose(&playing);
    return playing.mine + 1;
}
