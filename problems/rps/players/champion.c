/* The champion: an entry for the rock-paper-scissors tournament. Each game it
 *   1. gathers clues, which are tallies of past throws: in the present context, in a recent
 *      window, after the closest repeat of history. It tallies its own throws too, because that
 *      is what a learning opponent looks at;
 *   2. imagines rivals that choose among such guesses by their recent scores, as strong ones do;
 *   3. learns how the opponent's throw follows from each clue, and mixes it all into one forecast;
 *   4. bets on the best reply as far as a budget for losses allows, or else throws at random.
 * Before all that, it offers a truce that only a copy of itself will keep.
 *
 * Throws are 0, 1 and 2 here: throw + 1 (mod 3) beats throw. Memory and time a throw are constant.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIN_120 0.8660254f
#define SPARE_TRUST 0.001f /* shared evenly among the forecasts in each game */

/* Whose throws. BOTH is the pair, as 3 * mine + theirs. */
enum { NOBODY = -1, ME, THEM, SIDES, BOTH = SIDES, STREAMS };
/* A tally's ties, or else whether its runner-up beats its top throw or loses to it. */
enum { ALL_TIED, TOP_TIED, REST_TIED, RUNNER_UP_WINS, RUNNER_UP_LOSES, SHAPES };
/* The ways to read a clue as a forecast, and the ways to reach one forecast from all. */
enum { AT_FACE_VALUE, BY_SHAPE, BY_STRENGTH, READINGS };
enum { BAYES, REGRESSION, PANEL, MIXERS };
enum { EXACT, TOLERANT, MATCHERS }; /* of repeats */

enum {
    HISTORY = 1024,                     /* games remembered one by one */
    CONTEXTS = 28,                      /* listed in context_clues */
    SITUATIONS = 3 * 3 * 3 * 3 * 3 * 3, /* values of the largest context, which has six throws */
    MEMORIES = 3,                       /* rates at which a context forgets */
    WINDOWS = 11,                       /* listed in forecast */
    STRENGTHS = 9,                      /* grades of how far a tally leans to one side */
    JUDGES = 16,                        /* ways to score a guess: see score_guess */
    RIVALS = 2,                         /* judges that score every clue */
    BASICS = SIDES * (STREAMS + 1),     /* the first clues, which all judges score */
    PLAIN_CLUES = SIDES * (CONTEXTS * MEMORIES + STREAMS + WINDOWS + STREAMS * MATCHERS),
    CLUES = PLAIN_CLUES + RIVALS + 2 * JUDGES, /* the panel has two layers */
    FORECASTS = CLUES * READINGS,
};

/* One number for each throw: counts, scores or probabilities. */
typedef struct { float of[3]; } Tally;

/* A tally as a point of the plane, with the throws 120 degrees apart. Multiplying by another
 * arrow, as complex numbers, both scales the tally and turns "rock" into "paper". */
typedef struct { float x, y; } Arrow;

/* What has followed a clue. Throws are counted from the one that topped its tally at the time. */
typedef struct {
    int top, shape, strength;
    Tally lately, after_shape[SHAPES], after_strength[STRENGTHS]; /* the opponent's throws */
} Clue;

/* A throw, or NOBODY, and each judge's scores for following it with a turn of 0, 1 and 2. */
typedef struct { int hand; Tally scores[JUDGES]; } Guess;

typedef struct { int situation, origin; Tally seen[SITUATIONS][SIDES][MEMORIES]; } Context;

