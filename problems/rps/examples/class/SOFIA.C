/* Sofia learned C from an old book. */
sofia_1(P)
int P;
{
    static n;
    return "1323121"[n++ % 7] - '0';
}
