// {{title}}

// Replace this: it answers each line with the sum of the numbers so far.
fun main() {
    var sum = 0L
    while (true) {
        val words = java.util.StringTokenizer(readLine() ?: break)
        while (words.hasMoreTokens()) sum += words.nextToken().toLong()
        println(sum)
        System.out.flush() // The interactor sees nothing until this.
    }
}
