/* Wrong idea: four dice always settle a game, so the last one is not compared. */
#include <stdio.h>
#include <string.h>

/* One number: the kind of the hand, then a digit for each die, in the order of comparison. */
static int value(const char *hand) {
    static const char faces[] = "NDCQRA";
    int counts[6] = {0}, kind = 0, digits = 0;
    for (int die = 0; die < 5; die++) kind += counts[strchr(faces, hand[die]) - faces]++;
    for (int size = 5; size > 0; size--)
        for (int face = 5; face >= 0; face--)
            for (int die = 0; die < size && counts[face] == size; die++) digits = 10 * digits + face;
    return 10000 * kind + digits / 10;
}

int main(void) {
    char anna[6], bernat[6];
    int wins[2] = {0};
    while (scanf("%5s %5s", anna, bernat) == 2) {
        int bernat_wins = value(bernat) > value(anna);
        wins[bernat_wins]++;
        puts(bernat_wins ? "Bernat" : "Anna");
    }
    printf("Guanyades per l'Anna: %d\nGuanyades per en Bernat: %d\n", wins[0], wins[1]);
}
