/* The champion: an entry for the rock-paper-scissors tournament.
 *
 * Each game it
 *   1. gathers clues, which are tallies of past throws: in the present context, in a recent
 *      window, after the closest repeat of history. It tallies its own throws too, because that
 *      is what a learning opponent looks at, and the votes of an imagined rival;
 *   2. learns how the opponent's throw follows from each clue;
 *   3. mixes it all into one forecast, and plans the throw with the most expected points;
 *   4. follows the plan as far as a budget for losses allows, and otherwise throws at random.
 * Before all that, it offers a truce that only a copy of itself will keep.
 *
 * Inside this file throws are 0, 1 and 2, so that throw + 1 (mod 3) beats throw. Time per throw
 * and memory are constant.
 */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define SIN_120 0.8660254f

/* Whose throws. BOTH is the pair, as 3 * mine + theirs. */
enum { NOBODY = -1, ME, THEM, SIDES, BOTH = SIDES, STREAMS };
/* How the two other throws of a tally compare with its top one: see shape_of. */
enum { ALL_TIED, TOP_TIED, REST_TIED, NEXT_FAR, NEXT_CLOSE, LAST_FAR, LAST_CLOSE, SHAPES };
/* The ways to read a clue as a forecast, and the ways to mix what all clues say. */
enum { AT_FACE_VALUE, AS_LATELY, BY_SHAPE, READINGS };
enum { STEADY_BAYES, FICKLE_BAYES, REGRESSION, MIXERS };

enum {
    HISTORY = 1024,                     /* games remembered one by one */
    CONTEXTS = 28,                      /* listed in context_clues */
    SITUATIONS = 3 * 3 * 3 * 3 * 3 * 3, /* values of the largest context, which has six throws */
    MEMORIES = 3,                       /* rates at which a context forgets */
    WINDOWS = 11,                       /* listed in window_clues */
    MATCHERS = 2,                       /* of repeats: exact, and tolerant of noise */
    RIVALS = 2,                         /* imagined in rival_clues */
    CONTEXT_CLUES = CONTEXTS * MEMORIES + STREAMS,
    REPEAT_CLUES = STREAMS * MATCHERS,
    PLAIN_CLUES = SIDES * (CONTEXT_CLUES + WINDOWS + REPEAT_CLUES),
    CLUES = PLAIN_CLUES + RIVALS,
    FORECASTS = CLUES * READINGS,
    ARROWS = CLUES * 2, /* one for the tally and one for its reading by shape */
};

/* One number for each throw: counts, scores or probabilities. */
typedef struct { float of[3]; } Tally;

/* A tally as a point of the plane, with the throws 120 degrees apart. Multiplying by another
 * arrow, as complex numbers, both scales the tally and turns "rock" into "paper". */
typedef struct { float x, y; } Arrow;

/* What has followed a clue. Throws are counted from the one that topped its tally at the time. */
typedef struct {
    int top, shape;
    Tally lately, after_shape[SHAPES]; /* the opponent's throws */
    Tally rival_score[RIVALS];         /* each throw's net wins against me */
} Clue;

typedef struct {
    int situation, origin;
    Tally seen[SITUATIONS][SIDES][MEMORIES];
} Context;

typedef struct {
    unsigned games;
    unsigned char past[STREAMS][HISTORY]; /* newest first */
    /* For how long the latest games have matched those i + 1 games before them. */
    unsigned char likeness[STREAMS][MATCHERS][HISTORY];
    Context contexts[CONTEXTS];

    int clue_count;
    Clue clues[CLUES];
    Tally forecasts[FORECASTS], mixtures[MIXERS];
    float trust[FICKLE_BAYES + 1][FORECASTS], mixer_trust[MIXERS];
    Arrow arrows[ARROWS], weights[ARROWS];
} Model;

/* ---- Arithmetic ---- */

static int mod3(unsigned n) { return n % 3; }

/* 1 if `mine` wins, 0 for a draw, -1 if it loses. */
static int outcome(int mine, int theirs) { return mod3(mine + 4 - theirs) - 1; }

static Tally only(int hand) { return (Tally){{hand == 0, hand == 1, hand == 2}}; }

/* The tally with each throw's number moved to throw + by. */
static Tally turned(Tally t, int by)
{
    return (Tally){{t.of[mod3(3 - by)], t.of[mod3(4 - by)], t.of[mod3(5 - by)]}};
}

