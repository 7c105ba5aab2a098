/* The champion: an entry for the rock-paper-scissors tournament.
 *
 * Each game it
 *   1. gathers clues, which are tallies of past throws: in the present context, in a recent
 *      window, after the longest repeat of history. It tallies its own throws too, because that
 *      is what a learning opponent looks at;
 *   2. learns how the opponent's throw follows from each clue, which gives forecasts;
 *   3. mixes them into one forecast, and plans the throw with the most expected points;
 *   4. follows the plan as far as a budget for losses allows, and otherwise throws at random.
 * Before all that, it offers a truce that only a copy of itself will keep.
 *
 * Inside this file throws are 0, 1 and 2, so that throw + 1 (mod 3) beats throw. Time per throw
 * and memory are constant.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ME, THEM, BOTH, NOBODY };

enum {
    HISTORY = 1024,   /* games remembered one by one */
    CONTEXTS = 29,    /* kinds of context, listed in context_clues */
    SITUATIONS = 9900, /* room for every value of every kind */
    MEMORIES = 3,     /* rates at which a context forgets */
    WINDOWS = 11,
    SHAPES = 7,
    RIVALS = 2,       /* imagined opponents, see rival_clues */
    PLAIN_CLUES = 2 * (CONTEXTS * MEMORIES + 3 + WINDOWS + 3),
    CLUES = PLAIN_CLUES + 2 * RIVALS,
    FORECASTS = 4 * CLUES,
    ARROWS = 2 * CLUES + 2
};

/* One number for each throw: counts, scores or probabilities. */
typedef struct { float of[3]; } Tally;

/* A tally as a point of the plane, with the throws 120 degrees apart. Multiplying by another
 * arrow, as complex numbers, both scales the tally and turns "rock" into "paper". */
typedef struct { float x, y; } Arrow;

typedef struct {
    int top, shape;         /* the commonest throw, and how the other two compare */
    Tally after_shape[SHAPES], ever, lately; /* the opponent's throws, counted from `top` */
    Tally rival_score[RIVALS];
} Clue;

typedef struct {
    unsigned games;
    unsigned char past[3][HISTORY];    /* newest first; BOTH holds 3 * mine + theirs */
    unsigned char repeat[3][HISTORY];  /* for how long `past` has equalled itself, i + 1 games back */
    Tally seen[SITUATIONS][2][MEMORIES];
    int situation[CONTEXTS], origin[CONTEXTS];

    int clue_count, forecast_count, arrow_count;
    Clue clues[CLUES];
    Tally forecasts[FORECASTS];
    float trust[2][FORECASTS];
    Arrow arrows[ARROWS], weights[ARROWS];
    Tally mixtures[3];
    float mixture_trust[3];
} Model;

/* ---- Arithmetic ---- */

static int mod3(int n)
{
    static const unsigned char rest[] = {0, 1, 2, 0, 1, 2, 0, 1};
    return rest[n];
}

/* 1 if `mine` wins, 0 for a draw, -1 if it loses. */
static int outcome(int mine, int theirs) { return mod3(mine + 4 - theirs) - 1; }

static float sum(Tally t) { return t.of[0] + t.of[1] + t.of[2]; }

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
    float scale = 1 / (sum(t) + 3 * prior);
    return (Tally){{(t.of[0] + prior) * scale, (t.of[1] + prior) * scale, (t.of[2] + prior) * scale}};
}

static void add(Tally *to, Tally t, float scale)
{
    to->of[0] += t.of[0] * scale;
    to->of[1] += t.of[1] * scale;
    to->of[2] += t.of[2] * scale;
}

/* Forgets a little. Tiny values become 0, as subnormal floats would be many times slower. */
static void fade(Tally *t, float keep)
{
    for (int k = 0; k < 3; k++)
        t->of[k] = fabsf(t->of[k]) > 1e-6f ? t->of[k] * keep : 0;
}

static Tally only(int hand)
{
    return (Tally){{hand == 0, hand == 1, hand == 2}};
}

static Arrow arrow(Tally t, float scale)
{
    return (Arrow){(t.of[0] - (t.of[1] + t.of[2]) / 2) * scale, 0.866f * (t.of[1] - t.of[2]) * scale};
}

/* ---- Clues ---- */

/* Sorts a tally, counted from its top, by what an opponent could make of it: ties, which throw
 * is rarest, and whether the runner-up is close enough to change the best reply. */
static int shape_of(Tally t)
{
    float top = t.of[0], next = t.of[1], last = t.of[2];
    if (top == next)
        return next == last ? 0 : 1;
    if (next == last)
        return 2;
    return next > last ? 3 + (top - next <= next - last) : 5 + (top - last <= last - next);
}

