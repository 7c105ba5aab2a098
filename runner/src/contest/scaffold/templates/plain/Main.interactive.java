// {{title}}
import java.io.*;
import java.util.*;

public class Main {
    // Replace this: it answers each line with the sum of the numbers so far.
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        long sum = 0;
        for (String line; (line = input.readLine()) != null;) {
            StringTokenizer words = new StringTokenizer(line);
            while (words.hasMoreTokens()) sum += Long.parseLong(words.nextToken());
            System.out.println(sum);
            System.out.flush(); // The interactor sees nothing until this.
        }
    }
}
