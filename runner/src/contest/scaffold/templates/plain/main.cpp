// {{title}}
#include <bits/stdc++.h>
using namespace std;

// Replace this: it prints the sum of the numbers that it reads.
int main() {
    cin.tie(nullptr)->sync_with_stdio(false);
    long long sum = 0;
    for (long long number; cin >> number;) sum += number;
    cout << sum << '\n';
}
