// {{title}}

package main

import "fmt"

// Replace this: it answers each number with the sum so far.
func main() {
	var sum, number int64
	for {
		if _, err := fmt.Scan(&number); err != nil {
			break
		}
		sum += number
		fmt.Println(sum) // This is not buffered, so the interactor sees it at once.
	}
}
