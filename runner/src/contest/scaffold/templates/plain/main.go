// {{title}}

package main

import (
	"bufio"
	"fmt"
	"os"
)

// Replace this: it prints the sum of the numbers that it reads.
func main() {
	input, output := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer output.Flush()
	var sum, number int64
	for {
		if _, err := fmt.Fscan(input, &number); err != nil {
			break
		}
		sum += number
	}
	fmt.Fprintln(output, sum)
}
