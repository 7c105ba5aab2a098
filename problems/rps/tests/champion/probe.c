/* Shows whether this system can build and run a program with sanitizers. */
int main(void) { return 0; }
