import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;

/** The usual O(N log N) solution, as in sorting.cpp. */
public class Sorting {
    public static void main(String[] args) throws IOException {
        int[] elsie = Files.lines(Path.of("cardgame.in")).skip(1).mapToInt(Integer::parseInt).toArray();
        int rounds = elsie.length, half = rounds / 2;
        BitSet unheld = new BitSet();
        unheld.set(1, 2 * rounds + 1);
        Arrays.stream(elsie).forEach(unheld::clear);
        int[] bessie = unheld.stream().toArray();

        int early = wins(sorted(bessie, half, rounds, 1), sorted(elsie, 0, half, 1));
        int late = wins(sorted(bessie, 0, half, -1), sorted(elsie, half, rounds, -1));
        Files.writeString(Path.of("cardgame.out"), early + late + "\n");
    }

    /** Some of the cards, weakest first. With a sign of -1 the lower card is the stronger one. */
    static int[] sorted(int[] cards, int from, int to, int sign) {
        return Arrays.stream(cards, from, to).map(card -> sign * card).sorted().toArray();
    }

    static int wins(int[] bessie, int[] elsie) {
        int won = 0;
        for (int card : bessie) {
            if (card > elsie[won]) won++;
        }
        return won;
    }
}
