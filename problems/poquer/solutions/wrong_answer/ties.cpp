// Wrong idea: Anna wins only with the better hand, so a complete tie goes to Bernat.
#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

// The sizes of the groups and then their faces, in the order in which they are compared.
std::pair<std::vector<int>, std::vector<int>> value(const std::string& hand) {
    std::vector<int> sizes, faces;
    for (int size = 5; size > 0; --size) {
        for (int face = 5; face >= 0; --face) {
            if (std::count(hand.begin(), hand.end(), "NDCQRA"[face]) == size) {
                sizes.push_back(size);
                faces.push_back(face);
            }
        }
    }
    return {sizes, faces};
}

int main() {
    int annas = 0, bernats = 0;
    for (std::string anna, bernat; std::cin >> anna >> bernat;) {
        bool anna_wins = value(anna) > value(bernat);
        ++(anna_wins ? annas : bernats);
        std::cout << (anna_wins ? "Anna\n" : "Bernat\n");
    }
    std::cout << "Guanyades per l'Anna: " << annas << '\n';
    std::cout << "Guanyades per en Bernat: " << bernats << '\n';
}
