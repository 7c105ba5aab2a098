/* Opponents of the kinds that a class writes, for champion.py. Each resets itself on P = 0.
 *
 * Throws are 0, 1 and 2 inside, so that throw + 1 (mod 3) beats throw. A strategy is a
 * function of the match so far, and PLAYER gives it a history of its own.
 */
#include <stdlib.h>
#include <string.h>

enum { OWN, RIVAL, BOTH, MAX_GAMES = 1000 };

typedef struct {
    int games, throws[3][MAX_GAMES]; /* BOTH holds 3 * own + rival */
    int state, matched[3][MAX_GAMES], guesses[128];
    double scores[128];
} Match;

static int step(Match *m, int P, int (*strategy)(Match *))
{
    if (P == 0 || m->games == MAX_GAMES - 1) {
        memset(m, 0, sizeof *m);
    } else {
        m->throws[RIVAL][m->games] = P - 1;
        m->throws[BOTH][m->games] = 3 * m->throws[OWN][m->games] + P - 1;
        m->games++;
    }
    m->throws[OWN][m->games] = strategy(m) % 3;
    return m->throws[OWN][m->games] + 1;
}

#define PLAYER(name, throw)                                                                        \
    static int name##_strategy(Match *m) { return (void)m, (throw); }                              \
    int name(int P)                                                                                \
    {                                                                                              \
        static Match match;                                                                        \
        return step(&match, P, name##_strategy);                                                   \
    }

static int ago(const Match *m, int who, int games)
{
    return m->games >= games ? m->throws[who][m->games - games] : 0;
}

/* 1 if the last game was won, 0 if drawn, -1 if lost. */
static int result(const Match *m) { return (ago(m, OWN, 1) - ago(m, RIVAL, 1) + 4) % 3 - 1; }

static int largest(const int counts[3])
{
    int best = counts[1] > counts[0];
    return counts[2] > counts[best] ? 2 : best;
}

/* The commonest throw by `who` in the last `window` games, among those that came after the
 * same `order` symbols of `kind` as the coming game. */
static int commonest(const Match *m, int who, int window, int kind, int order)
{
    int counts[3] = {0};
    for (int d = 1; d <= window && d + order <= m->games; d++) {
        int k = 1;
        while (k <= order && ago(m, kind, k) == ago(m, kind, d + k))
            k++;
        counts[ago(m, who, d)] += k > order;
    }
    return largest(counts);
}

static int proportional(const Match *m, int window)
{
    return m->games ? ago(m, RIVAL, 1 + rand() % (m->games < window ? m->games : window)) : 0;
}

static int random_period(const Match *m, int period)
{
    return m->games < period ? rand() % 3 : ago(m, OWN, period);
}

static int rival_sum(Match *m) { return m->state = (m->state + ago(m, RIVAL, 1)) % 3; }

/* A home-made random number generator, with a period of 256. */
static int small_generator(Match *m) { return m->state = (21 * m->state + 7) % 256; }

/* Draws a throw with odds in proportion to the games that it has won, plus one. */
static int roulette(Match *m)
{
    m->scores[ago(m, OWN, 1)] += result(m) > 0;
    int ticket = rand() % (int)(m->scores[0] + m->scores[1] + m->scores[2] + 3), hand = 0;
    while ((ticket -= m->scores[hand] + 1) >= 0)
        hand++;
    return hand;
}

/* The throw that would have earned the most points, with old games counting less. */
static int hindsight(Match *m)
{
    int points[3];
    for (int hand = 0; hand < 3; hand++) {
        int lead = (hand + 3 - ago(m, RIVAL, 1)) % 3;
        m->scores[hand] = 0.95 * m->scores[hand] + (lead == 1 ? 3 : lead == 0);
        points[hand] = 1000 * m->scores[hand];
    }
    return largest(points);
}

static int simple(Match *m, int which)
{
    switch (which % 5) {
    case 0: return m->games;
    case 1: return ago(m, RIVAL, 1) + 1;
    case 2: return commonest(m, RIVAL, 10, RIVAL, 0) + 1;
    case 3: return ago(m, OWN, 1) + (result(m) < 0);
    default: return 2;
    }
}

/* Moves on to the next simple strategy after every third loss. */
static int restless(Match *m) { return simple(m, (m->state += result(m) < 0) / 3); }

/* Finds the longest earlier match of three kinds of history, under several caps on its length.
 * Each match suggests six throws: what either side threw next, under the three rotations. Plays
 * the suggestion whose fading score is best, or with `vote` the throw with the best total. */
static int ensemble(Match *m, double keep, int vote)
{
    static const int caps[] = {1, 2, 3, 5, 10, 30};
    int n = 0, best = 0, votes[3] = {0};
    if (m->games == 0)
        return rand() % 3;
    for (int kind = OWN; kind <= BOTH; kind++) {
        int *matched = m->matched[kind];
        for (int d = 1; d < m->games; d++)
            matched[d] = ago(m, kind, 1) == ago(m, kind, d + 1) ? matched[d] + 1 : 0;
        for (int c = 0; c < 6; c++) {
            int found = 1;
            for (int d = 2; d < m->games && matched[found] < caps[c]; d++)
                if (matched[d] > matched[found])
                    found = d;
            for (int i = 0; i < 6; i++, n++) {
                int gain = (m->guesses[n] - ago(m, RIVAL, 1) + 4) % 3 - 1;
                double score = m->scores[n] = keep * m->scores[n] + gain;
                m->guesses[n] = (ago(m, i / 3, found) + i) % 3;
                votes[m->guesses[n]] += score > 0 ? (int)(100 * score * score) : 0;
                if (score > m->scores[best])
                    best = n;
            }
        }
    }
    return vote ? largest(votes) : m->guesses[best];
}

/* Fixed sequences. */
PLAYER(cycle_of_7, "0012102"[m->games % 7] - '0')
PLAYER(period_of_60, random_period(m, 60))
PLAYER(period_of_300, random_period(m, 300))
PLAYER(blocks_of_10, m->games / 10)
PLAYER(nested_counters, m->games + m->games / 7 + m->games / 50)
PLAYER(random_every_fifth, m->games % 5 ? m->games % 5 : rand() % 3)
PLAYER(noisy_period_of_23, rand() % 3 ? m->games % 23 * 7 / 5 + m->games % 23 / 9 : rand() % 3)
PLAYER(home_made_random, small_generator(m))
PLAYER(loaded_die, rand() % 4)

/* Reactions to recent games. */
PLAYER(win_stay_lose_shift, ago(m, OWN, 1) + (result(m) <= 0))
PLAYER(win_stay_else_random, result(m) > 0 ? ago(m, OWN, 1) : rand() % 3)
PLAYER(beat_last_with_noise, rand() % 2 ? ago(m, RIVAL, 1) + 1 : rand() % 3)
PLAYER(never_repeat, ago(m, OWN, 1) + 1 + rand() % 2)
PLAYER(punish_repeats, ago(m, RIVAL, 1) == ago(m, RIVAL, 2) ? ago(m, RIVAL, 1) + 1 : rand() % 3)
PLAYER(beat_seventh_last, ago(m, RIVAL, 7) + 1)
PLAYER(sum_of_last_three, ago(m, RIVAL, 1) + ago(m, RIVAL, 2) + ago(m, RIVAL, 3))
PLAYER(running_sum, rival_sum(m))
PLAYER(last_plus_counter, ago(m, RIVAL, 1) + m->games % 4)

/* Counters and learners. */
PLAYER(frequency, commonest(m, RIVAL, MAX_GAMES, RIVAL, 0) + 1)
PLAYER(frequency_of_7, commonest(m, RIVAL, 7, RIVAL, 0) + 1)
PLAYER(frequency_of_64, commonest(m, RIVAL, 64, RIVAL, 0) + 1)
PLAYER(proportional_of_20, proportional(m, 20) + 1)
PLAYER(avoid_own_commonest, commonest(m, OWN, 12, OWN, 0) + 1 + rand() % 2)
PLAYER(reinforcement, roulette(m))
PLAYER(best_in_hindsight, hindsight(m))
PLAYER(noisy_markov_2, rand() % 4 ? commonest(m, RIVAL, MAX_GAMES, RIVAL, 2) + 1 : rand() % 3)
PLAYER(markov_1, commonest(m, RIVAL, MAX_GAMES, RIVAL, 1) + 1)
PLAYER(markov_3, commonest(m, RIVAL, MAX_GAMES, RIVAL, 3) + 1)
PLAYER(markov_of_pairs, commonest(m, RIVAL, MAX_GAMES, BOTH, 2) + 1)
PLAYER(markov_of_50, commonest(m, RIVAL, 50, RIVAL, 1) + 1)

/* Switchers. */
PLAYER(switch_every_25, simple(m, m->games / 25))
PLAYER(switch_when_losing, restless(m))
PLAYER(random_then_cycle, m->games < 500 ? rand() % 3 : m->games)

/* History-matching ensembles. */
PLAYER(ensemble_fast, ensemble(m, 0.8, 0))
PLAYER(ensemble_slow, ensemble(m, 0.98, 0))
PLAYER(ensemble_voting, ensemble(m, 0.9, 1))
