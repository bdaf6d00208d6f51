// The mistake: the two pointers may meet, which pairs a value with itself.
#include <stdio.h>
#include <stdlib.h>

long long values[100000];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld", &values[i]) != 1) return 1;
    long long best = 4000000000LL;
    for (int left = 0, right = n - 1; left <= right;) {
        long long sum = values[left] + values[right];
        if (llabs(sum) < best) best = llabs(sum);
        if (sum < 0) left++;
        else right--;
    }
    printf("%lld\n", best);
    return 0;
}
