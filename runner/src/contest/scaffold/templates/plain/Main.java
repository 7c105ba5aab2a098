// {{title}}
import java.io.*;
import java.util.*;

public class Main {
    // Replace this: it prints the sum of the numbers that it reads.
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        long sum = 0;
        for (String line; (line = input.readLine()) != null;) {
            StringTokenizer words = new StringTokenizer(line);
            while (words.hasMoreTokens()) sum += Long.parseLong(words.nextToken());
        }
        System.out.println(sum);
    }
}