/* The largest entry. Of two equal ones, it is the one that the other beats. */
static int largest(Tally t)
{
    int top = t.of[1] > t.of[0];
    top = t.of[2] > t.of[top] ? 2 : top;
    return t.of[mod3(top + 2)] == t.of[top] ? mod3(top + 2) : top;
}

/* Probabilities from counts, as if each throw had been seen `prior` more times. */
static Tally odds(Tally t, float prior)
{
    float a = t.of[0] + prior, b = t.of[1] + prior, c = t.of[2] + prior, scale = 1 / (a + b + c);
    return (Tally){{a * scale, b * scale, c * scale}};
}

static Tally plus(Tally t, float scale, Tally u)
{
    return (Tally){{t.of[0] + scale * u.of[0], t.of[1] + scale * u.of[1],
                    t.of[2] + scale * u.of[2]}};
}

/* Forgets a little. Tiny values become 0, as subnormal floats would be many times slower. */
static void fade(Tally *t, float keep)
{
    for (int k = 0; k < 3; k++)
        t->of[k] = fabsf(t->of[k]) > 1e-6f ? t->of[k] * keep : 0;
}

/* Counts a throw, in a tally that keeps only a part of the earlier ones. */
static void count(Tally *t, float keep, int hand)
{
    fade(t, keep);
    t->of[hand]++;
}

static Arrow arrow(Tally t)
{
    return (Arrow){t.of[0] - (t.of[1] + t.of[2]) / 2, SIN_120 * (t.of[1] - t.of[2])};
}

/* ---- Clues ---- */

/* Sorts a tally, counted from its top, by what an opponent could make of it: ties, which throw
 * is the runner-up, and whether that is close enough to change the best reply. */
static int shape_of(Tally t)
{
    float top = t.of[0], next = t.of[1], last = t.of[2];
    if (top == next)
        return next == last ? ALL_TIED : TOP_TIED;
    if (next == last)
        return REST_TIED;
    if (next > last)
        return top - next <= next - last ? NEXT_CLOSE : NEXT_FAR;
    return top - last <= last - next ? LAST_CLOSE : LAST_FAR;
}

/* Turns a tally into forecasts, for the Bayesian mixers, and arrows, for the regression. */
static void add_clue(Model *m, Tally tally)
{
    const float face_prior = 0.3f, lately_prior = 1, shape_prior = 4; /* in games */
    int c = m->clue_count++;
    Clue *clue = &m->clues[c];
    clue->top = largest(tally);
    clue->shape = shape_of(turned(tally, mod3(3 - clue->top)));

    Tally lately = odds(clue->shape > TOP_TIED ? clue->lately : (Tally){{0}}, lately_prior);
    Tally by_shape = odds(plus(clue->after_shape[clue->shape], shape_prior, lately), 0);
    Tally *forecasts = &m->forecasts[c * READINGS];
    forecasts[AT_FACE_VALUE] = odds(tally, face_prior);
    forecasts[AS_LATELY] = turned(lately, clue->top);
    forecasts[BY_SHAPE] = turned(by_shape, clue->top);

    Arrow lean = arrow(tally); /* squashed, so that a long tally cannot drown the others */
    float squash = 1 / sqrtf(2 * (lean.x * lean.x + lean.y * lean.y) + 2);
    m->arrows[2 * c] = (Arrow){lean.x * squash, lean.y * squash};
    m->arrows[2 * c + 1] = arrow(forecasts[BY_SHAPE]);
}

