// {{title}}

// Replace this: it prints the sum of the numbers that it reads.
fun main() {
    val words = java.util.StringTokenizer(System.`in`.bufferedReader().readText())
    var sum = 0L
    while (words.hasMoreTokens()) sum += words.nextToken().toLong()
    println(sum)
}
