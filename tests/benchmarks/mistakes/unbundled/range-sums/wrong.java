// The mistake: the prefix sums have 32 bits.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class Main {
    static StreamTokenizer in =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int n = read(), q = read();
        int[] prefix = new int[n + 1];
        for (int i = 1; i <= n; i++) prefix[i] = prefix[i - 1] + read();
        StringBuilder out = new StringBuilder();
        while (q-- > 0) {
            int left = read(), right = read();
            out.append(prefix[right] - prefix[left - 1]).append('\n');
        }
        System.out.print(out);
    }
}
