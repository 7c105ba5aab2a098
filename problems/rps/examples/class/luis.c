/* Luis left a trace in, so his file is rejected. */
int luis(int P) {
    printf("rival: %d\n", P);
    return 2;
}
