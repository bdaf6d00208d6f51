// The mistake: the best sum starts at 0, which allows an empty run.
#include <algorithm>
#include <iostream>

int main() {
    int n, best = 0, ending_here = 0;
    std::cin >> n;
    for (int value; n-- && std::cin >> value;) {
        ending_here = std::max(ending_here + value, value);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