/* What each side threw when the last few throws were as they are now. */
static void context_clues(Model *m)
{
    /* A context is some of my last throws, some of theirs, and the game's place in a period.
     * With an origin, throws are counted from that side's last one, so "steps forward after a
     * loss" is learnt once and not three times. */
    static const struct { int mine, theirs, period, origin; } kinds[] = {
        {1, 0, 1, NOBODY}, {2, 0, 1, NOBODY}, {3, 0, 1, NOBODY}, {4, 0, 1, NOBODY},
        {0, 1, 1, NOBODY}, {0, 2, 1, NOBODY}, {0, 3, 1, NOBODY}, {0, 4, 1, NOBODY},
        {5, 0, 1, NOBODY}, {0, 5, 1, NOBODY}, {2, 1, 1, NOBODY}, {1, 2, 1, NOBODY},
        {0, 0, 1, NOBODY}, {1, 1, 1, NOBODY}, {2, 2, 1, NOBODY}, {3, 3, 1, NOBODY},
        {0, 0, 1, THEM},   {1, 1, 1, THEM},   {2, 2, 1, THEM},   {3, 3, 1, THEM},
        {0, 2, 1, THEM},   {0, 0, 1, ME},     {2, 0, 1, ME},     {0, 0, 60, NOBODY},
        {0, 0, 2, NOBODY}, {0, 0, 3, NOBODY}, {0, 0, 2, THEM},   {0, 0, 3, THEM},
    };
    _Static_assert(LENGTH(kinds) == CONTEXTS, "one kind for each context");
    Tally pooled[STREAMS][SIDES] = {{{{0}}}}; /* contexts of all lengths, voting together */
    for (int c = 0; c < CONTEXTS; c++) {
        int origin = kinds[c].origin == NOBODY ? 0 : m->past[kinds[c].origin][0];
        int situation = m->games % kinds[c].period;
        for (int i = 0; i < kinds[c].mine; i++)
            situation = 3 * situation + mod3(m->past[ME][i] + 3 - origin);
        for (int i = 0; i < kinds[c].theirs; i++)
            situation = 3 * situation + mod3(m->past[THEM][i] + 3 - origin);
        m->contexts[c].situation = situation;
        m->contexts[c].origin = origin;
        int stream = !kinds[c].theirs ? ME : !kinds[c].mine ? THEM : BOTH;
        for (int who = ME; who < SIDES; who++) {
            const Tally *seen = m->contexts[c].seen[situation][who];
            for (int memory = 0; memory < MEMORIES; memory++)
                add_clue(m, turned(seen[memory], origin));
            if (kinds[c].origin == NOBODY && kinds[c].period == 1)
                pooled[stream][who] = plus(pooled[stream][who], 3, odds(seen[0], 1 / 3.f));
        }
    }
    for (int stream = ME; stream < STREAMS; stream++)
        for (int who = ME; who < SIDES; who++)
            add_clue(m, pooled[stream][who]);
}

/* What each side threw in the last few games. */
static void window_clues(Model *m)
{
    static const unsigned widths[] = {2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100};
    _Static_assert(LENGTH(widths) == WINDOWS, "one width for each window");
    for (int who = ME; who < SIDES; who++) {
        Tally tally = {{0}};
        unsigned counted = 0;
        for (int w = 0; w < WINDOWS; w++) {
            while (counted < widths[w] && counted < m->games)
                tally.of[m->past[who][counted++]]++;
            add_clue(m, tally);
        }
    }
}

/* What each side threw after the earlier run of games that is most like the latest ones. */
static void repeat_clues(Model *m)
{
    for (int stream = ME; stream < STREAMS; stream++)
        for (int matcher = 0; matcher < MATCHERS; matcher++) {
            const unsigned char *likeness = m->likeness[stream][matcher];
            unsigned char most = 0;
            for (int i = 0; i < HISTORY; i++)
                most = likeness[i] > most ? likeness[i] : most;
            const unsigned char *found = memchr(likeness, most, HISTORY);
            for (int who = ME; who < SIDES; who++)
                add_clue(m, only(m->past[who][found - likeness]));
        }
}

/* What an opponent would throw who also kept all these clues, and gave the most votes to those
 * that have lately done best against me. */
static void rival_clues(Model *m)
{
    for (int r = 0; r < RIVALS; r++) {
        Tally votes = {{0}};
        for (const Clue *clue = m->clues; clue < m->clues + PLAIN_CLUES; clue++)
            for (int k = 0; k < 3 && clue->shape != ALL_TIED; k++) {
                float score = clue->rival_score[r].of[k], gain = (score + fabsf(score)) / 2;
                votes.of[mod3(clue->top + k)] += gain * gain * gain;
            }
        add_clue(m, votes);
    }
}

/* ---- Forecasting and learning ---- */

static Tally mix(const Tally *forecasts, const float *trust, int length)
{
    Tally total = {{0}};
    for (int i = 0; i < length; i++)
        total = plus(total, trust[i], forecasts[i]);
    return odds(total, 0);
}

/* Bayes' rule, except that a `share` of all trust is spread evenly again, as opponents change. */
static void update_trust(const Tally *forecasts, float *trust, int length, int theirs, float share)
{
    float total = 0;
    for (int i = 0; i < length; i++)
        total += trust[i] * forecasts[i].of[theirs];
    for (int i = 0; i < length; i++)
        trust[i] = trust[i] * forecasts[i].of[theirs] * ((1 - share) / total) + share / length;
}

