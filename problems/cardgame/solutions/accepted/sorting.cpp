// The usual O(N log N) solution. Bessie keeps her higher half for the first rounds. In each half,
// her cards meet Elsie's from the weakest up, and each takes the weakest rival left if it can.
#include <algorithm>
#include <fstream>
#include <vector>

int wins(std::vector<int> bessie, std::vector<int> elsie) {
    std::sort(bessie.begin(), bessie.end());
    std::sort(elsie.begin(), elsie.end());
    int won = 0;
    for (int card : bessie) won += card > elsie[won];
    return won;
}

int main() {
    std::ifstream input("cardgame.in");
    int rounds;
    input >> rounds;
    std::vector<int> elsie(rounds), bessie;
    std::vector<bool> held(2 * rounds + 1);
    for (int& card : elsie) input >> card, held[card] = true;
    for (int card = 2 * rounds; card > 0; --card) {
        if (!held[card]) bessie.push_back(card);
    }

    // Negated, the lower card is the higher one.
    const int half = rounds / 2;
    for (int round = half; round < rounds; ++round) elsie[round] *= -1, bessie[round] *= -1;
    int early = wins({bessie.begin(), bessie.begin() + half}, {elsie.begin(), elsie.begin() + half});
    int late = wins({bessie.begin() + half, bessie.end()}, {elsie.begin() + half, elsie.end()});
    std::ofstream("cardgame.out") << early + late << '\n';
}