typedef struct {
    unsigned games;
    unsigned char past[STREAMS][HISTORY + 1]; /* newest first */
    /* For how long the latest games have matched those i + 1 games before them. */
    unsigned char likeness[STREAMS][MATCHERS][HISTORY];
    Context contexts[CONTEXTS];
    int clue_count;
    Clue clues[CLUES];
    Guess tops[CLUES]; /* each clue's top throw */
    Tally forecasts[FORECASTS], mixtures[MIXERS];
    float trust[FORECASTS], mixer_trust[MIXERS];
    Arrow arrows[FORECASTS], weights[FORECASTS];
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

/* Probabilities from their logarithms. No throw is ever ruled out. */
static Tally softmax(Tally logits)
{
    float top = logits.of[largest(logits)];
    for (int k = 0; k < 3; k++)
        logits.of[k] = expf(fmaxf(logits.of[k] - top, -7));
    return odds(logits, 0);
}

static Tally plus(Tally t, float scale, Tally u)
{
    return (Tally){{t.of[0] + scale * u.of[0], t.of[1] + scale * u.of[1],
                    t.of[2] + scale * u.of[2]}};
}

/* Counts a throw, or NOBODY's, in a tally that keeps only a part of the earlier ones. Tiny values
 * become 0, as subnormal floats would be many times slower. */
static void count(Tally *t, float keep, int hand)
{
    for (int k = 0; k < 3; k++)
        t->of[k] = (fabsf(t->of[k]) > 1e-6f ? t->of[k] * keep : 0) + (k == hand);
}

static Arrow arrow(Tally t)
{
    return (Arrow){t.of[0] - (t.of[1] + t.of[2]) / 2, SIN_120 * (t.of[1] - t.of[2])};
}

/* ---- Clues ---- */

static int shape_of(Tally t) /* counted from its top */
{
    if (t.of[1] == t.of[2])
        return t.of[0] == t.of[1] ? ALL_TIED : REST_TIED;
    return t.of[0] == t.of[1] ? TOP_TIED : t.of[1] > t.of[2] ? RUNNER_UP_WINS : RUNNER_UP_LOSES;
}

/* Turns a tally into forecasts for Bayes' rule, arrows for the regression and a guess to judge. */
static void add_clue(Model *m, Tally tally)
{
    const float face_prior = 0.3f, lately_prior = 1, kind_prior = 4; /* in games */
    int c = m->clue_count++;
    Clue *clue = &m->clues[c];
    Tally *forecasts = &m->forecasts[c * READINGS];
    Arrow lean = arrow(tally), *arrows = &m->arrows[c * READINGS];
    float square = lean.x * lean.x + lean.y * lean.y;
    float squash = 1 / sqrtf(2 * square + 2); /* so that a long tally cannot drown the others */
    clue->top = largest(tally);
    clue->shape = shape_of(turned(tally, mod3(3 - clue->top)));
    clue->strength = 2 * log2f(1 + sqrtf(square < 300 ? square : 300)); /* 8 at most */
    m->tops[c].hand = clue->shape == ALL_TIED ? NOBODY : clue->top;

    Tally lately = odds(clue->shape > TOP_TIED ? clue->lately : (Tally){{0}}, lately_prior);
    Tally by_shape = plus(clue->after_shape[clue->shape], kind_prior, lately);
    Tally by_strength = plus(clue->after_strength[clue->strength], kind_prior, lately);
    forecasts[AT_FACE_VALUE] = odds(tally, face_prior);
    forecasts[BY_SHAPE] = turned(odds(by_shape, 0), clue->top);
    forecasts[BY_STRENGTH] = turned(odds(by_strength, 0), clue->top);
    arrows[AT_FACE_VALUE] = (Arrow){lean.x * squash, lean.y * squash};
    arrows[BY_SHAPE] = arrow(forecasts[BY_SHAPE]);
    arrows[BY_STRENGTH] = arrow(forecasts[BY_STRENGTH]);
}

/* What each side threw when the last few throws were as they are now. */
static void context_clues(Model *m)
{
    /* A context is some of my last throws, some of theirs, and the game's place in a period.
     * With an origin, throws are counted from that side's last one, so "steps forward after a
     * loss" is learnt once and not three times. */
    static const struct { int mine, theirs, period, origin; } kinds[CONTEXTS] = {
        {1, 0, 1, NOBODY}, {2, 0, 1, NOBODY}, {3, 0, 1, NOBODY}, {4, 0, 1, NOBODY},
        {0, 1, 1, NOBODY}, {0, 2, 1, NOBODY}, {0, 3, 1, NOBODY}, {0, 4, 1, NOBODY},
        {5, 0, 1, NOBODY}, {0, 5, 1, NOBODY}, {2, 1, 1, NOBODY}, {1, 2, 1, NOBODY},
        {0, 0, 1, NOBODY}, {1, 1, 1, NOBODY}, {2, 2, 1, NOBODY}, {3, 3, 1, NOBODY},
        {0, 0, 1, THEM},   {1, 1, 1, THEM},   {2, 2, 1, THEM},   {3, 3, 1, THEM},
        {0, 2, 1, THEM},   {0, 0, 1, ME},     {2, 0, 1, ME},     {0, 0, 60, NOBODY},
        {0, 0, 2, NOBODY}, {0, 0, 3, NOBODY}, {0, 0, 2, THEM},   {0, 0, 3, THEM},
    };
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
static void window_clues(Model *m, unsigned width)
{
    for (int who = ME; who < SIDES; who++) {
        Tally tally = {{0}};
        for (unsigned i = 0; i < width && i < m->games; i++)
            tally.of[m->past[who][i]]++;
        add_clue(m, tally);
    }
}

/* What each side threw after the earlier run of games that is most like the latest ones. */
static void repeat_clues(Model *m, int matcher)
{
    const unsigned char quarters_kept = matcher == EXACT ? 0 : 3; /* at a mismatch */
    for (int stream = ME; stream < STREAMS; stream++) {
        unsigned char *likeness = m->likeness[stream][matcher], most = 0;
        for (int i = 0; i < HISTORY; i++) {
            unsigned char run = m->likeness[stream][matcher][i];
            unsigned char longer = run + (run < 255), broken = run * quarters_kept / 4;
            run = m->past[stream][i + 1] == m->past[stream][0] ? longer : broken;
            m->likeness[stream][matcher][i] = run;
            most = run > most ? run : most;
        }
        const unsigned char *found = memchr(likeness, most, HISTORY);
        for (int who = ME; who < SIDES; who++)
            add_clue(m, only(m->past[who][found - likeness]));
    }
}

/* ---- Imagined rivals ---- */

/* A strong opponent makes many guesses, and follows those that have lately scored best. How it
 * keeps score is unknown, so there is a judge for each combination of: four rates of forgetting;
 * whether a loss wipes a score out; and whether the aim is to beat my throw or to equal theirs. */
static void score_guess(Guess *guess, int judges, int mine, int theirs)
{
    const float keep[] = {0.98f, 0.85f, 0.6f, 0.92f};
    for (int j = 0; j < judges; j++) {
        int wipes = j / 4 % 2, aim = j / 8 == ME ? mine + 1 : theirs;
        int right_turn = guess->hand == NOBODY ? NOBODY : mod3(aim + 3 - guess->hand);
        float *loser = &guess->scores[j].of[mod3(right_turn + 1)];
        count(&guess->scores[j], keep[j % 4], right_turn);
        if (right_turn != NOBODY)
            *loser = wipes ? 0 : *loser - 1;
    }
}

/* Each guess votes with its positive scores. Cubed, they leave the say to the best few. */
static Tally vote(const Guess *guesses, int length, int judge, int cubed)
{
    Tally votes = {{0}};
    for (const Guess *g = guesses; g < guesses + length; g++)
        for (int turn = 0; turn < 3 && g->hand != NOBODY; turn++) {
            float score = g->scores[judge].of[turn], gain = (score + fabsf(score)) / 2;
            votes.of[mod3(g->hand + turn)] += cubed ? gain * gain * gain : gain;
        }
    return votes;
}

/* Forecasts an ensemble of two layers: every judge picks among the basic guesses, and then votes
 * on all those picks. The edge is a few games in a hundred, too faint to learn within a match, so
 * the weights are fixed. The first layer's is negative: an ensemble foresees that much of me. */
static Tally ask_panel(Model *m)
{
    const float weight[] = {-0.02f, 0.06f};
    const Guess *picks = &m->tops[m->clue_count]; /* the first layer's clues, once added */
    Tally logits = {{0}};
    for (int layer = 0; layer < 2; layer++)
        for (int j = 0; j < JUDGES; j++) {
            Tally votes = layer == 0 ? vote(m->tops, BASICS, j, 1) : vote(picks, JUDGES, j, 0);
            add_clue(m, odds(votes, 1e-6f));
            logits = plus(logits, weight[layer], odds(votes, 1e-6f));
        }
    return softmax(logits);
}

/* ---- Forecasting and learning ---- */

static Tally mix(const Tally *forecasts, const float *trust, int length)
{
    Tally total = {{0}};
    for (int i = 0; i < length; i++)
        total = plus(total, trust[i] + SPARE_TRUST / length, forecasts[i]);
    return odds(total, 0);
}

/* Bayes' rule. The spare trust lets a forecast come back when the opponent changes. */
static void update_trust(const Tally *forecasts, float *trust, int length, int theirs)
{
    float total = 0;
    for (int i = 0; i < length; i++)
        total += trust[i] = (trust[i] + SPARE_TRUST / length) * forecasts[i].of[theirs];
    for (int i = 0; i < length; i++)
        trust[i] /= total;
}

/* Logistic regression: the weighted sum of the arrows, measured along each throw's direction. */
static Tally regress(const Model *m)
{
    float x = 0, y = 0;
    for (int a = 0; a < FORECASTS; a++) {
        x += m->weights[a].x * m->arrows[a].x - m->weights[a].y * m->arrows[a].y;
        y += m->weights[a].x * m->arrows[a].y + m->weights[a].y * m->arrows[a].x;
    }
    return softmax((Tally){{x, SIN_120 * y - x / 2, -SIN_120 * y - x / 2}});
}

/* A gradient step. Large weights move faster, so the few clues that matter soon stand out. */
static void update_weights(Model *m, int theirs)
{
    const float base_rate = 0.0005f, growth = 0.08f, top_rate = 0.06f, early_games = 50;
    float haste = 1 + 2 * early_games / (early_games + m->games); /* from 3 down to 1 */
    Arrow error = arrow(plus(only(theirs), -1, m->mixtures[REGRESSION]));
    for (int a = 0; a < FORECASTS; a++) {
        Arrow *w = &m->weights[a], in = m->arrows[a];
        float rate = base_rate + growth * sqrtf(w->x * w->x + w->y * w->y);
        rate = haste * (rate < top_rate ? rate : top_rate);
        w->x += rate * (error.x * in.x + error.y * in.y);
        w->y += rate * (error.y * in.x - error.x * in.y);
    }
}

static void update_clue(Clue *clue, int theirs)
{
    const float kind_keep = 0.997f, lately_keep = 0.85f;
    int offset = mod3(theirs + 3 - clue->top);
    count(&clue->after_shape[clue->shape], kind_keep, offset);
    if (clue->shape > TOP_TIED) { /* with a tie, the top says little */
        count(&clue->lately, lately_keep, offset);
        count(&clue->after_strength[clue->strength], kind_keep, offset);
    }
}

/* The odds of the opponent's next throw. Bayes soon finds the one clue that is right, if there is
 * one. The regression adds up many that are each partly right. The panel knows ensembles. */
static Tally forecast(Model *m)
{
    static const unsigned other_widths[WINDOWS - 1] = {2, 3, 4, 5, 7, 10, 15, 30, 50, 100};
    m->clue_count = 0;
    repeat_clues(m, EXACT);
    window_clues(m, 20); /* the clues so far are the BASICS, which most ensembles have */
    repeat_clues(m, TOLERANT);
    for (int w = 0; w < WINDOWS - 1; w++)
        window_clues(m, other_widths[w]);
    context_clues(m);
    for (int judge = 0; judge < RIVALS; judge++) /* an opponent who keeps all the same clues */
        add_clue(m, vote(m->tops, PLAIN_CLUES, judge, 1));
    m->mixtures[PANEL] = ask_panel(m);
    m->mixtures[BAYES] = mix(m->forecasts, m->trust, FORECASTS);
    m->mixtures[REGRESSION] = regress(m);
    return mix(m->mixtures, m->mixer_trust, MIXERS);
}

/* Takes in the game that followed the last forecast. Calls to the two must alternate. */
static void learn(Model *m, int mine, int theirs)
{
    const float keep[MEMORIES] = {1, 0.85f, 0.3f};
    const unsigned char game[STREAMS] = {mine, theirs, 3 * mine + theirs};
    update_trust(m->forecasts, m->trust, FORECASTS, theirs);
    update_trust(m->mixtures, m->mixer_trust, MIXERS, theirs);
    update_weights(m, theirs);
    for (int c = 0; c < CLUES; c++) {
        update_clue(&m->clues[c], theirs);
        score_guess(&m->tops[c], c < BASICS || c >= PLAIN_CLUES ? JUDGES : RIVALS, mine, theirs);
    }
    for (Context *c = m->contexts; c < m->contexts + CONTEXTS; c++)
        for (int who = ME; who < SIDES; who++)
            for (int i = 0; i < MEMORIES; i++)
                count(&c->seen[c->situation][who][i], keep[i], mod3(game[who] + 3 - c->origin));
    for (int stream = ME; stream < STREAMS; stream++) {
        memmove(m->past[stream] + 1, m->past[stream], HISTORY);
        m->past[stream][0] = game[stream];
    }
    m->games++;
}

/* ---- Playing ---- */

/* The throw with the most expected points: 1 for a draw, 3 for a win. */
static int best_reply(Tally theirs) { return largest(plus(theirs, 3, turned(theirs, 1))); }

/* The truce. A decisive game pays 3 points in all and a draw 2, so two champions do best by
 * taking turns to win. Both throw at random until a game is decisive. From then on the last loser
 * wins, and the first game that goes otherwise starts the fight. */
typedef enum { UNSTARTED, OPENING, TO_WIN, TO_LOSE, FIGHT } Phase;

static Phase next_phase(Phase phase, int result)
{
    if (result > 0 && (phase == OPENING || phase == TO_WIN))
        return TO_LOSE;
    if (result < 0 && (phase == OPENING || phase == TO_LOSE))
        return TO_WIN;
    return phase == OPENING ? OPENING : FIGHT;
}

/* The loser's throw in a game of the truce. It looks random, so nobody keeps to it by chance. */
static int truce_throw(unsigned game)
{
    unsigned hash = game * 2654435761u; /* xxHash's primes */
    hash = (hash ^ hash >> 15) * 2246822519u;
    return mod3(hash ^ hash >> 13);
}

/* Shared statics. If a naive program seats one set on both sides, the calls alternate between the
 * seats, and each is told the previous call's throw: every game seems a draw, and the opening
 * never ends. The first seat repeats its throw; the second wins one game in two and loses one. */
typedef struct { int shared, first_throw, lead; } Seats;

static int shared_throw(Seats *seats, unsigned call)
{
    if (call % 2 == 1)
        return seats->first_throw;
    seats->lead = call % 4 == 0 ? 1 + rand() % 2 : 3 - seats->lead;
    return mod3(seats->first_throw + seats->lead);
}

/* The budget. A bet plays the plan with probability `stake`, or else a random throw, which nobody
 * can beat on average. So stake * outcome(plan, theirs) is the expected net win, and the budget
 * adds those up. A fight stakes half of it at most, so it stays positive: no opponent can expect
 * over FIRST_BUDGET + ALLOWANCE * games net wins, unless it can foresee this seat's rand(). */
static const float FIRST_BUDGET = 8, ALLOWANCE = 0.001f, TOP_BUDGET = 50;
typedef struct { float left, stake; int plan; } Budget;

static int bet(Budget *budget, int plan, float stake)
{
    *budget = (Budget){budget->left, fminf(stake, 1), plan};
    return rand() < budget->stake * (RAND_MAX + 1.0) ? plan : rand() % 3;
}

/* Stakes in proportion to the forecast edge, as Kelly would, so that hunches cost little. */
static int fight(Budget *budget, Tally theirs)
{
    int plan = best_reply(theirs);
    float edge = theirs.of[mod3(plan + 2)] - theirs.of[mod3(plan + 1)];
    return bet(budget, plan, budget->left * fminf(2 * fmaxf(edge, 0), 0.5f));
}

static void settle(Budget *budget, int theirs)
{
    float gain = budget->stake * outcome(budget->plan, theirs);
    budget->left = fminf(budget->left + gain + ALLOWANCE, TOP_BUDGET);
}

int champion(int P)
{
    static Model model;
    static Phase phase;
    static Seats seats;
    static Budget budget;
    static int mine;

    if (P == 0 || phase == UNSTARTED) {
        /* Two first games in a row suggest that these statics serve both seats. */
        seats = (Seats){.shared = phase != UNSTARTED && model.games == 0, .first_throw = mine};
        phase = OPENING;
        budget.left = FIRST_BUDGET;
        memset(&model, 0, sizeof model);
    } else {
        int theirs = P >= 1 && P <= 3 ? P - 1 : mine; /* anything else counts as a draw */
        phase = next_phase(phase, outcome(mine, theirs));
        settle(&budget, theirs);
        learn(&model, mine, theirs);
    }

    Tally expected = forecast(&model); /* in every phase, so as to learn from every game */
    if (phase == FIGHT)
        mine = fight(&budget, expected);
    else if (phase != OPENING)
        mine = bet(&budget, mod3(truce_throw(model.games) + (phase == TO_WIN)), 1);
    else
        mine = bet(&budget, shared_throw(&seats, model.games), seats.shared);
    return mine + 1;
}
