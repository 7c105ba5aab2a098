// {{title}}
#include <bits/stdc++.h>
using namespace std;

// Replace this: it answers each number with the sum so far.
int main() {
    long long sum = 0;
    for (long long number; cin >> number;) {
        sum += number;
        cout << sum << endl;  // The interactor sees nothing until endl flushes it.
    }
}