/* Logistic regression: the weighted sum of the arrows, measured along each throw's direction. */
static Tally regress(const Model *m)
{
    const float lowest_logit = -7; /* so that no throw is ever ruled out */
    float x = 0, y = 0;
    for (int a = 0; a < ARROWS; a++) {
        x += m->weights[a].x * m->arrows[a].x - m->weights[a].y * m->arrows[a].y;
        y += m->weights[a].x * m->arrows[a].y + m->weights[a].y * m->arrows[a].x;
    }
    Tally logits = {{x, SIN_120 * y - x / 2, -SIN_120 * y - x / 2}}, powers;
    for (int k = 0; k < 3; k++)
        powers.of[k] = expf(fmaxf(logits.of[k] - logits.of[largest(logits)], lowest_logit));
    return odds(powers, 0);
}

/* A gradient step. Large weights move faster, so the few clues that matter soon stand out. */
static void update_weights(Model *m, int theirs)
{
    const float base_rate = 0.0007f, growth = 0.08f, top_rate = 0.06f, early_games = 50;
    float haste = 1 + 2 * early_games / (early_games + m->games); /* from 3 down to 1 */
    Arrow error = arrow(plus(only(theirs), -1, m->mixtures[REGRESSION]));
    for (int a = 0; a < ARROWS; a++) {
        Arrow *w = &m->weights[a], in = m->arrows[a];
        float rate = base_rate + growth * sqrtf(w->x * w->x + w->y * w->y);
        rate = haste * (rate < top_rate ? rate : top_rate);
        w->x += rate * (error.x * in.x + error.y * in.y);
        w->y += rate * (error.y * in.x - error.x * in.y);
    }
}

static void update_clue(Clue *clue, int mine, int theirs)
{
    const float shape_keep = 0.99f, lately_keep = 0.85f, rival_keep[RIVALS] = {0.98f, 0.85f};
    int offset = mod3(theirs + 3 - clue->top);
    count(&clue->after_shape[clue->shape], shape_keep, offset);
    if (clue->shape > TOP_TIED) /* with a tie, the top says little */
        count(&clue->lately, lately_keep, offset);
    for (int r = 0; r < RIVALS; r++) {
        fade(&clue->rival_score[r], rival_keep[r]);
        if (clue->shape != ALL_TIED) {
            clue->rival_score[r].of[mod3(mine + 4 - clue->top)]++;
            clue->rival_score[r].of[mod3(mine + 5 - clue->top)]--;
        }
    }
}

static void remember(Model *m, int mine, int theirs)
{
    const float keep[MEMORIES] = {1, 0.85f, 0};
    const unsigned char quarters_kept[MATCHERS] = {0, 3}; /* of a likeness, at a mismatch */
    const unsigned char game[STREAMS] = {mine, theirs, 3 * mine + theirs};
    for (Context *c = m->contexts; c < m->contexts + CONTEXTS; c++)
        for (int who = ME; who < SIDES; who++)
            for (int i = 0; i < MEMORIES; i++)
                count(&c->seen[c->situation][who][i], keep[i], mod3(game[who] + 3 - c->origin));
    for (int stream = ME; stream < STREAMS; stream++) {
        unsigned char now = game[stream];
        for (int matcher = 0; matcher < MATCHERS; matcher++)
            for (int i = 0; i < HISTORY; i++) {
                unsigned char run = m->likeness[stream][matcher][i];
                unsigned char longer = run + (run < UCHAR_MAX);
                unsigned char broken = run * quarters_kept[matcher] / 4;
                m->likeness[stream][matcher][i] = m->past[stream][i] == now ? longer : broken;
            }
        memmove(m->past[stream] + 1, m->past[stream], HISTORY - 1);
        m->past[stream][0] = now;
    }
    m->games++;
}

/* The probability of each throw by the opponent in the coming game. Bayes soon finds the one
 * clue that is right, if there is one. The regression adds up many that are each partly right. */
static Tally forecast(Model *m)
{
    m->clue_count = 0;
    context_clues(m);
    window_clues(m);
    repeat_clues(m);
    rival_clues(m);
    for (int i = STEADY_BAYES; i <= FICKLE_BAYES; i++)
        m->mixtures[i] = mix(m->forecasts, m->trust[i], FORECASTS);
    m->mixtures[REGRESSION] = regress(m);
    return mix(m->mixtures, m->mixer_trust, MIXERS);
}