/* Turns a tally into forecasts, for the Bayesian mixtures, and arrows, for the regression. */
static void add_clue(Model *m, Tally tally)
{
    Clue *clue = &m->clues[m->clue_count++];
    clue->top = largest(tally);
    clue->shape = shape_of(turned(tally, mod3(3 - clue->top)));

    Tally ever = odds(clue->ever, 2), lately = odds(clue->lately, 1);
    if (clue->shape <= 1) { /* with a tie, the top says little */
        ever = lately = odds(only(0), 1e3f);
    }
    Tally by_shape = clue->after_shape[clue->shape];
    add(&by_shape, ever, 5);
    by_shape = turned(odds(by_shape, 0), clue->top);

    m->forecasts[m->forecast_count++] = odds(tally, 0.3f);
    m->forecasts[m->forecast_count++] = turned(ever, clue->top);
    m->forecasts[m->forecast_count++] = turned(lately, clue->top);
    m->forecasts[m->forecast_count++] = by_shape;

    Arrow lean = arrow(tally, 1);
    m->arrows[m->arrow_count++] = arrow(tally, 1 / sqrtf(2 * (lean.x * lean.x + lean.y * lean.y) + 2));
    m->arrows[m->arrow_count++] = arrow(by_shape, 1);
}

/* What each side threw when the last few throws were as they are now. */
static void context_clues(Model *m)
{
    /* A context is some of my last throws, some of theirs, and the game's place in a period.
     * With an origin, throws are counted from that side's last one, so "steps forward after a
     * loss" is learnt once and not three times. */
    static const struct { unsigned char mine, theirs, period, origin, family; } kinds[CONTEXTS] = {
        {0, 0, 1, NOBODY, NOBODY},
        {1, 0, 1, NOBODY, ME},     {2, 0, 1, NOBODY, ME},     {3, 0, 1, NOBODY, ME},
        {4, 0, 1, NOBODY, ME},     {5, 0, 1, NOBODY, ME},
        {0, 1, 1, NOBODY, THEM},   {0, 2, 1, NOBODY, THEM},   {0, 3, 1, NOBODY, THEM},
        {0, 4, 1, NOBODY, THEM},   {0, 5, 1, NOBODY, THEM},
        {1, 1, 1, NOBODY, BOTH},   {2, 2, 1, NOBODY, BOTH},   {3, 3, 1, NOBODY, BOTH},
        {4, 4, 1, NOBODY, BOTH},   {2, 1, 1, NOBODY, NOBODY}, {1, 2, 1, NOBODY, NOBODY},
        {0, 0, 1, ME, NOBODY},     {2, 0, 1, ME, NOBODY},     
        {0, 0, 1, THEM, NOBODY},   {0, 2, 1, THEM, NOBODY},   {1, 1, 1, THEM, NOBODY},
        {2, 2, 1, THEM, NOBODY},   {3, 3, 1, THEM, NOBODY},
        {0, 0, 2, NOBODY, NOBODY}, {0, 0, 3, NOBODY, NOBODY},
        {0, 0, 2, THEM, NOBODY},   {0, 0, 3, THEM, NOBODY}, {0, 0, 60, NOBODY, NOBODY},
    };
    Tally pooled[4][2] = {{{{0}}}}; /* each family's contexts of all lengths, voting together */
    int first = 0;
    for (int c = 0; c < CONTEXTS; c++) {
        int origin = kinds[c].origin == NOBODY ? 0 : m->past[kinds[c].origin][0];
        int size = kinds[c].period, value = m->games % kinds[c].period;
        for (int i = 0; i < kinds[c].mine; i++, size *= 3)
            value = 3 * value + mod3(m->past[ME][i] + 3 - origin);
        for (int i = 0; i < kinds[c].theirs; i++, size *= 3)
            value = 3 * value + mod3(m->past[THEM][i] + 3 - origin);
        m->situation[c] = first + value;
        m->origin[c] = origin;
        first += size;
        for (int who = ME; who <= THEM; who++) {
            const Tally *seen = m->seen[m->situation[c]][who];
            for (int memory = 0; memory < MEMORIES; memory++)
                add_clue(m, turned(seen[memory], origin));
            add(&pooled[kinds[c].family][who], seen[0], 3 / (sum(seen[0]) + 1));
        }
    }
    for (int family = ME; family <= BOTH; family++)
        for (int who = ME; who <= THEM; who++)
            add_clue(m, pooled[family][who]);
}

