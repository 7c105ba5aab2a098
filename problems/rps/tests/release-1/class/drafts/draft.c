int draft(int P) { return 1; }