/* Takes in the game that followed the last forecast. */
static void learn(Model *m, int mine, int theirs)
{
    const float steady_share = 0.001f, fickle_share = 0.1f;
    update_trust(m->forecasts, m->trust[STEADY_BAYES], FORECASTS, theirs, steady_share);
    update_trust(m->forecasts, m->trust[FICKLE_BAYES], FORECASTS, theirs, fickle_share);
    update_trust(m->mixtures, m->mixer_trust, MIXERS, theirs, steady_share);
    update_weights(m, theirs);
    for (int c = 0; c < CLUES; c++)
        update_clue(&m->clues[c], mine, theirs);
    remember(m, mine, theirs);
}

static void reset(Model *m)
{
    memset(m, 0, sizeof *m);
    for (int f = 0; f < FORECASTS; f++)
        m->trust[STEADY_BAYES][f] = m->trust[FICKLE_BAYES][f] = 1;
    for (int i = 0; i < MIXERS; i++)
        m->mixer_trust[i] = 1;
}

/* ---- Playing ---- */

static int best_reply(Tally theirs)
{
    Tally points = plus(theirs, 3, turned(theirs, 1)); /* 1 for a draw, 3 for a win */
    return largest(points);
}

/* The loser's throw in a game of the truce. It looks random, so nobody keeps to it by chance. */
static int truce_throw(unsigned game)
{
    unsigned hash = game * 2654435761u; /* xxHash's primes */
    hash = (hash ^ hash >> 15) * 2246822519u;
    return mod3(hash ^ hash >> 13);
}

/* The truce. A decisive game pays 3 points in all and a draw 2, so two champions do best by
 * taking turns to win. Both throw at random until a game is decisive (OPENING). From then on the
 * last loser wins (TRUCE), and the first game that goes otherwise starts the FIGHT.
 *
 * If a naive program seats one set of statics on both sides, the calls alternate between the
 * seats, and each is told the throw that the previous call made: every game seems a draw. In
 * BOTH_SEATS the first seat repeats its throw, and the second beats it or loses to it, once each
 * in every two games. A real opponent ends that with the first decisive game.
 *
 * The budget. The plan is played with probability `stake`, and otherwise a random throw, which
 * nobody can beat on average. So stake * outcome(plan, theirs) is the game's expected net win,
 * and the budget adds those up. A fight stakes only a part of the budget, which thus stays
 * positive: no opponent can expect more than first_budget + allowance * games net wins, unless
 * it can foresee this seat's rand(). */
int champion(int P)
{
    const float first_budget = 8, allowance = 0.001f, top_budget = 50, part_staked = 1 / 3.f;
    static Model model;
    static enum { UNSTARTED, OPENING, BOTH_SEATS, TRUCE, FIGHT } phase;
    static int mine, plan, my_turn, first_seat, lead;
    static float budget, stake;

    if (P == 0 || phase == UNSTARTED) {
        /* Two first games in a row suggest that these statics serve both seats. */
        phase = phase != UNSTARTED && model.games == 0 ? BOTH_SEATS : OPENING;
        first_seat = mine;
        budget = first_budget;
        reset(&model);
    } else {
        int theirs = P >= 1 && P <= 3 ? P - 1 : mine; /* anything else counts as a draw */
        int result = outcome(mine, theirs);
        learn(&model, mine, theirs);
        budget = fminf(budget + stake * outcome(plan, theirs) + allowance, top_budget);
        if (phase == TRUCE && result != (my_turn ? 1 : -1))
            phase = FIGHT;
        else if (phase != FIGHT && result != 0)
            phase = TRUCE;
        my_turn = result < 0;
    }

    plan = best_reply(forecast(&model));
    if (phase == TRUCE) {
        plan = mod3(truce_throw(model.games) + my_turn);
    } else if (phase == BOTH_SEATS && model.games % 2 == 1) {
        plan = first_seat;
    } else if (phase == BOTH_SEATS) {
        lead = model.games % 4 == 0 ? 1 + rand() % 2 : 3 - lead;
        plan = mod3(first_seat + lead);
    }
    stake = phase == OPENING ? 0 : phase == FIGHT ? fminf(budget * part_staked, 1) : 1;
    mine = rand() < stake * (RAND_MAX + 1.0) ? plan : rand() % 3;
    return mine + 1;
}