/* What each side threw in the last few games. */
static void window_clues(Model *m)
{
    static const unsigned widths[WINDOWS] = {2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100};
    for (int who = ME; who <= THEM; who++) {
        Tally tally = {{0}};
        unsigned counted = 0;
        for (int w = 0; w < WINDOWS; w++) {
            while (counted < widths[w] && counted < m->games)
                tally.of[m->past[who][counted++]]++;
            add_clue(m, tally);
        }
    }
}

/* What each side threw after the longest earlier run of games like the latest ones. */
static void repeat_clues(Model *m)
{
    for (int kind = ME; kind <= BOTH; kind++) {
        const unsigned char *repeat = m->repeat[kind];
        unsigned char longest = 0;
        for (int i = 0; i < HISTORY; i++)
            longest = repeat[i] > longest ? repeat[i] : longest;
        const unsigned char *found = memchr(repeat, longest, HISTORY);
        for (int who = ME; who <= THEM; who++)
            add_clue(m, only(m->past[who][found - repeat]));
    }
}

/* What an opponent would throw who also kept all these clues, and went by those that have
 * lately done best against me: by the single best one, or by a vote. */
static void rival_clues(Model *m)
{
    for (int r = 0; r < RIVALS; r++) {
        Tally votes = {{0}};
        float best = 0;
        int choice = 0;
        for (const Clue *clue = m->clues; clue < m->clues + PLAIN_CLUES; clue++) {
            if (clue->shape == 0)
                continue;
            Tally scores = turned(clue->rival_score[r], clue->top);
            for (int k = 0; k < 3; k++) {
                float score = (scores.of[k] + fabsf(scores.of[k])) / 2;
                votes.of[k] += score * score * score;
                if (score > best)
                    best = score, choice = k;
            }
        }
        add_clue(m, only(choice));
        add_clue(m, votes);
    }
}

/* ---- Forecasting and learning ---- */

/* The probability of each throw by the opponent in the coming game. */
static Tally forecast(Model *m)
{
    m->clue_count = m->forecast_count = m->arrow_count = 0;
    context_clues(m);
    window_clues(m);
    repeat_clues(m);
    rival_clues(m);

    /* Two Bayesian mixtures soon find the one forecast that is right, if there is one. */
    for (int i = 0; i < 2; i++) {
        Tally mixture = {{0}};
        for (int f = 0; f < FORECASTS; f++)
            add(&mixture, m->forecasts[f], m->trust[i][f]);
        m->mixtures[i] = odds(mixture, 0);
        m->arrows[m->arrow_count++] = arrow(m->mixtures[i], 3);
    }

    /* A logistic regression adds up many clues that are each partly right. */
    float x = 0, y = 0;
    for (int a = 0; a < ARROWS; a++) {
        x += m->weights[a].x * m->arrows[a].x - m->weights[a].y * m->arrows[a].y;
        y += m->weights[a].x * m->arrows[a].y + m->weights[a].y * m->arrows[a].x;
    }
    Tally logits = {{x, 0.866f * y - x / 2, -0.866f * y - x / 2}}, powers;
    for (int k = 0; k < 3; k++)
        powers.of[k] = expf(fmaxf(logits.of[k] - logits.of[largest(logits)], -7));
    m->mixtures[2] = odds(powers, 0);

    Tally all = {{0}};
    for (int i = 0; i < 3; i++)
        add(&all, m->mixtures[i], m->mixture_trust[i]);
    return all;
}

/* Bayes' rule, except that a `share` of all trust is spread evenly again: an opponent may change. */
static void update_trust(float *trust, const Tally *forecasts, int count, int theirs, float share)
{
    float total = 0;
    for (int i = 0; i < count; i++)
        total += trust[i] * forecasts[i].of[theirs];
    for (int i = 0; i < count; i++)
        trust[i] = trust[i] * forecasts[i].of[theirs] * ((1 - share) / total) + share / count;
}

/* A gradient step. Large weights move faster, so the few clues that matter soon stand out. */
static void update_weights(Model *m, int theirs)
{
    Tally miss = only(theirs);
    add(&miss, m->mixtures[2], -1);
    Arrow error = arrow(miss, 0.001f * (1 + 3 * 50 / (50 + m->games)));
    for (int a = 0; a < ARROWS; a++) {
        Arrow *w = &m->weights[a], in = m->arrows[a];
        float size = sqrtf(w->x * w->x + w->y * w->y);
        float step = 1 + 60 * (size < 1 ? size : 1);
        w->x += step * (error.x * in.x + error.y * in.y);
        w->y += step * (error.y * in.x - error.x * in.y);
    }
}

