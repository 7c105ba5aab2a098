# {{title}}
import sys


# Replace this: it prints the sum of the numbers that it reads.
def main():
    numbers = map(int, sys.stdin.read().split())
    print(sum(numbers))


main()
