# {{title}}
import sys


# Replace this: it answers each line with the sum of the numbers so far.
def main():
    total = 0
    for line in iter(sys.stdin.readline, ""):
        total += sum(map(int, line.split()))
        print(total)
        sys.stdout.flush()  # The interactor sees nothing until this.


main()