static void update_clue(Clue *clue, int mine, int theirs)
{
    const float rival_keep[RIVALS] = {0.98f, 0.85f};
    int offset = mod3(theirs + 3 - clue->top);
    fade(&clue->after_shape[clue->shape], 0.99f);
    clue->after_shape[clue->shape].of[offset]++;
    if (clue->shape > 1) {
        fade(&clue->ever, 0.999f);
        clue->ever.of[offset]++;
        fade(&clue->lately, 0.85f);
        clue->lately.of[offset]++;
    }
    for (int r = 0; r < RIVALS; r++) {
        fade(&clue->rival_score[r], rival_keep[r]);
        if (clue->shape != 0) {
            clue->rival_score[r].of[mod3(mine + 4 - clue->top)]++;
            clue->rival_score[r].of[mod3(mine + 5 - clue->top)]--;
        }
    }
}

static void remember(Model *m, int mine, int theirs)
{
    const float keep[MEMORIES] = {1, 0.85f, 0};
    const int game[3] = {mine, theirs, 3 * mine + theirs};
    for (int c = 0; c < CONTEXTS; c++)
        for (int who = ME; who <= THEM; who++)
            for (int memory = 0; memory < MEMORIES; memory++) {
                Tally *seen = &m->seen[m->situation[c]][who][memory];
                fade(seen, keep[memory]);
                seen->of[mod3(game[who] + 3 - m->origin[c])]++;
            }
    for (int kind = ME; kind <= BOTH; kind++) {
        unsigned char now = game[kind];
        for (int i = 0; i < HISTORY; i++) {
            unsigned char run = m->repeat[kind][i];
            m->repeat[kind][i] = m->past[kind][i] == now ? run + (run < 255) : 0;
        }
        memmove(m->past[kind] + 1, m->past[kind], HISTORY - 1);
        m->past[kind][0] = now;
    }
    m->games++;
}

static void learn(Model *m, int mine, int theirs)
{
    update_trust(m->trust[0], m->forecasts, FORECASTS, theirs, 0.001f);
    update_trust(m->trust[1], m->forecasts, FORECASTS, theirs, 0.1f);
    update_trust(m->mixture_trust, m->mixtures, 3, theirs, 0.001f);
    update_weights(m, theirs);
    for (int c = 0; c < CLUES; c++)
        update_clue(&m->clues[c], mine, theirs);
    remember(m, mine, theirs);
}

static void reset(Model *m)
{
    memset(m, 0, sizeof *m);
    for (int f = 0; f < FORECASTS; f++)
        m->trust[0][f] = m->trust[1][f] = 1;
    for (int i = 0; i < 3; i++)
        m->mixture_trust[i] = 1;
}

/* ---- Playing ---- */

static int best_reply(Tally theirs)
{
    Tally points = theirs; /* 1 for a draw, 3 for a win */
    add(&points, turned(theirs, 1), 3);
    return largest(points);
}

/* The loser's throw in a game of the truce. It looks random, so nobody keeps to it by chance. */
static int truce_throw(unsigned game)
{
    unsigned hash = game * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    return (hash ^ hash >> 13) % 3;
}

int champion(int P)
{
    static Model model;
    static enum { UNSTARTED, OPENING, BOTH_SEATS, TRUCE, FIGHT } phase;
    static int mine, plan, first_seat, lead, my_turn;
    static float budget, stake;

    if (P == 0 || phase == UNSTARTED) {
        /* Two first games in a row suggest that these statics serve both seats of a match. */
        phase = phase != UNSTARTED && model.games == 0 ? BOTH_SEATS : OPENING;
        first_seat = mine;
        budget = 5;
        reset(&model);
    } else {
        int theirs = P >= 1 && P <= 3 ? P - 1 : mine, result = outcome(mine, theirs);
        learn(&model, mine, theirs);
        budget = fminf(budget + stake * outcome(plan, theirs) + 0.004f, 50);
        if (phase == TRUCE && result != (my_turn ? 1 : -1))
            phase = FIGHT;
        else if (phase != FIGHT && result != 0)
            phase = TRUCE;
        my_turn = result < 0;
    }

    plan = best_reply(forecast(&model));
    stake = 1;
    switch (phase) {
    case BOTH_SEATS:
        if (model.games % 2 == 0)
            lead = model.games % 4 == 0 ? 1 + rand() % 2 : 3 - lead;
        plan = mod3(first_seat + (model.games % 2 == 0 ? lead : 0));
        break;
    case TRUCE:
        plan = mod3(truce_throw(model.games) + my_turn);
        break;
    case FIGHT:
        stake = fminf(budget / 3, 1);
        break;
    default:
        stake = 0;
    }
    mine = rand() < stake * (RAND_MAX + 1.0) ? plan : rand() % 3;
    return mine + 1;
}
