/* Old-style C that reads memory it never set, and a main that does no input or output. */
marta(P) int P;
{
    static int *seen;
    if (P == 0) seen = malloc(4 * sizeof *seen);
    return (++seen[P] + P) % 3 + 1;
}
main() { return marta(0); }
