// Wrong idea: one greedy serves both halves, which is to win each round with the closest card that
// wins it. That spends low cards on the first rounds, and the later rounds need them.
#include <fstream>
#include <set>
#include <vector>

int main() {
    std::ifstream input("cardgame.in");
    int rounds, won = 0;
    input >> rounds;
    std::vector<int> elsie(rounds);
    std::set<int> bessie;
    for (int card = 1; card <= 2 * rounds; ++card) bessie.insert(card);
    for (int& card : elsie) input >> card, bessie.erase(card);

    for (int round = 0; round < rounds; ++round) {
        auto closest = bessie.upper_bound(elsie[round]);
        if (round >= rounds / 2) closest = closest == bessie.begin() ? bessie.end() : --closest;
        if (closest != bessie.end()) bessie.erase(closest), ++won;
    }
    std::ofstream("cardgame.out") << won << '\n';
}
